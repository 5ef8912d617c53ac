"""The demo's simulated dice: their pixels, and their buttons."""

import base64
import io
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from depthdie.api.base import Data
from depthdie.encounter.model import Encounter
from depthdie.gm.commands import button

if TYPE_CHECKING:
    from depthdie.sim import Screen, SimDie

_BUTTONS = {"up": "▲", "down": "▼", "ok": "OK", "hold-ok": "Menu"}


def shown(dice: "Sequence[SimDie]", encounter: Encounter) -> Data:
    def whose(die: "SimDie") -> str:
        held = encounter.holder_of(die.id or "")
        return held[0].label(held[1].segment) if held else "Spare"

    return {
        "simulated": [
            {
                "key": number,
                "name": whose(die),
                "image": _image(die.screen()),
                "buttons": [
                    button(label, "press", number, name) for name, label in _BUTTONS.items()
                ],
            }
            for number, die in enumerate(dice)
        ]
    }


@lru_cache(maxsize=16)
def _image(screen: "Screen") -> str:
    png = io.BytesIO()
    screen.save_png(png)
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
