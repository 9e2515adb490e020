"""A field in words and pictures. Its template asks for these only when the field has changed."""

from msgspec import Struct

from games.core.wording import gettext as _
from games.core.wording import pgettext
from games.titles.planetoria.board.faces import Face, in_play
from games.titles.planetoria.board.keys import enemy_key
from games.titles.planetoria.rules.sets import SETS
from games.titles.planetoria.rules.state import LANDING, MOTHERSHIP_GUARD, PLANET_GUARD, Field, Piece
from games.titles.planetoria.rules.view import FaceDown


class Cell(Struct, frozen=True, array_like=True):
    """All that the drawing of one field depends on."""

    card_set: str
    beginner: bool
    owner: str  # The player's name, or empty if the viewer is one of the two players.
    is_near: bool
    field: Field
    lying: Piece | FaceDown | None
    fleet_bonus: int = 0
    threshold: int | None = None
    is_closed: bool = False
    is_news: bool = False
    role: str = ""  # In the decision under way: "chosen" or "target".
    held: str = ""  # The card that a tap would place here.

    @property
    def key(self) -> str:
        return self.field if self.is_near else enemy_key(self.field)

    @property
    def face(self) -> Face | None:
        if not isinstance(self.lying, Piece):
            return None
        return in_play(self.card_set, self.lying, self.fleet_bonus, self.threshold, beginner=self.beginner)

    @property
    def aims(self) -> bool:
        """Whether its card is aimed at one's own ships, so that a tap on a wrong one gets a reason."""
        if not (self.is_near and isinstance(self.lying, Piece) and self.lying.kind in ("strategy", "planet")):
            return False
        card = SETS[self.card_set][self.lying.cards[0]]
        if card.counter:  # Whoever is asked for a counter must be free to go from one to the next.
            return False
        return bool(card.use and card.use.target in ("ally", "docked", "host", "pair"))

    @property
    def classes(self) -> str:
        states = {
            "spent": self.lying and self.lying.spent,
            "free": not self.lying,
            "closed": self.is_closed,
            "news": self.is_news,
            self.role: self.role,
        }
        return "".join(f" is-{name}" for name, holds in states.items() if holds)

    def label(self, face: Face | None) -> str:
        if face:
            content = face.label
        elif self.lying:
            content = _("a face-down card, spent") if self.lying.spent else _("a face-down card")
        else:
            content = pgettext("field", "closed") if self.is_closed else pgettext("field", "free")
        if self.owner:
            words = _("%(name)s's %(field)s: %(content)s")
        else:
            words = _("Your %(field)s: %(content)s") if self.is_near else _("Enemy %(field)s: %(content)s")
        return words % {"name": self.owner, "field": self.field, "content": content}

    def tip(self, face: Face | None) -> str:
        if face:
            return face.tip
        if self.lying:
            return _("A face-down card: a ship, a strategy or a counter. Attacking it turns it up.")
        if self.is_closed:
            return _("Lost with the mothership.")
        if self.field == "M":
            return _("The mothership's own field, where it can be repaired.")
        if self.field in LANDING:
            return _("A landing field: ships are repaired here, and any card can lie face down.")
        if self.field in MOTHERSHIP_GUARD and not self.beginner:
            return _("A battle field. A card here guards the mothership and the landing zone.")
        if self.field in PLANET_GUARD:
            return _("A battle field. A card here guards the planet.")
        return _("A battle field.")
