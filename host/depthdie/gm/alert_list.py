"""What waits for the GM, each with the button that deals with it."""

from depthdie.api.base import Data
from depthdie.desk import alerts as kinds
from depthdie.encounter.log import CAUGHT, OVERRULED, PROPOSED, Alert
from depthdie.gm.commands import button, command, damage_targets
from depthdie.gm.live_desk import State
from depthdie.gm.words import on_the_page

_URGENT = (kinds.PULL, kinds.OFF_TABLE, kinds.LOST, kinds.FALL)


def alerts(state: State) -> list[Data]:
    return [
        {
            "key": f"{alert.kind} {alert.subject} {alert.fighter}",
            "targets": _caught(state) if alert.kind == CAUGHT else None,
            "words": on_the_page(alert.text),
            "looks": "danger" * (alert.kind in _URGENT),
            "buttons": _buttons(state, alert),
            "dismiss": command("dismiss", alert.kind, alert.subject),
        }
        for alert in state.alerts
    ]


def _caught(state: State) -> list[Data]:
    return damage_targets(state.scene.encounter.by_id[id] for id in state.caught)


def _buttons(state: State, alert: Alert) -> list[Data]:
    fighter = state.scene.encounter.by_id.get(alert.fighter or 0)
    if alert.kind == PROPOSED:
        return [button("Place it", "accept", notice=alert.subject)]
    if alert.kind == CAUGHT:
        return [button("Damage", "damage", _caught(state))]
    if alert.kind == kinds.FALL:
        return [button("Fall", "fall")]
    if alert.kind == kinds.NO_NUMBER:
        return [button("Roll", "init", roll=True)]
    if fighter and alert.kind == OVERRULED:
        return [button("Both count", "both", fighter)]
    if fighter and alert.kind == kinds.LOST:
        who = {"key": fighter.id, "name": fighter.name, "segment": alert.segment}
        return [button("Pair another", "waitForOk", [who])]
    return []
