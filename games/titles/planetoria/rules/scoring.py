"""Who is ahead: the planet that has lost less life."""

from games.core.engine import Standing, rank
from games.titles.planetoria.rules.state import State


def standing(state: State) -> Standing:
    planets = [side.fields["P"] for side in state.sides]
    scores = [planet.life - planet.max_life for planet in planets]
    # A destroyed planet loses, even if it was the smaller one and so has lost less life.
    places = rank([(planet.life > 0, score) for planet, score in zip(planets, scores, strict=True)])
    return Standing(scores, places, over=bool(state.ending))
