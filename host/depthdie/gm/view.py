"""All that the GM's page shows, with the command behind each button."""

import json
from functools import lru_cache

from depthdie import files
from depthdie.api.base import Data
from depthdie.desk.snapshot import worth_telling
from depthdie.encounter import groups, report
from depthdie.encounter.log import DONE, NEXT
from depthdie.encounter.model import Encounter
from depthdie.gm import alert_list, creatures, tabs
from depthdie.gm.commands import button, command
from depthdie.gm.live_desk import State
from depthdie.gm.pictures import picture
from depthdie.gm.words import on_the_page
from depthdie.views.svg.board import Layout


@lru_cache(maxsize=4)
def view_json(state: State, layout: Layout, selected: int, has_simulated_dice: bool) -> bytes:
    scene, encounter = state.scene, state.scene.encounter
    piece = scene.by_id.get(selected or encounter.table.active or 0)
    examples = (button(name.title(), "example", name) for name in files.example_names())
    view = {
        **_turn(state),
        "fight": encounter.table.fight,
        "picture": picture(scene, layout, piece and piece.id),
        "rows": creatures.rows(state, piece),
        "card": piece and creatures.card(state, piece),
        "casters": creatures.options(scene, "nobody"),
        "fields": creatures.FORM,
        "alerts": alert_list.alerts(state),
        "examples": [] if encounter.by_id else list(examples),
        "has_two_sides": _has_two_sides(encounter),
        "news": _news(state),
        "next_step": _next_step(encounter),
        "has_simulated_dice": has_simulated_dice,
        **tabs.areas(state),
        **tabs.campaign(encounter),
        **tabs.dice(state, piece),
        **tabs.players(state),
        "log": tabs.log(state),
    }
    return json.dumps(view).encode()


def _turn(state: State) -> Data:
    encounter = state.scene.encounter
    table, active, following = encounter.table, encounter.active, encounter.up_next
    words = f"{active.name}'s turn.{report.dying_words(encounter)}" if active else ""
    words += f" Next: {following.name}." if following and following is not active else ""
    last_end = next((one for one in reversed(state.log) if one.kind == NEXT), None)
    return {
        "title": table.name,
        "round": f"Round {table.round}",
        "turn_words": words,
        "turn": table.turn,
        "passed_by_player": bool(last_end and last_end.by_player and last_end.status == DONE),
        "active": table.active,
        "is_running": encounter.running,
        "needs_roll": bool(report.order_warnings(encounter, encounter.fighters))
        or not encounter.running,
        "next_looks": "main" * encounter.running,
        "has_group": len(groups.acting(encounter)) > 1,
        "roll": command("init", roll=True),
        "undo": command("undo", own=True),
        "redo": command("redo"),
    }


def _news(state: State) -> str:
    """What a player has just done. The GM's own commands have their answers."""
    last = next(filter(worth_telling, reversed(state.log)), None)
    return on_the_page(last.text) if last and last.by_player else ""


def _has_two_sides(encounter: Encounter) -> bool:
    return len({one.team for one in encounter.fighters if not one.creature.terrain}) > 1


def _next_step(encounter: Encounter) -> str:
    """For a GM who is new, until the first turn."""
    if encounter.running or not encounter.by_id:
        return ""
    if not _has_two_sides(encounter):
        return "Next: add the other side in Prepare. Paste a stat block, or choose a file."
    return "Next: drag creatures onto the map, type any initiative in the list, and roll the rest."
