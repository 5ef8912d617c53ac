"""The campaign's fights. Only the open one is in the `Encounter`, so no other reaches a player."""

from collections.abc import Iterable, Iterator, Sequence

from depthdie.encounter import closed_fights, party, roster
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import Resumed
from depthdie.encounter.fields import words_for
from depthdie.encounter.log import OPEN
from depthdie.encounter.model import Encounter, Fighter, SavedFight, Table
from depthdie.encounter.names import chosen, found, replaced, who
from depthdie.encounter.numbering import numbered
from depthdie.encounter.pairing import for_new_fight, set_dice_aside, with_dice_back
from depthdie.encounter.report import turn_words
from depthdie.encounter.sheet import build
from depthdie.errors import Refusal
from depthdie.notation import counted, name_key, quoted

MAX_FIGHTS = 500
_LISTS_THEM = "`depthdie fights` lists them"


def rename(edit: Edit, name: str) -> None:
    table, name = edit.encounter.table, words_for("name")(name)
    if (other := found(table.fights, name)) and not other.is_open:
        raise _name_taken(other.name)
    fights = tuple(SavedFight(name) if one.is_open else one for one in table.fights)
    edit.encounter.table = table._replace(fights=fights)
    edit.log("fights", f"Renamed the fight {table.name} to {name}.")


def delete(edit: Edit, name: str) -> None:
    table = edit.encounter.table
    fight = chosen(table.fights, name, "fight", f"{_LISTS_THEM}.")
    if not found(table.fights, name):
        raise Refusal(f"{quoted(name)} is only a part of a name. Type all of {fight.name}.")
    if fight.is_open:
        raise Refusal(f"{fight.name} is open. Open another fight first.")
    edit.encounter.table = table._replace(fights=tuple(f for f in table.fights if f is not fight))
    edit.log("fights", f"Deleted the fight {fight.name}.")


def open_new(edit: Edit, name: str) -> None:
    """It has the rules of the one that was open, and the party with no squares."""
    table, name = edit.encounter.table, words_for("name")(name)
    if other := found(table.fights, name):
        raise _name_taken(other.name)
    if len(table.fights) >= MAX_FIGHTS:
        raise Refusal(f"A campaign has at most {MAX_FIGHTS} fights. Delete one first.")
    fresh = Table(table.unused_fight, rules=table.rules, limit=table.limit, pull=table.pull)
    count = len(_switch(edit, name, Encounter("", fresh, {})))
    words = f"It has {count} of the party, with no squares." if count else "It is empty."
    edit.clear_alerts(roster.log_roster(edit, OPEN, f"Opened a new fight, {name}. {words}"))


def open_saved(edit: Edit, name: str) -> None:
    encounter = edit.encounter
    fight = chosen(encounter.table.fights, name, "fight", f"{_LISTS_THEM}, and --new starts one.")
    if fight.is_open:
        return
    saved, alerts = closed_fights.read(edit, fight.state)
    joined = who(_switch(edit, fight.name, saved))
    count, round = counted(len(encounter.by_id), "creature"), encounter.table.round
    more = f" {turn_words(encounter)}" * encounter.running
    if joined:
        more += f" New to it, with no square: {joined}. `remove` takes one out of this fight alone."
    entry = roster.log_roster(edit, OPEN, f"Opened {fight.name}: round {round}, {count}.{more}")
    edit.clear_alerts(entry)
    for alert in reversed(alerts):
        edit.alert(alert.kind, int(alert.subject), alert.text, alert.fighter, cause=entry)


def _name_taken(name: str) -> Refusal:
    return Refusal(f"There is already a fight named {name}. Choose another name, or open that one.")


def _switch(edit: Edit, name: str, saved: Encounter) -> list[Fighter]:
    """Returns those of the party who are new to that fight."""
    encounter, was = edit.encounter, edit.encounter.copy()
    closed = SavedFight(was.table.name, closed_fights.write(edit))
    set_dice_aside(encounter, was.fighters)
    encounter.by_id.clear()
    encounter.table = saved.table._replace(
        turn=edit.new_turn_number(),  # So that an OK from the other fight passes no turn here.
        turn_before_hidden=None,
        freed=encounter.table.freed,
        removed=was.table.removed,
        spells=was.table.spells,
        fights=replaced(replaced(was.table.fights, closed), SavedFight(name)),
        last_fight=max(was.table.fight, was.table.last_fight),
    )
    staying = [_as_it_now_is(edit, was, saved, one) for one in saved.fighters]
    absent = (one for one in was.fighters if one.id not in saved.by_id)
    joining = [one for one in absent if one.of_party and one.id not in saved.table.left]
    roster.check_room(len(staying) + len(joining))
    everybody = [*staying, *map(party.with_no_square, joining)]
    everybody.sort(key=lambda one: not one.of_party)  # The party has the first claim.
    for one in _with_names_apart(edit, everybody):
        _resume(edit, one, was.by_id.get(one.id))
    _deal_dice(encounter, [one.id for one in everybody])
    return joining


def _as_it_now_is(edit: Edit, was: Encounter, saved: Encounter, there: Fighter) -> Fighter:
    latest = was.by_id.get(there.id) or (there.of_party and party.last_known(edit, there.id))
    return party.as_in(saved, there, latest) if latest else there


def _with_names_apart(edit: Edit, fighters: Sequence[Fighter]) -> Iterator[Fighter]:
    """One of the party may have been given a name that this fight has already."""
    every_name = {name_key(one.name) for one in fighters}
    taken: set[str] = set()
    for one in fighters:
        if name_key(one.name) in taken:
            [name] = numbered(every_name | taken, one.name, 1)
            edit.reminders.append(f"The party has a {one.name} now, so the other is {name}.")
            one = build({"name": name}, one)
        taken.add(name_key(one.name))
        yield one


def _resume(edit: Edit, fighter: Fighter, before: Fighter | None) -> None:
    """Only a fact may change the progress of one that stays in the encounter."""
    progress = fighter.progress._replace(take_backs=0)
    edit.encounter.put(fighter._replace(progress=before.progress if before else progress))
    if before:
        edit.record(Resumed(fighter.id, progress))


def _deal_dice(encounter: Encounter, ids: Iterable[int]) -> None:
    """The first to have had a die keeps it, and a name with none gets the one that it last had."""
    held: set[str] = set()
    for one in [encounter.by_id[id] for id in ids]:
        dice = tuple(for_new_fight(pairing) for pairing in one.dice if pairing.device not in held)
        held.update(pairing.device for pairing in dice)
        encounter.put(one._replace(dice=dice))
    freed = tuple(die for die in encounter.table.freed if die.device not in held)
    encounter.table = encounter.table._replace(freed=freed)
    for one in encounter.fighters:
        if not one.dice:
            encounter.put(with_dice_back(encounter, one))
