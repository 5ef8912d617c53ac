"""Putting the creatures of a file into the fight, beside those that are there or in their place."""

from collections.abc import Mapping, Sequence

from depthdie.encounter import game, health, roster, ties, turns
from depthdie.encounter.edit import Edit
from depthdie.encounter.facts import Dismissed
from depthdie.encounter.fields import Sheet
from depthdie.encounter.log import FREED, LOAD
from depthdie.encounter.model import Encounter, Fighter, name_key
from depthdie.encounter.pairing import for_new_fight
from depthdie.encounter.report import freed_dice
from depthdie.encounter.sheet import build
from depthdie.encounter.teams import members, teams_of
from depthdie.errors import Refusal
from depthdie.notation import counted, listed


def load(
    edit: Edit,
    fighters: Sequence[Fighter],
    source: str,
    adding: bool = False,
    keep: Sequence[str] = (),
    rules: game.Choices | None = None,
    sheets: Mapping[str, Sheet] | None = None,
) -> None:
    """`fighters` come from `sheet.build`. Unless adding, they start the fight anew at round 1.

    That has the floor and the surface of `rules`, or none. The teams to `keep` stay as they are,
    and take only their places from their namesakes in the file. `sheets` has ties, by name.
    """
    encounter = edit.encounter
    had_dice = [one for one in encounter.fighters if one.dice]
    kept = {} if adding else _kept(encounter, keep, fighters)
    newcomers = [one for one in fighters if not _has_namesake(one, kept, source)]
    if not adding:
        _start_fight(edit, {one.id for one in kept.values()}, rules or {})
    health_words = health.follow_rules(edit)
    for one in fighters:
        if namesake := kept.get(name_key(one.name)):
            encounter.put(_in_place_of(one, encounter.by_id[namesake.id]))
    roster.check_room(len(encounter.by_id) + len(newcomers))
    added = roster.put_new(edit, newcomers)
    ids = {name_key(one.name): new.id for one, new in zip(newcomers, added, strict=True)}
    ties.apply(edit, sheets or {}, ids, kept)
    words = f"{'Added' if adding else 'Loaded'} {counted(len(added), 'creature')} from {source}"
    teams = list(teams_of(kept.values()).values())
    words += f", and kept {len(kept)} of {listed(teams)}." if kept else "."
    words += f" The rules are {game.rules_words(encounter.table)}{health_words}" * (not adding)
    had = {pairing.device for one in had_dice for pairing in one.dice}
    words += roster.dice_back_words([f for f in added if f.dice and f.dice[0].device not in had])
    entry = roster.log_roster(edit, LOAD, words + roster.freed_words(encounter, had_dice))
    if not adding:
        edit.clear_alerts(entry)
    if freed := freed_dice(encounter, had_dice):
        edit.alert(FREED, entry, f"The load freed {freed}.")


def _kept(encounter: Encounter, teams: Sequence[str], new: Sequence[Fighter]) -> dict[str, Fighter]:
    """By name. Where other fights share the party, it stays unless the file has another."""
    kept = [one for team in teams for one in members(encounter, team)]
    party = [one for one in encounter.fighters if one.of_party and encounter.table.fights[1:]]
    in_file = {name_key(one.name) for one in new if one.of_party}
    if not in_file or any(name_key(one.name) in in_file for one in party):
        kept += party
    return {name_key(one.name): one for one in kept}


def _has_namesake(fighter: Fighter, kept: Mapping[str, Fighter], source: str) -> bool:
    namesake = kept.get(name_key(fighter.name))
    if namesake and name_key(namesake.team) != name_key(fighter.team):
        raise Refusal(
            f"{namesake.name} of {namesake.team} is kept, and {source} has that name in "
            f"{fighter.team}. Give it the same team there, or another name."
        )
    return namesake is not None


def _in_place_of(in_file: Fighter, kept: Fighter) -> Fighter:
    """What its die did at another depth belongs to the last fight."""
    there, own = in_file.creature, kept.creature
    if there.placed and there.body:
        kept = build({"body": there.body, "torn": True}, kept)
    elif there.placed and (own.placed or not own.body):
        kept = build({"at": there.at}, kept)
    elif there.depth:
        kept = build({"depth": there.depth}, kept)
    has_stayed = [z for _, _, z in kept.anchors] == [z for _, _, z in own.body or (own.at,)]
    return kept if has_stayed else kept._replace(dice=tuple(map(for_new_fight, kept.dice)))


def _start_fight(edit: Edit, kept: set[int], rules: game.Choices) -> None:
    encounter = edit.encounter
    roster.take_out(encounter, [one for one in encounter.fighters if one.id not in kept])
    for one in encounter.fighters:
        encounter.put(one._replace(init=None))
        edit.record(Dismissed(one.id, this_turn=True))
    table = game.under(
        encounter.table._replace(floor=None, surface=None, ground=0, areas=()), rules
    )
    encounter.table = table._replace(fight=table.unused_fight, round=1, active=None, rank=None)
    turns.end_turn(edit)
