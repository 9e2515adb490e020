"""The Launch: a rocket of nine floors, with the score track as its tower."""

from games.core.board import Context
from games.core.regions import Region
from games.core.wording import gettext as _
from games.core.wording import gettext_noop
from games.titles.moon.board.sheet_view import SheetView
from games.titles.moon.board.sheets.design import Design, Targets
from games.titles.moon.rules.adventures import launch
from games.titles.moon.rules.adventures.launch import ACTIVATED, COMPLETED, FLOORS, ROOMS, SPACES
from games.titles.moon.rules.components import Action
from games.titles.moon.rules.state import Draft


def _activate(room: int) -> str:
    return _("Activate the rockets of room %(room)s") % {"room": ROOMS[room].name}


def _why_not_activate(draft: Draft, room: int) -> str:
    if not ROOMS[room].plan.inactive:
        return _("That room has no inactive rockets.")
    if room in ACTIVATED.on(draft.sheet):
        return _("That room is activated already.")
    return _("That room is full, so its inactive rockets are lost.")


class LaunchDesign(Design):
    name = "launch"
    goal = gettext_noop(
        "Fill rooms to gain rockets. With all 31 and no open system error, you launch and win."
    )
    actions = {
        Action.ROBOT: gettext_noop("Write it on floor 4, 5 or 9."),
        Action.ENERGY: gettext_noop("Write it on floor 7 or 9."),
        Action.PLANT: gettext_noop("Write it on floor 8 or 9."),
        Action.WATER: gettext_noop("Write it on floor 3 or 9."),
        Action.ASTRONAUT: gettext_noop("Write it on floor 1, 2 or 9."),
        Action.PLANNING: gettext_noop("Write it on floor 6 or 9."),
    }
    targets = {"activate": Targets("room", _activate, _why_not_activate)}
    reward_tap = "sabotage-{}"
    inside = {f"space-{SPACES[space]}": f"room-{room.name}" for room in ROOMS for space in room.spaces}
    thumbnail = [
        (10 - len(floor.spaces) + 2 * place, 2 * row)
        for row, floor in enumerate(FLOORS)
        for place in range(len(floor.spaces))
    ]

    def parts(self, view: SheetView) -> Context:
        return {
            "rooms": {room.name: self._room(view, number) for number, room in enumerate(ROOMS)},
            "tower": self.region("tower", rockets=view.count(launch.ROCKETS)),
            "errors": self.errors(view, repaired=launch.REPAIRS.count(view.sheet)),
            "spares": self.region("spares", count=view.count(launch.SPARES)),
            "launched": launch.has_launched(view.sheet),
        }

    def _room(self, view: SheetView, number: int) -> Region:
        room, look = ROOMS[number], view.look(COMPLETED, number)
        bonuses = Region(
            f"moon-bonuses{room.name}",
            "moon/sheets/launch.jinja:bonuses",
            number=number,
            inactive=view.look(ACTIVATED, number, lost=look != "open") if room.plan.inactive else "",
            sabotages=[(view.reward(each), f"cross {each.key}" in view.legal) for each in room.sabotages],
        )
        return Region(
            f"moon-room{room.name}",
            "moon/sheets/launch.jinja:room",
            number=number,
            bonuses=bonuses,
            spaces=view.spaces[room.spaces.start : room.spaces.stop],
            look=look,
            can_activate=f"activate {room.name}" in view.legal,
        )
