"""The features that predict the final score of one side of a sheet of The Battle."""

from collections import defaultdict
from math import exp, prod, sqrt

from games.titles.moon.bot.judge import Features, Judge, Reading
from games.titles.moon.bot.outlook import Outlook
from games.titles.moon.bot.supply import bits
from games.titles.moon.rules.adventures.battle.sheet import (
    ASTEROIDS,
    ASTRONAUTS,
    BELT,
    CONTROLLED,
    HARVESTS,
    PLANETS,
    PLANNING,
    VALUES,
    Planet,
    free,
    stored_astronauts,
)
from games.titles.moon.rules.adventures.battle.turn import SHIFT
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.marks import Track
from games.titles.moon.rules.state import Draft, Sheet

TAKEN = 0.19  # Of the cards to come with an action, the share that a player uses on one of their two sheets.
ASTRA_EDGE = 0.45  # The insignia that ASTRA is expected to gain on the player for each free moon spot.
SURE_LEAD = 3  # In insignia. Greater leads count as this one.


def _gain(track: Track, sheet: Sheet, marks: float) -> float:
    """What so many more marks would add, with a part of the last."""
    reached = min(track.count(sheet) + marks, track.size)
    whole = min(int(reached), track.size - 1)
    step = track.values[whole + 1] - track.values[whole]
    return track.values[whole] + step * (reached - whole) - track.value(sheet)


def _chance(margin: float, spread: float) -> float:
    """That something which is expected to end `margin` above zero does so."""
    return 1 / (1 + exp(min(-1.7 * margin / spread, 50)))


def _situation(planet: Planet, sheet: Sheet, left: int, lead: int, outlook: Outlook) -> Features:
    """An open planet's case, named in several ways. Learning gives each name a value of its own."""
    name, lead = f"planet {planet.name}", min(max(lead, -SURE_LEAD), SURE_LEAD)
    cards = outlook.plain.share(planet.numbers.start, planet.numbers.stop) * outlook.rounds_left
    return {
        f"{name}, {left} left, lead {lead}": 1,
        f"{name}, {free(planet.moon, sheet)} moon spots, lead {lead}": 1,
        f"{planet.value.name} at {planet.value.count(sheet)}, lead {lead}": 1,
        f"{name}, {left} left, by cards": cards,
        **{f"{name}, {left} left, {action}": free(stock, sheet) for action, stock in planet.stock.items()},
    }


