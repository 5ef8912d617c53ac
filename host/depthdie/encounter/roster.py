"""Who is in the fight: adding, correcting, removing and replacing creatures."""

from collections.abc import Sequence

from depthdie.encounter.model import MAX_CREATURES, Encounter, Fighter, Table, name_key
from depthdie.encounter.pairing import for_new_fight
from depthdie.encounter.report import position
from depthdie.encounter.sheet import Sheet, build, read_field, typed_fields
from depthdie.encounter.store import NOTED, UNSEEN, Edit
from depthdie.errors import Refusal
from depthdie.notation import counted, listed


def add(edit: Edit, sheet: Sheet, count: int | None = None) -> list[Fighter]:
    """With a count, the names are numbered from 1."""
    if count is not None and count < 1:
        raise Refusal(f"A count of {count} adds nobody. Use 1 or more.")
    _check_room(len(edit.encounter.by_id) + (count or 1))
    name = sheet["name"]
    names = [read_field("name", f"{name}{n}") for n in range(1, count + 1)] if count else [name]
    added = _enlist(edit, [build({**sheet, "name": each}) for each in names])
    who = f"{names[0]} to {names[-1]}" if len(names) > 2 else listed(names)
    edit.log("add", f"Added {who} ({added[0].team}) at {position(added[0].creature)}.")
    return added


def correct(edit: Edit, name: str, sheet: Sheet) -> Fighter:
    encounter = edit.encounter
    old = encounter.named(name)
    del encounter.by_id[old.id]
    fighter = _with_known_team(build(sheet, old), _teams(encounter))
    if encounter.find(fighter.name):
        raise _name_taken(fighter.name)
    encounter.put(fighter)
    was, now = typed_fields(old), typed_fields(fighter)
    changes = [f"{field} {_words(now[field])}" for field in now if now[field] != was.get(field)]
    changes += [_BACK_TO_DEFAULT[field] for field in _BACK_TO_DEFAULT if field in was.keys() - now]
    edit.log("set", f"Set {old.name}: {', '.join(changes)}.")
    return fighter


def remove(edit: Edit, names: Sequence[str]) -> None:
    leaving = {fighter.id: fighter for fighter in map(edit.encounter.named, names)}
    for id in leaving:
        del edit.encounter.by_id[id]
    edit.log("remove", f"Removed {listed([fighter.name for fighter in leaving.values()])}.")


def load(edit: Edit, fighters: Sequence[Fighter], source: str, adding: bool = False) -> None:
    """`fighters` come from `sheet.build`. Unless adding, they start a new fight at round 1."""
    encounter = edit.encounter
    if not adding:
        dice = {name_key(old.name): old.dice for old in encounter.fighters}
        fighters = [
            new._replace(
                dice=tuple(
                    for_new_fight(pairing)
                    for pairing in dice.get(name_key(new.name), ())
                    if pairing.segment <= len(new.anchors)
                )
            )
            for new in fighters
        ]
        encounter.by_id.clear()
        table = encounter.table
        encounter.table = Table(fight=table.fight + 1, turn=table.turn + 1, shift=table.shift)
        edit.restatus(UNSEEN, NOTED)
    _check_room(len(encounter.by_id) + len(fighters))
    _enlist(edit, fighters)
    edit.log(
        "load",
        f"{'Added' if adding else 'Loaded'} {counted(len(fighters), 'creature')} from {source}.",
    )


_BACK_TO_DEFAULT = {
    "span": "its size's span",
    "reach": "its size's reach",
    "weapons": "weapons head",
    "polearm": "no polearm",
    "threatens": "threatens yes",
    "flankable": "flankable yes",
}


def _words(value: object) -> str:
    if isinstance(value, list):
        return ("x" if isinstance(value[0], int) else ",").join(map(str, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _enlist(edit: Edit, fighters: Sequence[Fighter]) -> list[Fighter]:
    encounter = edit.encounter
    taken = {name_key(fighter.name) for fighter in encounter.fighters}
    teams = _teams(encounter)
    added = []
    for fighter in fighters:
        if name_key(fighter.name) in taken:
            raise _name_taken(fighter.name)
        taken.add(name_key(fighter.name))
        numbered = fighter._replace(id=edit.new_fighter_id())
        added.append(encounter.put(_with_known_team(numbered, teams)))
    return added


def _teams(encounter: Encounter) -> dict[str, str]:
    return {name_key(fighter.team): fighter.team for fighter in encounter.fighters}


def _with_known_team(fighter: Fighter, teams: dict[str, str]) -> Fighter:
    """`Party` and `party` are one team, spelt as it first was."""
    team = teams.setdefault(name_key(fighter.team), fighter.team)
    return fighter if team == fighter.team else build({"team": team}, fighter)


def _name_taken(name: str) -> Refusal:
    return Refusal(
        f"There is already a creature named {name}. Choose another name, or change that one "
        "with `depthdie set`."
    )


def _check_room(total: int) -> None:
    if total > MAX_CREATURES:
        raise Refusal(
            f"That makes {total:,} creatures, and an encounter holds at most {MAX_CREATURES:,}. "
            "Add fewer, or remove some first."
        )
