"""The steps that every adventure's round has, in `COMMON`. `Adventure.steps` can add to them."""

from collections.abc import Sequence

from games.core.engine import Chance, Event, Move, SeatNumber
from games.core.wording import gettext as _
from games.titles.moon.rules import claims, deal
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import EFFECT_CARDS, LETTERS
from games.titles.moon.rules.state import Draft, Public, Sheet, State
from games.titles.moon.rules.step import PlayerStep, Step


class NewRound(Step):
    name = "new-round"

    def begin(self, state: State, chance: Chance) -> list[Event]:
        public = state.public
        public.round += 1
        public.turns = [turn + 1 for turn in public.turns]
        return [Event("round", None, {"round": public.round})]


class Deal(Step):
    """Solo, it draws until enough starship cards show, and stops early at an effect card."""

    name = "deal"

    def begin(self, state: State, chance: Chance) -> list[Event]:
        public = state.public
        if not public.solo:
            deal.flip(state, chance)
        while _is_short_of_cards(public):
            card = deal.draw_solo(state, chance)
            if card in EFFECT_CARDS:
                public.used[0].append(card)
                letter = EFFECT_CARDS[card]
                if public.reshuffled:
                    public.lowered.append(public.missions[LETTERS.index(letter)])
                return [Event("effect", None, {"letter": letter, "lowers": public.reshuffled})]
            public.showing.append(card)
        return []


class Effect(PlayerStep):
    """The effect card that stopped the deal is resolved, and the deal goes on."""

    name = "effect"
    new_turn = False

    def is_due(self, public: Public) -> bool:
        return _is_short_of_cards(public)

    def begin(self, state: State, chance: Chance) -> list[Event]:
        public = state.public
        adventure = ADVENTURES[public.adventure]
        if effect_letter(public) not in adventure.effect_letters:
            return []
        side = adventure.seating.active_side(public, 0)
        events = adventure.apply_effect_card(side)
        adventure.seating.store(public, adventure.seating.active_sheet(public, 0), 0, side)
        return events

    def verbs(self, public: Public, seat: SeatNumber) -> Sequence[str]:
        adventure = ADVENTURES[public.adventure]
        side = adventure.seating.active_side(public, seat)
        return adventure.effect_verbs(side) if effect_letter(public) in adventure.effect_letters else []

    def go_to(self, public: Public) -> str:
        return Deal.name


class Write(PlayerStep):
    """Phases 2 to 5 of the rulebook: a number and its action, then the incidents between players."""

    name = "write"
    new_turn = False

    def verbs(self, public: Public, seat: SeatNumber) -> Sequence[str]:
        return ["write", "give"] if public.solo else ["write"]

    def close(self, public: Public, drafts: Sequence[Draft]) -> list[Event]:
        adventure = ADVENTURES[public.adventure]
        before = [adventure.seating.active_side(public, seat) for seat in public.seats]
        events = incidents(adventure, before, [draft.sheet for draft in drafts])
        if public.solo:
            [draft] = drafts
            assert draft.gift is not None
            (public.removed if draft.withheld else public.astra).append(public.showing.pop(draft.gift))
            public.used[0] += public.showing
            public.showing = []
        return events


class Claim(PlayerStep):
    name = "claim"
    on_home_sheet = True

    def begin(self, state: State, chance: Chance) -> list[Event]:
        return _last_claims(state.public)

    def has_choice(self, public: Public, seat: SeatNumber, draft: Draft) -> bool:
        return bool(claims.claimable(public, seat, draft.sheet))

    def prompt(self, public: Public, seat: SeatNumber, draft: Draft) -> str:
        if not self.has_choice(public, seat, draft):
            return super().prompt(public, seat, draft)
        if not is_last_claim(public, draft):
            return _("You have met a mission. Claim it now, or leave it for a later round.")
        if public.claims_by_hand:
            return _("This is the last round. Claim your mission now, or it pays nothing.")
        return _("This is the last round. When you confirm, your other missions are claimed for you.")

    def moves(self, public: Public, seat: SeatNumber, draft: Draft) -> list[Move]:
        return [f"claim {key}" for key in claims.claimable(public, seat, draft.sheet)]

    def play(self, public: Public, draft: Draft, move: Move) -> None:
        claims.claim(public, draft, move.removeprefix("claim "))


class EndRound(Step):
    name = "end-round"

    def begin(self, state: State, chance: Chance) -> list[Event]:
        public = state.public
        # Again, since a rival's secret claim can end the game for those who left theirs for later.
        events = _last_claims(public)
        if not public.solo:
            claimed = {key for side in _all_sides(public) for key in side.missions}
            public.lowered = [key for key in public.missions if key in claimed]
        return events


class Over(PlayerStep):
    """Where a finished game stays, with nobody asked."""

    name = "over"

    def is_due(self, public: Public) -> bool:
        return is_last_round(public)


COMMON: Sequence[Step] = (NewRound(), Deal(), Effect(), Write(), Claim(), EndRound(), Over())


def effect_letter(public: Public) -> str:
    """Of the effect card that was just drawn."""
    return EFFECT_CARDS[public.used[0][-1]]


def incidents(adventure: Adventure, before: Sequence[Sheet], sheets: Sequence[Sheet]) -> list[Event]:
    """Whoever did not reach a reward in the round in which somebody first did crosses it out. By seat."""
    firsts = [
        [reward for reward in adventure.rewards if reward.is_open(old) and reward.is_reached(sheet)]
        for old, sheet in zip(before, sheets, strict=True)
    ]
    events = []
    for reward in dict.fromkeys(reward for reached in firsts for reward in reached):
        if late := [sheet for sheet in sheets if reward.is_open(sheet)]:
            for sheet in late:
                sheet.rewards[reward.key] = "crossed"
            events.append(Event("crossed", None, {"key": reward.key}))
    return events + adventure.incidents(sheets, firsts)


def is_last_round(public: Public) -> bool:
    adventure = ADVENTURES[public.adventure]
    if public.solo:
        race = adventure.astra_race(public.level, public.astra)
        if public.round == adventure.solo_rounds or (race and race[0] == race[1]):
            return True
    return any(map(adventure.ends_game, _all_sides(public)))


def is_last_claim(public: Public, draft: Draft) -> bool:
    """Whether the seat knows that no round will follow, as when its own claim has just ended the game."""
    return is_last_round(public) or ADVENTURES[public.adventure].ends_game(draft.sheet)


def _is_short_of_cards(public: Public) -> bool:
    return len(public.showing) < ADVENTURES[public.adventure].cards_to_draw(public)


def _last_claims(public: Public) -> list[Event]:
    return claims.make_best_claims(public) if is_last_round(public) and not public.claims_by_hand else []


def _all_sides(public: Public) -> list[Sheet]:
    seating = ADVENTURES[public.adventure].seating
    return [side for seat in public.seats for side in seating.sides(public, seat)]
