"""What a sheet of The Mine is still expected to score."""

from math import prod

from games.titles.moon.bot.estimates.estimator import Estimator, Outlook
from games.titles.moon.rules.adventures.mine import (
    MAIN,
    PUMPS,
    SECONDARY,
    STORES,
    WIDTH,
    column_yield,
    item_value,
)
from games.titles.moon.rules.state import Sheet


class MineEstimator(Estimator):
    weights = {
        "mine_room": 3.0,  # For each space that can still be filled.
        "mine_space": 0.85,  # The chance that a space with every number open is filled in time.
        "mine_stock": 0.5,  # The share of a store that a whole game is expected to fill.
        "mine_work": 0.7,  # The share of a building's gain that is left for each symbol still unmarked.
        "mine_bonus": 0.7,
    }

    def points_to_come(self, sheet: Sheet, outlook: Outlook) -> float:
        weights, time = outlook.weights, outlook.time_left
        worth = weights["mine_room"] * sum(outlook.fill_chances)
        work = weights["mine_work"] * min(0.5 + 2 * time, 1)
        values = {"robot": 2.0}
        for name, store in STORES.items():
            held, now = store.track.count(sheet), item_value(sheet, name)
            values[name] = store.value + (store.upgraded - store.value) * work ** MAIN[name].work_left(sheet)
            worth += (
                held * (values[name] - now) + weights["mine_stock"] * time * store.track.size * values[name]
            )
            if store.bonus and store.bonus.is_open(sheet):
                worth += weights["mine_bonus"] * store.bonus.first * (held / store.bonus_at) ** 2
        for building in SECONDARY:
            if left := building.work_left(sheet):
                worth += building.gift_count * values[building.gift] * work**left
        chances = [
            ease**0.5 * weights["mine_space"] if mark is None else 1.0
            for mark, ease in zip(sheet.spaces, outlook.fill_chances, strict=True)
        ]
        for column in range(WIDTH):
            if column not in PUMPS.on(sheet):
                worth += prod(chances[column::WIDTH]) * sum(
                    values[find] for find in column_yield(sheet, column)
                )
        return worth
