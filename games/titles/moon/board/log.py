"""Events, and the notes of a move, in words."""

from collections.abc import Sequence

from games.core.engine import Event
from games.core.wording import counted
from games.titles.moon.board.places import as_printed
from games.titles.moon.rules.state import Note

PHRASES = {
    "write": "writes {number} ({action}) in space {space}",
    "x": "writes an X in space {space}",
    "wild": "spends a wild",
    "error": "cannot write and marks a system error",
    "tally": "marks {track} {count} of {size}",
    "first": "takes {reward}",
    "later": "comes too late for {reward} and gets {value}",
    "cross": "crosses out {reward}",
    "claim": "claims mission {mission} ({text}) for {counted}",
    "give": "gives ASTRA the {action} card",
    "withhold": "spends a solo bonus to remove the {action} card",
    # The Launch
    "room": "completes the room",
    "rockets": "gains {counted}",
    "activate": "activates room {room}",
    # The Journey
    "wall": "draws a wall between spaces {left} and {right}",
    "station-robot": "sends a robot to station {station}",
    "station-plant": "grows a plant at station {station}",
    "tank": "circles its tank",
    # The Colony
    "tunnel": "builds the tunnel {tunnel}",
    "antenna": "connects {counted} at {site}",
    "value": "raises each {thing} to {counted}",
    "greenhouse": "circles a greenhouse in the {quarter} quarter",
    # The Mine
    "build": "marks {part} in {building}",
    "finish": "finishes {building}",
    "pocket": "circles a {thing} in column {column}",
    "extract": "extracts column {column}",
    "stock": "stores {counted}",
}


def phrase(note: Note) -> str:
    amount = counted(note["count"], note["unit"]) if "unit" in note else ""
    return as_printed(PHRASES[note["kind"]].format(**note, counted=amount))


def sentence(subject: str, notes: Sequence[Note]) -> str:
    *first, last = map(phrase, notes)
    return f"{subject} {', '.join(first)}{' and ' if first else ''}{last}."


def describe(event: Event, names: Sequence[str]) -> str:
    name, facts = "" if event.seat is None else names[event.seat], event.facts
    match event.kind:
        case "reveal":
            return sentence(f"Round {facts['round']}: {name}", facts["notes"])
        case "crossed":
            return f"The others cross out {as_printed(facts['reward'])}."
        case "struck":
            return f"{name} is sabotaged and marks a system error."
        case "effect":
            lowers = f": mission {facts['letter']} now pays its later reward" if facts["lowers"] else ""
            return f"ASTRA's effect card {facts['letter']} comes up{lowers}."
    return ""
