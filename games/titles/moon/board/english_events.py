"""Reads the events and notes of Adventures 1 to 4 that were stored with English words in place of keys.

Such an event names no adventure. The words below are what was stored, so they never change.
"""

import re

from msgspec.structs import replace

from games.core.engine import Event
from games.titles.moon.rules.state import Note

MISSIONS = {
    text: (adventure, key)
    for adventure, texts in {
        "1": (
            "Fill floors 1, 2 and 3",
            "Fill floors 4, 5 and 6",
            "Fill floor 7",
            "Fill floors 8 and 9",
            "Write 10 X marks",
            "Have 5 open errors",
        ),
        "2": (
            "Finish the robots of 3 stations",
            "Grow all the plants of 2 stations",
            "Complete 2 zones of 6 spaces",
            "Complete zones of 6, 4 and 2 spaces",
            "Circle 6 tanks",
            "Circle 4 consecutive tanks",
        ),
        "3": (
            "Fill 3 columns",
            "Fill 3 rows",
            "Link the observatory",
            "Circle all the antennas of 2 quarters",
            "Grow 10 plants",
            "Circle both tanks of 2 quarters",
        ),
        "4": (
            "Extract 5 columns",
            "Extract 4 neighbouring columns",
            "Finish all 5 workshops",
            "Finish 6 buildings",
            "Circle 8 plants in the mine",
            "Circle 5 water in the mine",
        ),
    }.items()
    for key, text in zip(("A1", "A2", "B1", "B2", "C1", "C2"), texts, strict=True)
}
REWARDS = (  # Each with its adventure and its key.
    (r"the sabotage in room (\w+)", "1", r"\1-1"),
    (r"the second sabotage in room (\w+)", "1", r"\1-2"),
    (r"the ×\d+ of station (\d)", "2", r"station-\1"),
    (r"the 15 of the (\w+) (\w+) quarter", "3", r"\1-\2"),
    (r"the (\w+) bonus of \d+", "4", r"\1"),
)
WORKSHOPS = {"plant": "S1", "water": "S2", "pearl": "S3", "ruby": "S4", "robot": "S5"}
ADVENTURE_OF_KIND = {
    **dict.fromkeys(("struck", "room", "rockets", "activate"), "1"),
    **dict.fromkeys(("tunnel", "antenna", "value", "greenhouse"), "3"),
    **dict.fromkeys(("build", "finish", "pocket", "extract", "stock"), "4"),
}
OTHERWISE = "2"  # What is left is the Journey's own, or is worded the same on every sheet that has it.


def upgrade(event: Event) -> Event:
    """The event as it is stored today."""
    facts = event.facts
    if "notes" in facts:  # Even in a new event: its move may have been begun before the upgrade.
        facts = {**facts, "notes": [*map(upgrade_note, facts["notes"])]}
    if "adventure" not in facts:
        parts = event.facts.get("notes") or [{"kind": event.kind, **facts}]
        facts = {**facts, "adventure": next(filter(None, map(_adventure, parts)), OTHERWISE)}
    return replace(event, facts=facts)


def upgrade_note(note: Note) -> Note:
    match note:
        case {"kind": "claim", "text": text}:
            return {"kind": "claim", "mission": MISSIONS[text][1], "count": note["count"]}
        case {"reward": words} if reward := _reward(words):
            return {**note, "reward": reward[1]}
        case {"kind": "greenhouse", "quarter": str(words)}:
            return {**note, "quarter": words.replace(" ", "-")}
        case {"building": str(words)} if words.startswith("the "):
            _, goods, kind = words.split()
            note = {**note, "building": WORKSHOPS[goods] if kind == "workshop" else goods}
            return {**note, "part": note["part"].split()[1]} if "part" in note else note
    return note


def _adventure(note: Note) -> str | None:
    match note:
        case {"text": text}:
            return MISSIONS[text][0]
        case {"reward": words} if reward := _reward(words):
            return reward[0]
        case {"space": space} if space.startswith("F"):
            return "1"
    return ADVENTURE_OF_KIND.get(note["kind"])


def _reward(words: str) -> tuple[str, str] | None:
    for pattern, adventure, key in REWARDS:
        if found := re.fullmatch(pattern, words):
            return adventure, found.expand(key)
    return None