class BattleJudge(Judge):
    noise = 2.2
    tracks = (*HARVESTS.values(), *VALUES, PLANNING, ASTEROIDS, ASTRONAUTS)
    rounds = 32
    values = {
        "open planets, led": -1.0,  # The score counts them in full, and the next feature by their chance.
        "open planets, by chance": 1.0,
        "green value to rise": 0.8,
        "blue value to rise": 0.8,
        "grey value to rise": 0.8,
        "plant to come": 0.9,
        "water to come": 0.9,
        "plant in the belt": 3.0,
        "water in the belt": 4.0,
        "energy in the belt": 3.2,
        "planning in the belt": 2.0,
        "asteroids": (1.0, 0.0),
        "stored astronauts": (2.2, 2.2, 1.8, 0.3),
        "planning": (-1.0, 0.0),
        "error risk": -5.0,
    }

    def read(self, sheet: Sheet, outlook: Outlook) -> Reading:
        features: Features = defaultdict(float)
        empty = sheet.spaces.count(None)
        filling = min(outlook.rounds_left / empty, 1.0) if empty else 0.0
        moon_time = min(2 * outlook.time_left, 1.0)
        held: Features = defaultdict(float)
        best_of_type: Features = defaultdict(float)
        stock, bonuses = dict.fromkeys(HARVESTS, 0), dict.fromkeys(Action, 0.0)
        closing, fitting = 0.0, 0
        reach = SHIFT * min(stored_astronauts(sheet), 1)
        for planet in PLANETS:
            kind = planet.value.name
            if (space := planet.next_space(sheet)) is None and planet.is_closed(sheet):
                chance = soon = float(planet.index in CONTROLLED.on(sheet))
                features[f"{kind} at {planet.value.count(sheet)}, controlled"] += chance
            else:
                space = planet.spaces.stop if space is None else space
                left, spots = planet.spaces.stop - space, free(planet.moon, sheet) * moon_time
                own, rival = planet.insignia(sheet)
                margin = own - rival + 0.5 - ASTRA_EDGE * spots * outlook.solo
                chance = _chance(margin, sqrt(0.8 * left * filling + 0.3 * spots + 0.05))
                chance *= 1 if own else 1 - exp(-left * filling)
                soon, value = chance * filling * 0.93**left, planet.value.value(sheet)
                features["open planets, led"] += value * (own >= max(rival, 1))
                features["open planets, by chance"] += value * chance
                features["open planets, one short"] += value * chance * (left == 1)
                features["open planets, close"] += value * chance * (1 - chance)
                features["bonuses up next"] += space in planet.bonuses
                features["open planets"] += 1
                features["free moon spots"] += free(planet.moon, sheet)
                features["planets to close"] += soon
                share = outlook.plain.share(planet.numbers.start, planet.numbers.stop)
                if space in planet.bonuses:
                    features[f"{planet.bonuses[space]} up next"] += share
                features["bonuses next but one"] += share * (space + 1 in planet.bonuses)
                for name, amount in _situation(planet, sheet, left, own - rival, outlook).items():
                    features[name] += amount
                for action in stock:
                    stock[action] += min(free(planet.stock[action], sheet), left)
                for place, bonus in planet.bonuses.items():
                    bonuses[bonus] += filling / 2 * (place >= space)
                fitting |= bits(range(max(planet.numbers.start - reach, 0), planet.numbers.stop + reach))
            held[kind] += chance
            best_of_type[kind] = max(best_of_type[kind], soon)
            closing += soon

        taken, room = ASTEROIDS.count(sheet), free(ASTEROIDS, sheet)
        robots = min(TAKEN * outlook.cards[Action.ROBOT] + bonuses[Action.ROBOT], 0.7 * room)
        for ahead in range(min(room, 6)):
            chance = _chance(robots - ahead - 0.5, sqrt(0.5 * robots + 0.05))
            for bonus in BELT[taken + ahead]:
                features[f"{bonus} in the belt"] += chance
        features["asteroids"], features["free asteroids"] = taken, room
        features[f"asteroids {taken}, {min(room, 7)} free"] = 1

        for action, track in HARVESTS.items():
            marks = min(TAKEN * outlook.cards[action], stock[action] / 2) + bonuses[action]
            features[f"{action} to come"] = _gain(track, sheet, marks)
            features[f"{action} in stock"] = stock[action]
        energy = TAKEN * outlook.cards[Action.ENERGY] / len(VALUES)
        for track in VALUES:
            features[f"{track.name} value to rise"] = held[track.name] * _gain(track, sheet, energy)
            features[f"{track.name} marks"] = track.count(sheet)
            features[f"{track.name} planets"] = held[track.name]
            features["values at the top"] += held[track.name] * (track.values[-1] - track.value(sheet))

        misfit = outlook.plain.misfits(fitting)
        features["misfit"], features["error risk"] = misfit, misfit**3
        features["error risk, by errors"] = misfit**3 * sheet.errors
        features["stored astronauts"] = stored_astronauts(sheet)
        features["any astronaut"] = stored_astronauts(sheet) > 0
        features["astronauts to get"] = ASTRONAUTS.left(sheet)
        features["planning"] = PLANNING.count(sheet)
        features["closed planets"] = len(CONTROLLED.on(sheet))
        nearness = {
            "A1": _chance(closing - 3.5, 0.3 + outlook.time_left),
            "A2": prod(best_of_type.values()),
            "B1": _chance(taken + robots - 6.5, sqrt(0.5 * robots + 0.05)) * (taken + room >= 7),
        }
        return Reading(features, nearness)

    def pending(self, draft: Draft) -> float:
        return 0.0 if draft.verb.startswith("astra") else super().pending(draft)
