"""What the page's buttons do: each holds a call of the API, and sends it back when it is pressed.

A creature is given by its id, so a command means the same one whatever has happened since.
"""

from collections.abc import Callable, Iterable
from typing import Any

from depthdie import files
from depthdie.api import Answer
from depthdie.api.base import Data
from depthdie.encounter.model import Encounter, Fighter
from depthdie.errors import Refusal
from depthdie.gm import players
from depthdie.gm.drags import move_of
from depthdie.gm.live_desk import LiveDesk
from depthdie.gm.words import lines_of, on_the_page

# None of them takes a path. Files come and go only as uploads and downloads.
_VERBS = (
    "accept add areas blast both carry drop fall fights float heal hit init mark next open "
    "redo remove rules seat set shift undo unmark unpair"
)


def command(verb: str, /, *args: object, **options: object) -> Data:
    """For a button. A verb that is not in this file is one of the page's scripts."""
    return {"verb": verb, "args": _with_ids(args), "options": _with_ids(options)}


def button(label: str, verb: str, /, *args: object, **options: object) -> Data:
    return {"key": label, "label": label, "do": command(verb, *args, **options)}


def damage_targets(fighters: Iterable[Fighter]) -> list[Data]:
    return [{"key": one.id, "name": one.name} for one in fighters if one.hp is not None]


def foes_present(encounter: Encounter, are_the_party: bool = False) -> int:
    """The most that a mapless roll can catch."""
    return sum(one.creature.fights and one.of_party == are_the_party for one in encounter.fighters)


def run(desk: LiveDesk, verb: str, args: list[Any], options: dict[str, Any]) -> Data:
    encounter = desk.fight.store.read()
    args, options = _with_names(encounter, args), _with_names(encounter, options)
    if verb in _VERBS.split():
        answer = getattr(desk.fight, verb)(*args, **options)
    elif verb in _OWN:
        answer = _OWN[verb](desk, *args, **options)
    else:
        raise ValueError(verb)
    reply: Data = {"lines": lines_of(answer) or None}  # With none, the last answer stays.
    if verb in ("blast", "accept"):
        reply["caught"] = damage_targets(encounter.all_named(answer.data["caught"]))
    elif verb in ("next", "init", "open"):
        reply["select"] = desk.fight.store.read().table.active
    elif verb in ("seat", "tablet") and "url" in answer.data:
        title, warning = answer.data["name"] or "The screen", " ".join(answer.warnings)
        reply = {"code": players.code(title, answer.data["url"], on_the_page(warning))}
    return reply


def _drag(desk: LiveDesk, **drag: Any) -> Answer:
    return desk.fight.make(move_of(desk.fight.store.read(), drag))


def _dismiss(desk: LiveDesk, kind: str, subject: int | str) -> Answer:
    found = (one for one in desk.read().alerts if (one.kind, one.subject) == (kind, subject))
    for alert in found:
        desk.alerts.dismiss(alert, desk.fight)
    return Answer({}, [])


def _example(desk: LiveDesk, name: str) -> Answer:
    answer = desk.fight.load(files.EXAMPLE + name)
    answer.remarks.append("“Remove everybody”, in Prepare, clears the example and its party.")
    return answer


def _mapless(desk: LiveDesk, *area: Any, **question: Any) -> Answer:
    present = foes_present(desk.fight.store.read(), question.get("density") == "pcs") or None
    return desk.fight.mapless(*area, **{"present": present, **question})


def _pair(desk: LiveDesk, name: str, device: str, segment: int = 1) -> Answer:
    return desk.fight.pair(name, device=str(device), segment=segment)


def _phones(desk: LiveDesk, lan: bool) -> Answer:
    desk.players.let_phones_in(lan is True)
    who = "Phones on this network can" if lan is True else "Only this computer can"
    return Answer({}, [f"{who} open the players' links."])


def _tablet(desk: LiveDesk) -> Answer:
    return Answer(
        {"name": "Your own page", "url": desk.tablet_url}, [], ["Show this to no player."]
    )


_OWN: dict[str, Callable[..., Answer]] = {
    "drag": _drag,
    "dismiss": _dismiss,
    "example": _example,
    "mapless": _mapless,
    "pair": _pair,
    "phones": _phones,
    "tablet": _tablet,
}


def _with_ids(value: object) -> Any:
    if isinstance(value, Fighter):
        return {"id": value.id}
    if isinstance(value, dict):
        return {key: _with_ids(one) for key, one in value.items()}
    return list(map(_with_ids, value)) if isinstance(value, list | tuple) else value


def _with_names(encounter: Encounter, value: Any) -> Any:
    if isinstance(value, dict) and value.keys() == {"id"}:
        if value["id"] not in encounter.by_id:
            raise Refusal("That creature has just left the fight, so nothing was done.")
        return encounter.by_id[value["id"]].name
    if isinstance(value, dict):
        return {key: _with_names(encounter, one) for key, one in value.items()}
    return [_with_names(encounter, one) for one in value] if isinstance(value, list) else value
