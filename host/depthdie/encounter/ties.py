"""What an encounter file says beside a creature's own fields: its carrier, conditions and areas."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from depthdie.encounter import areas, blasts, carrying, conditions, lasting, riders, timers
from depthdie.encounter.areas import AreaNow
from depthdie.encounter.blasts import Shape
from depthdie.encounter.edit import Edit
from depthdie.encounter.effect_text import Effect, effects_text
from depthdie.encounter.effects import Spell, Timer
from depthdie.encounter.fields import Sheet, words_for
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.names import found
from depthdie.errors import Refusal
from depthdie.notation import depth_name, name_key
from shared_rules import RuleError
from shared_rules.areas import DepthBlast


def apply(edit: Edit, sheets: Mapping[str, Sheet], new: Mapping[str, int]) -> None:
    """All go by the file's names. What can't be applied is left out, with a remark."""
    encounter = edit.encounter

    def named(name: str) -> Fighter:
        return encounter.by_id.get(new.get(name_key(name), 0)) or encounter.named(name)

    def timer(options: Mapping[str, Any]) -> Timer | None:
        of = named(options["of"]) if "of" in options else None
        return timers.started(encounter, options.get("rounds"), of, "end" in options)

    for name, sheet in sheets.items():
        if "carried_by" in sheet:
            with _remarking(edit, f"who carries {name}"):
                carrier = named(sheet["carried_by"])
                carrying.check_can_carry(encounter, carrier, named(name))
                encounter.put(named(name)._replace(carrier=carrier.id))
        for text, options in sheet.get("conditions", ()):
            with _remarking(edit, f"a condition of {name}"):
                secret = "secret" in options
                encounter.put(conditions.marked(named(name), text, secret, timer(options)))
    riders.keep_together(encounter)
    for name, sheet in sheets.items():
        for text, options in sheet.get("areas", ()):
            with _remarking(edit, f"an area of {name}"):
                # Each of a count has one of its own, with its number.
                text = words_for("name")(text + name.removeprefix(sheet["name"]))
                if found(encounter.table.areas, text):
                    raise Refusal(f"There is already one named {text}.")
                place = {} if options.keys() & {"at", "depth"} else {"at": named(name).name}
                shape = Shape(**_only(Shape._fields, {**options, **place}))
                lasting.put(edit, text, shape, timer(options), "secret" in options)
                lasting.remember(encounter, Spell(text, **_only(Spell._fields, options)))


def _only(keys: Sequence[str], options: Mapping[str, Any]) -> dict[str, Any]:
    return {key: options[key] for key in keys if key in options}


@contextmanager
def _remarking(edit: Edit, what: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, RuleError) as refusal:
        edit.remarks.append(f"Ignored {what}: {refusal}")


def typed_ties(encounter: Encounter, fighters: Sequence[Fighter]) -> list[dict[str, str]]:
    """The fields for each of them. They name nobody else, since the file would not have that one.

    An area goes with its source. If the file has everybody, any other goes with the first.
    """
    names = {one.id: one.name for one in fighters}
    first = fighters[0].id if fighters and len(fighters) == len(encounter.by_id) else None
    owned = [(area.source or first, area) for area in areas.areas_now(encounter)]
    typed = []
    for one in fighters:
        marks = (Effect(c.name, _lasts(c.timer, c.secret, names)) for c in one.conditions)
        own = (_area_effect(encounter, area, names) for owner, area in owned if owner == one.id)
        fields = {
            "carried_by": names.get(one.carrier or 0, ""),
            "conditions": effects_text(marks),
            "areas": effects_text(own),
        }
        typed.append({field: text for field, text in fields.items() if text})
    return typed


def _lasts(timer: Timer | None, secret: bool, names: Mapping[int, str]) -> dict[str, Any]:
    of, at_end = timer and names.get(timer.of or 0), timer and timer.at_end
    options = {"rounds": timers.rounds_left(timer), "of": of, "end": at_end, "secret": secret}
    return {key: value for key, value in options.items() if value}


def _area_effect(encounter: Encounter, area: AreaNow, names: Mapping[int, str]) -> Effect:
    shape = area.shape
    options: dict[str, Any] = {"shape": shape.shape, "feet": area.feet}
    if area.source:
        pass
    elif isinstance(shape, DepthBlast):
        options["depth"] = depth_name(shape.half_depth / 2)
    else:
        (x, y, z), (dx, dy, dz) = shape.origin, shape.aim
        options["at"] = blasts.point_words(encounter, shape.origin)
        if any(shape.aim):
            options["toward"] = blasts.point_words(encounter, (x + dx, y + dy, z + dz))
    if shape.across_feet:
        options["width" if shape.shape == "line" else "height"] = shape.across_feet
    return Effect(area.name, options | _lasts(area.stored.timer, area.stored.secret, names))
