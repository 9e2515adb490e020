"""The course of a round. Drafts become public here, all together, when the last seat confirms."""

from collections.abc import Callable, Sequence

from games.core.engine import Chance, Event, Options
from games.titles.moon.rules import deal
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import CARDS, EFFECT_CARDS, LETTERS, SOLO_ROUNDS
from games.titles.moon.rules.last_claims import make_best_claims
from games.titles.moon.rules.moves import claimable
from games.titles.moon.rules.state import Draft, Phase, Public, Sheet, State, Step


def setup(seats: int, options: Options, chance: Chance) -> State:
    adventure = ADVENTURES[options["adventure"]]
    public = Public(
        adventure=options["adventure"],
        level=int(options["level"]),
        assisted=options["help"] == "yes",
        missions=[f"{letter}{chance.roll(2)}" for letter in LETTERS],
        sheets=[adventure.blank_sheet() for _ in range(seats)],
        turns=[0] * seats,
        used=[],
    )
    cards = [*range(len(CARDS)), *(EFFECT_CARDS if public.solo else ())]
    state = State(public, [], deal.shuffled_piles(public, [cards], chance))
    public.used = [[] for _ in state.piles]
    if not public.solo:
        public.showing = [chance.draw(pile) for pile in state.piles]
    _begin_round(state, chance)
    return state


def open_phase(state: State, phase: Phase, asked: Callable[[Sheet], object] = lambda sheet: True) -> None:
    """Hand every seat a fresh draft of its sheet. Those who are not asked are done already."""
    public = state.public
    verbs = {"effect": ["cross"], "write": ["give", "write"] if public.solo else ["write"]}.get(phase, [])
    public.phase = phase
    state.drafts = [
        Draft(sheet.copy(), [Step(verb) for verb in verbs], done=not asked(sheet)) for sheet in public.sheets
    ]


def close_phase(state: State, chance: Chance) -> list[Event]:
    """Reveal every draft, and go on to the next decision."""
    public = state.public
    before, public.sheets = public.sheets, [draft.sheet for draft in state.drafts]
    events = [
        Event("reveal", seat, {"round": public.round, "notes": draft.notes})
        for seat, draft in enumerate(state.drafts)
        if draft.notes
    ]
    if public.phase == "effect":
        return events + _draw_solo_cards(state, chance)
    if public.phase == "write":
        events += incidents(public, before)
        if public.solo:
            _clear_solo_cards(public, state.drafts[0])
    if is_last_round(public) and not public.claims_by_hand:
        # Also after the claims: a rival's secret one can end the game for those who left theirs for later.
        events += make_best_claims(public)
    if public.phase == "write":
        open_phase(state, "claim", asked=lambda sheet: claimable(public, sheet))
        for seat in state.waiting():
            public.turns[seat] += 1
        if state.waiting():
            return events
    if not public.solo:
        claimed = {key for sheet in public.sheets for key in sheet.missions}
        public.lowered = [key for key in public.missions if key in claimed]
    if is_last_round(public):
        open_phase(state, "over", asked=lambda sheet: False)
        return events
    return events + _begin_round(state, chance)


def is_last_round(public: Public) -> bool:
    adventure = ADVENTURES[public.adventure]
    if public.solo:
        race = adventure.astra_race(public.level, public.astra)
        if public.round == SOLO_ROUNDS or (race and race[0] == race[1]):
            return True
    return any(map(adventure.ends_game, public.sheets))


def _begin_round(state: State, chance: Chance) -> list[Event]:
    public = state.public
    public.round += 1
    public.turns = [turn + 1 for turn in public.turns]
    events = [Event("round", None, {"round": public.round})]
    if public.solo:
        return events + _draw_solo_cards(state, chance)
    deal.flip(state, chance)
    open_phase(state, "write")
    return events


def incidents(public: Public, before: Sequence[Sheet]) -> list[Event]:
    """Whoever did not reach a reward in the round in which somebody first did crosses it out."""
    adventure = ADVENTURES[public.adventure]
    firsts = [
        [reward for reward in adventure.rewards if reward.is_open(old) and reward.is_reached(sheet)]
        for old, sheet in zip(before, public.sheets, strict=True)
    ]
    events = []
    for reward in dict.fromkeys(reward for reached in firsts for reward in reached):
        if late := [sheet for sheet in public.sheets if reward.is_open(sheet)]:
            for sheet in late:
                sheet.rewards[reward.key] = "crossed"
            events.append(Event("crossed", None, {"key": reward.key, "reward": reward.label}))
    return events + adventure.incidents(public.sheets, firsts)


def _draw_solo_cards(state: State, chance: Chance) -> list[Event]:
    """Draw until three starship cards show, or until an effect card needs the player's choice."""
    public = state.public
    adventure, [sheet] = ADVENTURES[public.adventure], public.sheets
    events = []
    while len(public.showing) < 3:
        card = deal.draw_solo(state, chance)
        if card not in EFFECT_CARDS:
            public.showing.append(card)
            continue
        letter = EFFECT_CARDS[card]
        public.used[0].append(card)
        if public.reshuffled:
            public.lowered.append(public.missions[LETTERS.index(letter)])
        events.append(Event("effect", None, {"letter": letter, "lowers": public.reshuffled}))
        if letter in adventure.effect_letters:
            events += adventure.suffer_effect(sheet)
            if any(reward.is_open(sheet) for reward in adventure.rewards):
                open_phase(state, "effect")
                return events
    open_phase(state, "write")
    return events


def _clear_solo_cards(public: Public, draft: Draft) -> None:
    assert draft.gift is not None
    (public.removed if draft.withheld else public.astra).append(public.showing.pop(draft.gift))
    public.used[0] += public.showing
    public.showing = []
