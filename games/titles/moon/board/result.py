"""A finished game: where the scores come from, what ended it, and what settled a tie."""

from collections.abc import Sequence

from games.core.board import ScoreRow
from games.core.wording import gettext as _
from games.titles.moon.board.sheets import DESIGNS
from games.titles.moon.board.sheets.design import Design
from games.titles.moon.rules import scoring
from games.titles.moon.rules.adventures import ADVENTURES
from games.titles.moon.rules.components import SOLO_ROUNDS
from games.titles.moon.rules.state import Public, Sheet
from games.titles.moon.rules.view import View


def score_sheet(view: View) -> list[ScoreRow]:
    public = view.public
    adventure, sections = ADVENTURES[public.adventure], scoring.sections(public)
    astra, ties = [""] * public.solo, scoring.tie_breaks(public)[: len(public.seats)]
    rows = [ScoreRow(_(label), [*(score[label] for score in sections), *astra]) for label in sections[0]]
    if public.solo:
        astra_sections = adventure.astra_sections(public.level, public.astra)
        rows += [ScoreRow(_(label), ["", points]) for label, points in astra_sections.items()]
    if words := DESIGNS[public.adventure].tie_break:
        rows.append(ScoreRow(_(words.row), [str(tie.own) for tie in ties] + astra))
    if not public.solo:
        rows.append(ScoreRow(_("Tie-break: fewest errors"), [str(tie.errors) for tie in ties]))
    return rows


def ending(view: View, names: Sequence[str]) -> str:
    public = view.public
    adventure, design = ADVENTURES[public.adventure], DESIGNS[public.adventure]
    causes = [
        _cause(design, side, names[seat])
        for seat in public.seats
        for side in adventure.seating.sides(public, seat)
        if adventure.ends_game(side)
    ]
    if not causes:
        astra_finished = design.astra_ending and public.round != SOLO_ROUNDS
        causes = [_(design.astra_ending) if astra_finished else _("That was the last round.")]
    return " ".join([*dict.fromkeys(causes), *_tie_breaks(public)])


def _cause(design: Design, sheet: Sheet, name: str) -> str:
    if own := design.ending(sheet, name):
        return own
    if len(sheet.missions) == 3:
        return _("%(name)s claimed all three missions.") % {"name": name}
    if None in sheet.spaces:
        return _("%(name)s marked their last system error.") % {"name": name}
    return _("%(name)s filled every space.") % {"name": name}


def _tie_breaks(public: Public) -> list[str]:
    """Each rule that put somebody with the highest score behind the winner."""
    scores, said = scoring.totals(public), []
    level = [
        tie for score, tie in zip(scores, scoring.tie_breaks(public), strict=True) if score == max(scores)
    ]
    ahead = [tie for tie in level if tie.own == max(each.own for each in level)]
    if len(ahead) < len(level) and (words := DESIGNS[public.adventure].tie_break):
        said.append(_(words.settled))
    if len({tie.errors for tie in ahead}) > 1:
        said.append(_("The scores were level, and the fewest system errors won."))
    return said
