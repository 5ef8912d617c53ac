"""The OLED module on a simulated board."""

import threading

from depthdie.boards import Panel
from depthdie.errors import Refusal
from depthdie.sim.controllers import CONTROLLERS
from depthdie.sim.guest import ipc
from depthdie.sim.options import PanelState, Setup
from depthdie.sim.screen import Screen


class FittedPanel:
    """Queues transfers until `show`, so that no frame is seen half drawn."""

    def __init__(self, panel: Panel, setup: Setup) -> None:
        name = setup.controller or panel.controller
        if name not in CONTROLLERS:
            raise Refusal(f"There is no controller {name!r}. Choose from {', '.join(CONTROLLERS)}.")
        self.is_wrong = name != panel.controller
        self.state: PanelState = setup.panel
        self.bus_bytes = 0
        self.faults: list[str] = []
        self._model = CONTROLLERS[name]
        self._size = (panel.width, panel.height)
        self._lock = threading.Lock()
        self._transfers: list[tuple[int, bytes]] = []
        self._power_ups = 0
        self.power_up()

    def power_up(self) -> None:
        self._power_ups += 1
        controller = self._model(*self._size, seed=self._power_ups)
        controller.faults = self.faults
        with self._lock:
            self._controller = controller

    def take(self, kind: int, payload: bytes) -> None:
        self.bus_bytes += len(payload)
        self._transfers.append((kind, payload))

    def show(self) -> None:
        with self._lock:
            for kind, payload in self._transfers:
                if kind == ipc.I2C:
                    self._controller.i2c_write(payload)
                elif kind == ipc.SPI_COMMANDS:
                    self._controller.commands(payload)
                elif kind == ipc.SPI_DATA:
                    self._controller.data(payload)
                else:
                    self._controller.reset()
            self._transfers.clear()

    def screen(self) -> Screen:
        with self._lock:
            return self._controller.screen()
