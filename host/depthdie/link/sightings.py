"""Where each die was last seen at rest, to tell when something else has moved it.

A die can't tell an encounter from a copy of its file, so a copy may have taken some of its moves.
"""

from depthdie.encounter.store import Edit
from depthdie.notation import depth_name


def is_explained(edit: Edit, die: str, depth: int) -> bool:
    """Whether the die was last seen there, or its creature has been there since."""
    found = edit.db.execute("SELECT depth, as_of FROM sightings WHERE die = ?", (die,)).fetchone()
    last_seen, as_of = found or (None, 0)
    if depth == last_seen:
        return True
    states = list(edit.encounter.by_id.values())
    for entry in edit.entries("id > ? AND instr(changes, ?)", as_of, f'["{die}",'):
        states += [one for both in entry.changed().fighters.values() for one in both if one]
    return any(
        pairing.device == die and fighter.anchors[pairing.segment - 1][2] == depth
        for fighter in states
        for pairing in fighter.dice
    )


def note_sighting(edit: Edit, die: str, depth: int) -> None:
    row = (die, depth, edit.db.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])
    if row != edit.db.execute("SELECT * FROM sightings WHERE die = ?", (die,)).fetchone():
        edit.db.execute("REPLACE INTO sightings VALUES (?, ?, ?)", row)


def unexplained_words(who: str, depth: int) -> str:
    return (
        f"{who}'s die was found at {depth_name(depth)}, which the log can't explain: it may have "
        "been played with a copy of this encounter."
    )
