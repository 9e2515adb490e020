"""Which sheets a seat plays on."""

from collections.abc import Sequence

from games.core.engine import SeatNumber
from games.titles.moon.rules.state import Public, Sheet


class Seating:
    """Each seat has one sheet to itself. An adventure whose players share sheets overrides that.

    The rules meet a sheet only as one seat's *side* of it: a `Sheet` with what that seat's moves can read
    and change, and what counts for its score. So tracks, missions and scoring need not know who shares it.
    """

    def sheet_count(self, seats: int) -> int:
        return seats

    def sheets_of(self, public: Public, seat: SeatNumber) -> Sequence[int]:
        """By number. The first is the seat's home sheet: only that side of its own has mission boxes."""
        return (seat,)

    def active_sheet(self, public: Public, seat: SeatNumber) -> int:
        """Where the seat writes this round. Two drafts of one sheet would overwrite each other."""
        return seat

    def players(self, public: Public, number: int, seat: SeatNumber) -> Sequence[SeatNumber]:
        """Who plays on this sheet of the seat's, the seat first. Solo, ASTRA is number 1."""
        return (seat,)

    def side(self, public: Public, number: int, seat: SeatNumber) -> Sheet:
        """It may be the public sheet itself: copy it, or follow a change with `store`."""
        return public.sheets[number]

    def store(self, public: Public, number: int, seat: SeatNumber, side: Sheet) -> None:
        """Put a changed side back. Replace the sheet in the list: a preview shares the old one."""
        public.sheets[number] = side

    def sides(self, public: Public, seat: SeatNumber) -> list[Sheet]:
        return [self.side(public, number, seat) for number in self.sheets_of(public, seat)]

    def active_side(self, public: Public, seat: SeatNumber) -> Sheet:
        return self.side(public, self.active_sheet(public, seat), seat)
