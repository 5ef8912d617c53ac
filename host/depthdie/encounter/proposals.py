"""A spell that a player has aimed. It changes nothing until the GM accepts it."""

from typing import NamedTuple

from depthdie.encounter import areas, blasts
from depthdie.encounter.edit import Edit
from depthdie.encounter.effects import PlacedBlast
from depthdie.encounter.facts import Proposed
from depthdie.encounter.log import PROPOSED
from depthdie.encounter.model import Fighter
from depthdie.errors import Refusal
from depthdie.notation import listed, roll_call
from shared_rules.areas import AIMED_SHAPES, SHAPES, Area, DepthBlast, check_size, place
from shared_rules.space import Point, on_grid

_MOST_NAMED = 6


class Aim(NamedTuple):
    shape: str
    feet: int
    point: Point  # A cone or a line goes from the caster toward it. Any other shape is at it.
    height: int = 0  # Only a cylinder's counts.


def aimed(caster: Fighter, aim: Aim) -> Area | DepthBlast:
    (shape, feet, point, _), own = aim, caster.creature
    height = aim.height if shape == "cylinder" else None
    if shape not in SHAPES:
        raise Refusal(f"A spell's shape is {listed(list(SHAPES), 'or')}.")
    if not all(map(on_grid, blasts.either_side(point))):
        raise Refusal("That is off the map.")
    if shape == "emanation":
        check_size(shape, feet)
        return areas.emanation(own, feet)
    if not own.placed:
        return blasts.at_depth(blasts.Shape(shape, feet, height=height), point[2], own.rules, own)
    if shape in AIMED_SHAPES:
        return place(shape, feet, own, point, rules=own.rules)
    return place(shape, feet, point, None, height, rules=own.rules)


def propose(edit: Edit, caster: Fighter, blast: Area | DepthBlast) -> None:
    """It takes the place of that creature's last proposal."""
    caught = [one.name for one in blasts.caught_by(blast, edit.encounter)[0]]
    would = "would" if isinstance(blast, Area) else "may"
    words = f"{caster.name} aims a {blasts.blast_words(blast)}. "
    words += f"It {would} catch {roll_call(caught, _MOST_NAMED) or 'nobody'}."
    edit.clear_alerts(kinds=[PROPOSED], fighter=caster.id)
    edit.record(Proposed(caster.id, *blasts.placed(edit.encounter, blast)))
    edit.notice(words, PROPOSED, caster.id)


def accept(edit: Edit, name: str | None, entry: int | None) -> Area | DepthBlast:
    """Places the oldest that waits, or that creature's, or that of one entry of the log."""
    encounter = edit.encounter
    if entry is None:
        own = encounter.named(name).id if name else None
        waiting = (one for one in reversed(edit.past.alerts()) if one.kind == PROPOSED)
        entry = next((int(one.subject) for one in waiting if own in (None, one.fighter)), 0)
    facts = (fact for fact in edit.past.facts(entry) if isinstance(fact, Proposed))
    fact = next((fact for fact in facts if fact.fighter in encounter.by_id), None)
    if fact is None:
        raise Refusal("There is no such spell to accept. A player aims one from their seat.")
    blast = areas.where_placed(encounter, PlacedBlast(*fact[1:]))
    caster = encounter.by_id[fact.fighter]
    if placing := blasts.place_blast(edit, blast, f"{caster.name}'s spell"):
        edit.clear_alerts(placing, entry=entry)  # So an undo brings it back.
    else:
        edit.clear_alerts(entry=entry)
    return blast
