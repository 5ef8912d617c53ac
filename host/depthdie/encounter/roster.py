"""Who is in the fight: adding, correcting and removing creatures."""

import os
from collections.abc import Iterable, Sequence

from depthdie.encounter import falls, party, riders, turns
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import Placed
from depthdie.encounter.fields import FIELDS, Sheet
from depthdie.encounter.model import MAX_CREATURES, Encounter, Fighter
from depthdie.encounter.numbering import numbered, with_hidden_last
from depthdie.encounter.pairing import set_dice_aside, with_dice_back
from depthdie.encounter.report import freed_dice, position
from depthdie.encounter.sheet import build, list_text, typed_fields, typed_value
from depthdie.encounter.spread import free_places
from depthdie.encounter.tags import assign_tags
from depthdie.encounter.teams import assign_looks, teams_of
from depthdie.errors import Refusal
from depthdie.notation import listed, name_key, quoted, some

_MOST_NAMED = 12


def add(edit: Edit, sheet: Sheet, count: int | None = None, spread: bool = False) -> list[Fighter]:
    """Returns the new fighters. With a count, their numbers follow on from those in use."""
    encounter = edit.encounter
    if count is not None and count < 1:
        raise Refusal(f"A count of {count} adds nobody. Use 1 or more.")
    check_room(len(encounter.by_id) + (count or 1))
    taken = (name_key(one.name) for one in encounter.fighters)
    names = numbered(taken, sheet["name"], count) if count else [sheet["name"]]
    fighters = [build({**sheet, "name": name}, rules=encounter.rules) for name in names]
    if spread:
        if not fighters[0].creature.placed:
            raise Refusal("They have no square to spread from. Give them one, such as C4-3.")
        places = free_places(fighters[0].creature, encounter.creatures)
        fighters = [build({"at": next(places)}, fighter) for fighter in fighters]
    added = put_new(edit, [one._replace(may_renumber=bool(count)) for one in fighters])
    names = [one.name for one in added]
    who = f"{names[0]} to {names[-1]}" if len(names) > 2 else listed(names)
    where = some([position(one.creature) for one in (added if spread else added[:1])], _MOST_NAMED)
    log_roster(edit, "add", f"Added {who} ({added[0].team}) at {where}.{dice_back_words(added)}")
    return added


def correct(edit: Edit, name: str, sheet: Sheet) -> Fighter:
    encounter = edit.encounter
    _store_labels(encounter)
    old = encounter.named(name)
    others = [one for one in encounter.fighters if one is not old]
    fighter = _with_known_team(build(sheet, old), teams_of(others))
    if encounter.find(fighter.name) not in (None, old):
        raise _name_taken(fighter.name)
    was, now = (typed_fields(one) | {"max_hp": one.max_hp or "none"} for one in (old, fighter))
    if was == now:
        return old
    encounter.put(fighter)
    if fighter.anchors != old.anchors:
        is_level = [cube[2] for cube in fighter.anchors] == [cube[2] for cube in old.anchors]
        edit.record(Placed(old.id, () if is_level else None))
    changes = [_words(field, now[field]) for field in now if now[field] != was.get(field)]
    gone = (field for field in was if field not in now and field not in _ALSO_SAID)
    changes += [_words(field, typed_value(field, FIELDS[field].usual)) for field in gone]
    changes += ["no longer carried"] * (old.carrier != fighter.carrier)
    log_roster(edit, "set", f"Set {old.name}: {', '.join(changes)}.{freed_words(encounter, [old])}")
    return encounter.by_id[old.id]


def remove(edit: Edit, names: Sequence[str]) -> None:
    encounter = edit.encounter
    leaving = {fighter.id: fighter for fighter in (_fully_named(encounter, n) for n in names)}
    if leaving:
        had = encounter.table.areas
        take_out(encounter, list(leaving.values()))
        edit.reminders += [f"{a.name} has ended." for a in had if a not in encounter.table.areas]
        loose = [riders.freed(one) for one in encounter.fighters if one.carrier in leaving]
        names = listed([fighter.name for fighter in leaving.values()])
        log_roster(edit, "remove", f"Removed {names}.{falls.hanging_words(encounter, loose)}")


def freed_words(encounter: Encounter, before: Iterable[Fighter]) -> str:
    freed = freed_dice(encounter, before)
    return freed and f" That freed {freed}."


