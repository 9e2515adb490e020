"""What a sheet of The Journey is still expected to score."""

from games.titles.moon.bot.estimates.estimator import Estimator, Outlook
from games.titles.moon.rules.adventures.journey import (
    ASTRONAUTS,
    ENERGY,
    PLANNING,
    STATIONS,
    TANK_POINTS,
    complete_zones,
    zones,
)
from games.titles.moon.rules.state import Sheet


class JourneyEstimator(Estimator):
    weights = {
        "journey_room": 3.0,  # For each space that can still be filled.
        "journey_energy": 1.0,
        "journey_half_wall": 4.0,  # Besides, for an energy that waits for its pair.
        "journey_plant": 0.6,  # The share of its points that a plant has before any robot is sent.
        "journey_robot": 0.6,  # The share of the plants to come that a finished station counts on.
        "journey_tank": 0.3,
        "journey_zone": 2.0,
        "journey_mark": 1.0,  # Half a wild.
    }

    def points_to_come(self, sheet: Sheet, outlook: Outlook) -> float:
        weights, time, ease = outlook.weights, outlook.time_left, outlook.fill_chances
        worth = (
            weights["journey_room"] * sum(ease)
            + weights["journey_energy"] * time * ENERGY.count(sheet)
            + weights["journey_half_wall"] * time * (ENERGY.count(sheet) % 2)
            + weights["journey_zone"] * len(complete_zones(sheet))
            + weights["journey_mark"] * time * (ASTRONAUTS.count(sheet) % 2 + PLANNING.count(sheet) % 2)
        )
        tanks = sum(
            points * ease[space] for space, points in TANK_POINTS.items() if sheet.spaces[space] is None
        )
        worth += weights["journey_tank"] * time * tanks
        for station in STATIONS:
            zone = next(zone for zone in zones(sheet) if station.space in zone)
            room = sum(ease[space] for space in zone if sheet.spaces[space] is None)
            to_come = weights["journey_robot"] * time * min(station.plants.left(sheet), room)
            built = station.robots.count(sheet) / station.robots.size
            worth += station.multiplier.on_offer(sheet) * to_come * built
            if built < 1:
                least = weights["journey_plant"] * min(2 * time, 1)
                chance = least + (1 - least) * built**2
                worth += station.multiplier.on_offer(sheet) * station.plants.count(sheet) * chance
        return worth
