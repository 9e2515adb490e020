"""What a sheet of The Launch is still expected to score."""

from math import prod

from games.titles.moon.bot.estimates.estimator import Estimator, Outlook
from games.titles.moon.rules.adventures.launch import COMPLETED, ROCKETS, ROOMS, SPARES, rockets_of
from games.titles.moon.rules.state import Sheet


class LaunchEstimator(Estimator):
    weights = {
        "launch_rocket": 5.0,
        "launch_space": 0.62,  # The chance that a space with every number open is filled in time.
        "launch_room": 1.5,  # For each space that can still be filled.
        "launch_x": 5.0,
        "launch_activation": 4.0,
        "launch_sabotage": 4.0,
    }
    mission_points = 5.0
    astra_rate = 2.0

    def points_to_come(self, sheet: Sheet, outlook: Outlook) -> float:
        weights, completed = outlook.weights, COMPLETED.on(sheet)
        rocket, sabotage = weights["launch_rocket"], weights["launch_sabotage"]
        worth = rocket * (ROCKETS.count(sheet) + SPARES.count(sheet)) - ROCKETS.value(sheet)
        worth += sabotage * [*sheet.rewards.values()].count("first") + weights["launch_room"] * sum(
            outlook.fill_chances
        )
        chances = [
            ease * weights["launch_space"] if mark is None else 1.0
            for mark, ease in zip(sheet.spaces, outlook.fill_chances, strict=True)
        ]
        for number, room in enumerate(ROOMS):
            if number not in completed:
                bonuses = (
                    rocket * rockets_of(sheet, number)
                    + weights["launch_x"] * room.plan.x
                    + weights["launch_activation"] * room.plan.activation
                    + sabotage * any(each.is_open(sheet) for each in room.sabotages)
                )
                worth += bonuses * prod(chances[room.spaces.start : room.spaces.stop])
        return worth
