"""Where each die was last seen at rest, to tell when something else has moved it.

A die can't tell an encounter from a copy of its file, so a copy may have taken some of its moves.
"""

from depthdie.encounter.edit import Edit
from depthdie.encounter.model import Fighter, Pairing
from depthdie.notation import depth_name


def matches_the_log(edit: Edit, fighter: Fighter, pairing: Pairing, depth: int) -> bool:
    """Whether the die was last seen there, or its creature has been there since."""
    query = "SELECT depth, as_of FROM sightings WHERE die = ?"
    last_seen, as_of = edit.db.execute(query, (pairing.device,)).fetchone() or (None, 0)
    index = slice(pairing.segment - 1, pairing.segment)
    earlier = (
        one
        for entry, _ in edit.past.about(fighter.id, after=as_of)
        for one in edit.past.change_of(fighter.id, entry.id, edit.encounter.rules)
    )
    return depth in (last_seen, fighter.anchors[index.start][2]) or any(
        z == depth for one in earlier if one for _, _, z in one.anchors[index]
    )


def note_sighting(edit: Edit, die: str, depth: int) -> None:
    row = (die, depth, edit.past.newest_id())
    if row != edit.db.execute("SELECT * FROM sightings WHERE die = ?", (die,)).fetchone():
        edit.db.execute("REPLACE INTO sightings VALUES (?, ?, ?)", row)


def unexplained_words(who: str, depth: int) -> str:
    return (
        f"{who}'s die was found at {depth_name(depth)}, which the log can't explain: it may have "
        "been played with a copy of this encounter."
    )