def take_out(encounter: Encounter, leaving: Sequence[Fighter]) -> None:
    _store_labels(encounter)
    set_dice_aside(encounter, leaving)
    for fighter in leaving:
        del encounter.by_id[fighter.id]
    table = encounter.table
    sources = {None, *encounter.by_id}
    areas = tuple(one for one in table.areas if one.blast.source in sources)
    shared = {name_key(f.name): f.id for f in leaving if f.of_party and table.has_closed_fights}
    left, removed = (*table.left, *shared.values()), tuple((dict(table.removed) | shared).items())
    encounter.table = table._replace(areas=areas, left=left, removed=removed)


def log_roster(edit: Edit, kind: str, words: str) -> int:
    _store_labels(edit.encounter)
    return edit.log(kind, words + _relabelled_words(edit, kind) + turns.pass_if_vacant(edit))


def _store_labels(encounter: Encounter) -> None:
    """Stores the tags and the looks, so that they outlast the change that follows."""
    fighters = encounter.fighters
    tags, looks = assign_tags(fighters), assign_looks(fighters)
    for one in fighters:
        tag, look = tags[one.id], looks.get(name_key(one.team))
        if (one.tag, one.look) != (tag, look):
            encounter.put(one._replace(tag=tag, look=look))


def _relabelled_words(edit: Edit, kind: str) -> str:
    """For those that have given up a number or a tag to another. They have a leading space."""
    changes = []
    for now in edit.encounter.fighters:
        was = edit.stored.by_id.get(now.id, now)
        if was.name != now.name and kind != "set":
            changes.append(f"the hidden {was.name} is now {now.name}")
        elif was.name == now.name and was.tag not in ("", now.tag):
            changes.append(f"{now.name}'s tag is now {now.tag}")
    return f" To make room, {some(changes, _MOST_NAMED)}." if changes else ""


def _fully_named(encounter: Encounter, name: str) -> Fighter:
    """The fighter with that whole name, tag or later word. The start of its name is refused."""
    fighter = encounter.named(name)
    if not encounter.find(name) and name_key(fighter.name).startswith(name_key(name)):
        raise Refusal(f"{quoted(name)} is only a part of a name. Type all of {fighter.name}.")
    return fighter


def dice_back_words(fighters: Sequence[Fighter]) -> str:
    names = [one.name for one in fighters if one.dice]
    have = "has its die" if len(names) == 1 else "have their dice"
    return f" {listed(names)} {have} back." if names else ""


_STATES = ("hidden", "down", "terrain")
_ALSO_SAID = ("at", "depth", "torn", "segment_depths")  # When one goes, another field says so.


def _words(field: str, value: object) -> str:
    if field in _STATES:
        return field if value else f"not {field}"
    if field == "notes":
        return "new notes" if value else "no notes"
    if isinstance(value, list):
        value = list_text(field, value)
    elif isinstance(value, bool):
        value = "yes" if value else "no"
    return (
        f"its size's {field}"
        if field in ("span", "reach") and value == "none"
        else f"{field} {value}"
    )


def put_new(edit: Edit, fighters: Sequence[Fighter]) -> list[Fighter]:
    encounter = edit.encounter
    _store_labels(encounter)
    fighters = with_hidden_last(encounter, fighters)
    taken = {name_key(fighter.name) for fighter in encounter.fighters}
    teams = teams_of(encounter.fighters)
    added = []
    for fighter in fighters:
        if name_key(fighter.name) in taken:
            raise _name_taken(fighter.name)
        taken.add(name_key(fighter.name))
        if not (new := party.returned(edit, fighter)):
            new = fighter._replace(id=edit.new_fighter_id(), serial=int.from_bytes(os.urandom(6)))
        added.append(encounter.put(_with_known_team(with_dice_back(encounter, new), teams)))
    return added


def _with_known_team(fighter: Fighter, teams: dict[str, str]) -> Fighter:
    """The fighter with its team spelt as it first was: `Party` and `party` are one team."""
    team = teams.setdefault(name_key(fighter.team), fighter.team)
    return fighter if team == fighter.team else build({"team": team}, fighter)


def _name_taken(name: str) -> Refusal:
    return Refusal(
        f"There is already a creature named {name}. Choose another name, or change that one "
        "with `depthdie set`."
    )


def check_room(total: int) -> None:
    if total > MAX_CREATURES:
        raise Refusal(
            f"That makes {total:,} creatures, and an encounter holds at most {MAX_CREATURES:,}. "
            "Add fewer, or remove some first."
        )
