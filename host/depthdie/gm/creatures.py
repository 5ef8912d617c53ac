"""A creature's row in the order, the card of the selected one, and the form that edits it."""

import re

from depthdie.api.base import Data
from depthdie.encounter import falls, report, riders, strikes
from depthdie.encounter.fields import FIELDS, SWITCH
from depthdie.encounter.hit_points import hp_in_short, hp_words
from depthdie.encounter.model import Fighter
from depthdie.encounter.sheet import list_text, typed_fields
from depthdie.gm.commands import button, command
from depthdie.gm.live_desk import State
from depthdie.gm.words import flank_names, styled
from depthdie.notation import depth_name, roll_call, stem_and_number
from depthdie.search.distance import distance
from depthdie.views.scene import Overlay, Piece, Scene
from depthdie.views.states import die_state, states_of
from depthdie.views.svg.bodies import squares_across
from shared_rules.threat import threatens

_HP_LETTERS = 7
_LABELS = {
    "at": "Cube",
    "init": "Initiative",
    "init_bonus": "Initiative bonus",
    "hp": "Hit points",
    "max_hp": "Maximum hp",
    "temp_hp": "Temporary hp",
    "ac": "AC",
}
_HINTS = {
    "team": "foes",
    "size": "medium",
    "con": "10",
    "at": "C4-3",
    "body": "D5,E5,F5-1",
    "span": "1x1x3",
    "weapons": "head",
}
_FIRST = ("name", "team", "size", "hp", "max_hp", "temp_hp", "ac", "con", "speed", "reach")
_EDITED = [
    FIELDS[name]
    for name in dict.fromkeys((*_FIRST, *FIELDS))
    if name == "name" or FIELDS[name].value is not None
]
FORM = [
    {
        "key": field.name,
        "label": _LABELS.get(field.name, field.name.title()),
        "help": field.help.replace("`init --roll`", "a roll"),
        "hint": _HINTS.get(field.name, ""),
        "choices": field.name in ("team", "size") and f"{field.name}-choices",
        "type": "checkbox" if field.value == SWITCH else "text",
        "usual": field.value == SWITCH and field.usual,
        "if_empty": "none" if field.may_be_none else "0" if field.usual == 0 else "",
    }
    for field in sorted(_EDITED, key=lambda field: field.value == SWITCH)
    if field.name != "notes"
]


def rows(state: State, selected: Piece | None) -> list[Data]:
    """Those that are out of the fight come last, whoever's turn it is."""
    scene, dice = state.scene, {die.id: die for die in state.report.dice}
    overlay = Overlay(blast=scene.blast)
    caught, listed = scene.caught(scene.blast), []
    for piece in sorted(scene.in_turn_order, key=lambda one: one.fighter.is_out):
        fighter, creature = piece.fighter, piece.creature
        states = states_of(scene, piece, overlay, piece.id in caught)
        die = die_state(fighter, dice if state.report.ready else None)
        (stem, ending), hp = _cut_and_kept(fighter.name), _hp(fighter)
        looks = {
            "active": fighter.id == scene.encounter.table.active,
            "selected": piece is selected,
            "out": fighter.is_out,
            "off": creature.off_table,
            "hurt": fighter.hp is not None and 2 * fighter.hp <= (fighter.max_hp or 0),
            "near": bool(selected and threatens(selected.creature, creature)),
        }
        listed.append(
            {
                "key": piece.id,
                "name": fighter.name,
                "stem": stem,
                "ending": ending,
                "tag": piece.tag,
                "colour": piece.colour,
                "looks": " ".join(look for look, applies in looks.items() if applies),
                "init": "" if fighter.init is None else f"{fighter.init:g}",
                "hp": hp,
                "hp_hint": hp or "set hp" * (not creature.terrain),
                "depth": depth_name(creature.depth),
                "distance": _distance(selected, piece),
                "states": [
                    {"key": n, "words": one.words, "colour": one.colour}
                    for n, one in enumerate(states)
                ],
                "all_states": ", ".join(one.words for one in states),
                "die": f"die {die.words.removeprefix('ok ')}" if die else "",
                "die_colour": die and die.colour,
                "at": creature.at if creature.placed else None,
                "span": squares_across(creature),
            }
        )
    return listed


def _cut_and_kept(name: str) -> tuple[str, str]:
    """The part that may be cut, and its last word or its number, which tells it from others."""
    found = re.search(r"(?<=.) \S{1,10} ?\d*$", name)
    return (name[: found.start()], found[0]) if found and name.isascii() else stem_and_number(name)


