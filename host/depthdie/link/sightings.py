"""Where each die was last seen at rest, to tell when something else has moved it.

A die can't tell an encounter from a copy of its file, so a copy may have taken some of its moves.
"""

from collections.abc import Iterator

from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Fighter
from depthdie.notation import depth_name


def matches_the_log(edit: Edit, die: str, depth: int) -> bool:
    """Whether the die was last seen there, or a creature that had it has been there since."""
    last_seen, as_of = _last_seen(edit, die)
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
    """A die that lags may yet take a depth that it has been sent, so its `as_of` stays."""
    held, was = edit.encounter.holder_of(die), _last_seen(edit, die)
    lags = held and held[0].anchors[held[1].segment - 1][2] != depth
    if (now := (depth, was[1] if lags else edit.past.newest_id())) != was:
        edit.db.execute("REPLACE INTO sightings VALUES (?, ?, ?)", (die, *now))


def _last_seen(edit: Edit, die: str) -> tuple[int | None, int]:
    found = edit.db.execute("SELECT depth, as_of FROM sightings WHERE die = ?", (die,)).fetchone()
    return found or (None, 0)


def unexplained_words(who: str, depth: int) -> str:
    return (
        f"{who}'s die was found at {depth_name(depth)}, which the log can't explain: it may have "
        "been played with a copy of this encounter."
    )
