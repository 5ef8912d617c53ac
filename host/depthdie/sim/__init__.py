"""Simulated dice: the firmware's own files on MicroPython, over models of a board's hardware.

with Simulator(count=2, frozen=True) as sim:
    sim.dice[0].press("down", times=3)
    print(sim.dice[0].screen().braille())
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from depthdie.sim.buttons import Edge, bouncing
    from depthdie.sim.die import SimDie
    from depthdie.sim.options import Setup
    from depthdie.sim.screen import Screen
    from depthdie.sim.simulator import HardwareFault, Simulator

__all__ = ["Edge", "HardwareFault", "Screen", "Setup", "SimDie", "Simulator", "bouncing"]

# Loaded on first use: a die on CPython imports this package too, and must start quickly.
_MODULE_OF = {
    "Edge": "buttons",
    "bouncing": "buttons",
    "SimDie": "die",
    "Setup": "options",
    "Screen": "screen",
    "HardwareFault": "simulator",
    "Simulator": "simulator",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
