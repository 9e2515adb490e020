"""When the game ends, no mission that is met stays unclaimed: there is no later round to leave it for."""

from collections.abc import Iterator

from games.core.engine import Event
from games.titles.moon.rules import moves
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.state import Draft, Public


def make_best_claims(public: Public) -> list[Event]:
    """Claim for every seat. The order matters where one mission's rockets undo another's condition."""
    adventure = ADVENTURES[public.adventure]

    def worth(draft: Draft) -> tuple[int, int]:
        return sum(adventure.sections(draft.sheet).values()), adventure.tie_break(draft.sheet)

    drafts = [max(_ways_to_claim(public, Draft(sheet)), key=worth) for sheet in public.sheets]
    public.sheets = [draft.sheet for draft in drafts]
    return [
        Event("reveal", seat, {"round": public.round, "notes": draft.notes})
        for seat, draft in enumerate(drafts)
        if draft.notes
    ]


def _ways_to_claim(public: Public, draft: Draft) -> Iterator[Draft]:
    """The draft after each order of claims that leaves nothing to claim."""
    if not (keys := moves.claimable(public, draft.sheet)):
        yield draft
    for key in keys:
        after = draft.copy()
        moves.play(public, after, f"claim {key}")
        yield from _ways_to_claim(public, after)