def _hp(fighter: Fighter) -> str:
    """With its maximum, if there is room."""
    now = "" if fighter.hp is None else hp_in_short(fighter)
    both = f"{now}/{fighter.max_hp}"
    return both if now and fighter.max_hp and len(both) <= _HP_LETTERS else now


def _distance(selected: Piece | None, piece: Piece) -> str:
    """With no square, it is the gap in depth."""
    if not selected or selected is piece or piece.creature.terrain:
        return ""
    is_rough, feet = distance(selected.creature, piece.creature)
    return f"{'↕' * is_rough}{feet} ft"


def card(state: State, piece: Piece) -> Data:
    scene, fighter, creature = state.scene, piece.fighter, piece.creature
    facts = [f"{creature.size.title()}, of {fighter.team}", report.position_and_height(creature)]
    facts += [f"speed {fighter.speed} ft"] * (fighter.speed is not None)
    facts += [f"reach {creature.reach_feet} ft"]
    facts += [f"Con {fighter.con}"] * (fighter.feels_the_pull and fighter.con is not None)
    segments = [{"key": n, "name": f"Segment {n}"} for n in range(1, len(fighter.anchors) + 1)]
    return {
        "key": piece.id,
        "name": fighter.name,
        "colour": piece.colour,
        "facts": " · ".join(facts),
        "ac": "" if fighter.ac is None else f"AC {fighter.ac}",
        "hp": "" if fighter.hp is None else hp_words(fighter),
        "notes": fighter.notes,
        "lines": [
            {"key": n, "words": words, "looks": style}
            for n, (words, style) in enumerate(_lines(scene, piece))
        ],
        "conditions": [
            button(f"{words} ✕", "unmark", fighter, one.name)
            for one, words in zip(fighter.conditions, report.condition_words(fighter), strict=True)
        ],
        "usual": [{"key": word} for word in sorted(fighter.book.conditions.split())],
        "others": [one for one in options(scene, "whom?") if one["key"] != piece.id],
        "turns": options(scene, "the active creature"),
        "segments": [{"key": 0, "name": "Whole body"}, *segments] if creature.body else [],
        "buttons": _buttons(scene, fighter),
        "values": _values(fighter),
        "remove": command("remove", fighter),
    }


def options(scene: Scene, none: str) -> list[Data]:
    """For a choice of a creature."""
    named = ({"key": one.id, "name": one.name} for one in scene.encounter.fighters)
    return [{"key": "", "name": none}, *named]


def _lines(scene: Scene, piece: Piece) -> list[tuple[str, str]]:
    encounter, own = scene.encounter, piece.creature
    mover = riders.leader_of(encounter, piece.fighter)
    victims, flankers = map(roll_call, flank_names(own, scene.flanks_of(own)))
    return [
        *styled([f"Moved{strikes.travel_words(encounter, mover, 2)}"] * bool(mover.progress.path)),
        *styled([victims and f"It flanks {victims}."], "good"),
        *styled([flankers and f"It is flanked by {flankers}."], "danger"),
    ]


def _buttons(scene: Scene, fighter: Fighter) -> list[Data]:
    encounter, is_down = scene.encounter, fighter.set_down
    buttons = [
        button("Reveal" if fighter.hidden else "Hide", "set", fighter, hidden=not fighter.hidden),
        button("Mark up" if is_down else "Mark down", "set", fighter, down=not is_down),
    ]
    if falls.cubes_to_fall(encounter, fighter):
        buttons.append(button("Fall", "fall", fighter))
    if fighter.carrier or riders.carried(encounter, fighter):
        buttons.append(button("Let go", "drop", fighter))
    if not fighter.creature.terrain:
        buttons += [
            button("Float", "float", fighter),
            button("Pair a die", "waitForOk", [{"key": fighter.id, "name": fighter.name}]),
            button("Seat", "seat", fighter),
        ]
    return buttons


def _values(fighter: Fighter) -> dict[str, str | bool]:
    """As they are typed in the form."""
    typed = typed_fields(fighter) | {"max_hp": fighter.max_hp or ""}
    values: dict[str, str | bool] = {}
    for field in _EDITED:
        value = typed.get(field.name, "")
        if field.value == SWITCH:
            values[field.name] = bool(field.of(fighter))
        elif isinstance(value, list):
            values[field.name] = list_text(field.name, value)
        else:
            values[field.name] = str(value)
    return values
