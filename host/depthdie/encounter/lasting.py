"""Placing and removing areas that last, and remembering them as spells."""

from depthdie.encounter import areas, blasts
from depthdie.encounter.area_words import area_words
from depthdie.encounter.areas import MAX_AREAS, AreaNow
from depthdie.encounter.blasts import Shape
from depthdie.encounter.edit import Edit
from depthdie.encounter.effects import LastingArea, PlacedBlast, Spell, Timer
from depthdie.encounter.model import Encounter
from depthdie.encounter.names import chosen, found, replaced, who
from depthdie.errors import Refusal
from shared_rules.areas import FROM_THE_CASTER
from shared_rules.wire.scene import blast_text

_MOST_SPELLS = 200  # Past that, the one that was placed longest ago is forgotten.


def put(edit: Edit, name: str, given: Shape, timer: Timer | None, secret: bool | None) -> AreaNow:
    """One of that name is moved. It keeps its timer and its secrecy, unless those are given."""
    encounter = edit.encounter
    table, blast = encounter.table, _placed(edit, given)
    old = found(table.areas, name) or LastingArea(name, blast)
    if len(table.areas) >= MAX_AREAS and old not in table.areas:
        raise Refusal(f"A fight has at most {MAX_AREAS} areas. Remove one first.")
    new = LastingArea(old.name, blast, old.secret if secret is None else secret, timer or old.timer)
    encounter.table = table._replace(areas=replaced(table.areas, new))
    return next(area for area in areas.areas_now(encounter) if area.stored is new)


def _placed(edit: Edit, given: Shape) -> PlacedBlast:
    encounter = edit.encounter
    point = given.shape == "emanation" and given.at and blasts.read_point(edit, given.at)
    source = blasts.id_of(encounter, point)
    # Of one that follows its source only the size counts, so the source needs no square.
    blast = blasts.read_shape(edit, given._replace(at="A1/A1") if source else given)
    return PlacedBlast(blast_text(blast), source, encounter.table.shift)


def place_area(
    edit: Edit, name: str, given: Shape, timer: Timer | None, secret: bool | None
) -> AreaNow:
    encounter = edit.encounter
    was = found(areas.areas_now(encounter), name)
    area = put(edit, name, given, timer, secret)
    spared = spared_by(encounter, given)
    caught = [one for one in areas.inside(encounter, area) if one.id != spared]
    words = f"{'Moved' if was else 'Placed'} {area_words(encounter, area)}."
    if was:
        caught = [one for one in caught if not (was.holds(one) or one.is_out)]
        if names := who(caught):
            words += f" {names} {'entered' if area.is_sure else 'may have entered'} it."
    blasts.log_catch(edit, words, area.name, caught, area.is_sure)
    return area


def spared_by(encounter: Encounter, given: Shape) -> int | None:
    """The id of the caster of one with only a depth. Once it is placed, anybody can enter it."""
    return encounter.named(given.by).id if given.by and given.shape in FROM_THE_CASTER else None


def remove_area(edit: Edit, name: str) -> None:
    table = edit.encounter.table
    area = chosen(table.areas, name, "area", "`depthdie areas` lists them.")
    edit.encounter.table = table._replace(areas=tuple(a for a in table.areas if a is not area))
    edit.log("areas", f"Removed the area {area.name}.")


def remember(encounter: Encounter, spell: Spell) -> None:
    old = found(encounter.table.spells, spell.name)
    others = [one for one in encounter.table.spells if one is not old]
    newest = spell._replace(name=(old or spell).name)
    encounter.table = encounter.table._replace(spells=(*others, newest)[-_MOST_SPELLS:])


def forget(edit: Edit, name: str) -> None:
    table = edit.encounter.table
    spell = chosen(table.spells, name, "spell", "`depthdie areas` lists them.")
    edit.encounter.table = table._replace(spells=tuple(s for s in table.spells if s is not spell))
    edit.log("areas", f"Forgot the spell {spell.name}.")
