"""Where each die was last seen at rest, to tell when something else has moved it.

A die can't tell an encounter from a copy of its file, so a copy may have taken some of its moves.
"""

from collections.abc import Iterator

from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Fighter
from depthdie.notation import depth_name


def matches_the_log(edit: Edit, die: str, depth: int) -> bool:
    """Whether the die was last seen there, or a creature that had it has been there since."""
    found = edit.db.execute("SELECT depth, as_of FROM sightings WHERE die = ?", (die,)).fetchone()
    last_seen, as_of = found or (None, 0)
    return depth == last_seen or any(
        pairing.device == die and fighter.anchors[pairing.segment - 1][2] == depth
        for fighter in _states_since(edit, as_of)
        for pairing in fighter.dice
    )


def _states_since(edit: Edit, entry: int) -> Iterator[Fighter]:
    """The newest first, since the answer is nearly always among those."""
    yield from edit.encounter.by_id.values()
    for id in range(edit.past.newest_id(), entry, -1):
        for both in edit.past.changes(id, edit.encounter.rules).fighters.values():
            yield from filter(None, both)


def note_sighting(edit: Edit, die: str, depth: int) -> None:
    row = (die, depth, edit.past.newest_id())
    if row != edit.db.execute("SELECT * FROM sightings WHERE die = ?", (die,)).fetchone():
        edit.db.execute("REPLACE INTO sightings VALUES (?, ?, ?)", row)


def unexplained_words(who: str, depth: int) -> str:
    return (
        f"{who}'s die was found at {depth_name(depth)}, which the log can't explain: it may have "
        "been played with a copy of this encounter."
    )
