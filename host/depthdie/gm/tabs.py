"""What the tabs beside the picture show: areas, fights and rules, dice, players and the log."""

from collections.abc import Sequence

from depthdie.api.base import Data
from depthdie.desk.snapshot import worth_telling
from depthdie.encounter import game, seats
from depthdie.encounter.area_words import area_line
from depthdie.encounter.books import BOOKS
from depthdie.encounter.effects import Spell
from depthdie.encounter.log import DONE
from depthdie.encounter.model import PARTY, Encounter
from depthdie.encounter.names import found
from depthdie.encounter.teams import teams_of
from depthdie.gm.aim import to_the_middle
from depthdie.gm.commands import button, command, damage_targets, foes_present
from depthdie.gm.live_desk import State
from depthdie.gm.words import on_the_page
from depthdie.link.faults import fault_words
from depthdie.link.port_lock import DieStatus
from depthdie.notation import depth_name, name_key, stem_and_number
from depthdie.views.scene import Piece
from shared_rules.areas import Area, DepthBlast
from shared_rules.creature import SIZES


def areas(state: State) -> Data:
    encounter = state.scene.encounter
    table, listed = encounter.table, []
    for area, _, colour, _, inside in state.scene.patches:
        buttons = [button("End", "areas", remove=area.name)]
        if not area.source and (spell := found(table.spells, area.name)):
            buttons.insert(0, button("Move", "aim", _form(spell), _handles(area.shape)))
        if targets := damage_targets(inside.values()):
            buttons.insert(0, button("Damage", "damage", targets))
        words = area_line(encounter, area, list(inside.values()))
        listed.append({"key": area.name, "words": words, "colour": colour, "buttons": buttons})
    return {
        "areas": listed,
        "clear_blast": table.blast and command("blast", clear=True),
        "spells": [
            button(one.name, "aim", _form(one)) | {"forget": command("areas", forget=one.name)}
            for one in sorted(table.spells, key=lambda one: name_key(one.name))
            if not _is_a_second_casting(one, table.spells)
        ],
    }


def _is_a_second_casting(spell: Spell, spells: Sequence[Spell]) -> bool:
    """Such as Fog 2, which needs no button beside Fog."""
    stem, number = stem_and_number(spell.name)
    return bool(number) and spell._replace(name=stem.strip()) in spells


def _form(spell: Spell) -> Data:
    """As the form that aims an area has it."""
    name, shape, feet, tall, wide, rounds, once, secret = spell
    sizes = {"feet": feet, "tall": tall, "wide": wide, "rounds": rounds}
    return {"name": name, "shape": shape, "lasts": not once, "secret": secret, **sizes}


def _handles(shape: Area | DepthBlast) -> Data:
    """The point to drag it by, and for one with a direction where it starts."""
    if isinstance(shape, DepthBlast):
        return {"point": (2, 2, shape.half_depth)}
    ahead = shape.aim if any(shape.aim) else (to_the_middle(shape.shape, shape.feet),) * 3
    point = [at + by for at, by in zip(shape.origin, ahead, strict=True)]
    return {"point": point, "start": shape.origin if any(shape.aim) else None}


def campaign(encounter: Encounter) -> Data:
    table = encounter.table
    numbers = {key: getattr(table, key) for key in ("limit", *game.BOUNDS)}
    teams = dict.fromkeys((PARTY, "foes", *teams_of(encounter.fighters).values()))
    return {
        "fights": [
            {
                "key": one.name,
                "open": command("open", one.name),
                "delete": command("fights", delete=one.name),
            }
            for one in table.fights
            if not one.is_open
        ],
        "teams": [{"key": team, "name": team} for team in teams],
        "sizes": [{"key": size, "name": size} for size in SIZES],
        "foes": foes_present(encounter) or "any",
        "remove_all": command("remove", *encounter.fighters),
        "games": [{"key": name, "name": book.title} for name, book in BOOKS.items()],
        "game": table.rules,
        "pull": table.pull,
        **{key: "" if number is None else str(number) for key, number in numbers.items()},
        "turn_buttons": [
            button("New round", "next", round=True),
            button("Roll for each alone", "init", roll=True, each=True),
            button("Clear the order", "init", clear=True),
        ],
    }


def dice(state: State, selected: Piece | None) -> Data:
    encounter = state.scene.encounter
    lacking = [one for one in encounter.fighters if one.of_party and not one.dice]
    party = [{"key": one.id, "name": one.name} for one in lacking if not one.creature.terrain]
    return {
        "dice": [_die(encounter, die, selected) for die in state.report.dice],
        "pair_party": party and command("waitForOk", party),
    }


def _die(encounter: Encounter, die: DieStatus, selected: Piece | None) -> Data:
    held = encounter.holder_of(die.id)
    facts = [die.id, f"at {depth_name(die.depth)}", die.link if die.online else die.absence]
    facts += [f"{die.battery}%"] * (die.battery is not None) + list(map(fault_words, die.faults))
    buttons = [button("Unpair", "unpair", held[0], segment=held[1].segment)] if held else []
    if selected and not held:
        buttons = [button(f"Give to {selected.fighter.name}", "pair", selected.fighter, die.id)]
    return {
        "key": die.id,
        "name": held[0].label(held[1].segment) if held else "Spare",
        "facts": " · ".join(facts),
        "is_spare": not held,
        "oks": die.oks,
        "buttons": buttons,
    }


def players(state: State) -> Data:
    lan, seated = state.players.lan, seats.seated(state.scene.encounter, state.players.team)
    links = [("The screen", (), {"screen": True}), *((one.name, (one,), {}) for one in seated)]
    return {
        "is_on_lan": lan,
        "phones": command("phones", not lan),
        "tablet": state.tablet_url and command("tablet"),
        "revoke_all": command("seat", all=True, revoke=True),
        "links": [
            {
                "key": f"{bool(args)} {name}",
                "name": name,
                "show": command("seat", *args, **options),
                "revoke": command("seat", *args, **options, revoke=True),
            }
            for name, args, options in links
        ],
    }


def log(state: State) -> list[Data]:
    return [
        {
            "key": entry.id,
            "when": f"#{entry.id} {entry.clock}",
            "words": on_the_page(entry.text),
            "looks": "undone" * (not entry.in_force),
            "undo": entry.status == DONE and command("undoLine", entry.id),
        }
        for entry in reversed(state.log)
        if worth_telling(entry)
    ]
