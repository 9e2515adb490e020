"""A finished game: where the scores come from, what ended it, and what settled a tie."""

from collections.abc import Sequence

from games.core.board import ScoreRow
from games.core.wording import gettext as _
from games.titles.moon.rules import scoring
from games.titles.moon.rules.adventure import Adventure
from games.titles.moon.rules.adventures import ADVENTURES, launch
from games.titles.moon.rules.components import SOLO_ROUNDS
from games.titles.moon.rules.state import Public, Sheet
from games.titles.moon.rules.view import View


def score_sheet(view: View) -> list[ScoreRow]:
    public = view.public
    adventure, sections = ADVENTURES[public.adventure], scoring.sections(public)
    astra, ties = [""] * public.solo, scoring.tie_breaks(public)[: len(public.seats)]
    rows = [ScoreRow(label, [*(score[label] for score in sections), *astra]) for label in sections[0]]
    if public.solo:
        astra_sections = adventure.astra_sections(public.level, public.astra)
        rows += [ScoreRow(_(label), ["", points]) for label, points in astra_sections.items()]
    if adventure.tie_break_label:
        label = _("Tie-break: most %(things)s") % {"things": _(adventure.tie_break_label)}
        rows.append(ScoreRow(label, [str(tie.own) for tie in ties] + astra))
    if not public.solo:
        rows.append(ScoreRow(_("Tie-break: fewest errors"), [str(tie.errors) for tie in ties]))
    return rows


def ending(view: View, names: Sequence[str]) -> str:
    public = view.public
    adventure = ADVENTURES[public.adventure]
    causes = [
        _cause(adventure, side) % {"name": names[seat]}
        for seat in public.seats
        for side in adventure.seating.sides(public, seat)
        if adventure.ends_game(side)
    ] or [_("That was the last round.") if public.round == SOLO_ROUNDS else _("ASTRA launched its rocket.")]
    return " ".join([*causes, *_tie_breaks(public)])


def _cause(adventure: Adventure, sheet: Sheet) -> str:
    if isinstance(adventure, launch.Launch) and launch.has_launched(sheet):
        return _("%(name)s launched their rocket.")
    if len(sheet.missions) == 3:
        return _("%(name)s claimed all three missions.")
    return (
        _("%(name)s marked their last system error.")
        if None in sheet.spaces
        else _("%(name)s filled every space.")
    )


def _tie_breaks(public: Public) -> list[str]:
    """Each rule that put somebody with the highest score behind the winner."""
    scores, said = scoring.totals(public), []
    level = [
        tie for score, tie in zip(scores, scoring.tie_breaks(public), strict=True) if score == max(scores)
    ]
    ahead = [tie for tie in level if tie.own == max(each.own for each in level)]
    if len(ahead) < len(level):
        things = _(ADVENTURES[public.adventure].tie_break_label)
        said.append(_("The scores were level, and the most %(things)s won.") % {"things": things})
    if len({tie.errors for tie in ahead}) > 1:
        said.append(_("The scores were level, and the fewest system errors won."))
    return said
