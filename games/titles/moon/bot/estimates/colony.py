"""What a sheet of The Colony is still expected to score."""

from games.titles.moon.bot.estimates.estimator import Estimator, Outlook
from games.titles.moon.rules.adventures.colony import (
    ANTENNA_SITES,
    ANTENNA_VALUE,
    ANTENNAS,
    ASTRONAUTS,
    PLANT_VALUE,
    QUARTERS,
    TANK_SPACES,
    TANK_VALUE,
    TANKS,
    TUNNELS,
    antennas,
    antennas_at,
    distances,
    plants,
)
from games.titles.moon.rules.state import Sheet


class ColonyEstimator(Estimator):
    weights = {
        "colony_room": 3.0,  # For each space that can still be filled.
        "colony_plants": 9.0,  # How many of each a whole game is expected to bring.
        "colony_tanks": 3.0,
        "colony_antennas": 6.0,
        "colony_value": 0.65,  # The share of a value track that a whole game is expected to climb.
        "colony_reach": 0.45,  # The chance of one more tunnel towards an antenna.
        "colony_quarter": 0.8,
        "colony_astronaut": 1.5,
    }

    def points_to_come(self, sheet: Sheet, outlook: Outlook) -> float:
        weights, time, ease = outlook.weights, outlook.time_left, outlook.fill_chances
        worth = weights["colony_room"] * sum(ease) + weights["colony_astronaut"] * time * ASTRONAUTS.count(
            sheet
        )
        circled = ANTENNAS.on(sheet)
        near = min(2 * time, 0.9) * sum(
            antennas_at(ANTENNA_SITES[number]) * weights["colony_reach"] ** distance
            for number, distance in enumerate(distances(TUNNELS.on(sheet)))
            if number not in circled
        )
        open_tanks = sum(ease[space] for space in TANK_SPACES if sheet.spaces[space] is None) / len(
            TANK_SPACES
        )
        for track, held, to_come in (
            (PLANT_VALUE, plants(sheet), weights["colony_plants"] * time),
            (TANK_VALUE, len(TANKS.on(sheet)), weights["colony_tanks"] * time * open_tanks),
            (ANTENNA_VALUE, antennas(sheet), weights["colony_antennas"] * time + near),
        ):
            value = track.value(sheet)
            final_value = value + (track.values[-1] - value) * weights["colony_value"] * time
            worth += (held + to_come) * final_value - held * value
        for quarter in QUARTERS:
            if not quarter.bonus.is_reached(sheet):
                share = sheet.filled(quarter.spaces) / len(quarter.spaces)
                worth += weights["colony_quarter"] * quarter.bonus.on_offer(sheet) * share**3
        return worth
