"""The air between boards with radios, and the one clock that they share.

Each board runs ahead on its own until it uses its radio, and then waits. The waiting board with the
earliest time is answered first, so no board can miss a frame that a slower board has yet to send.
"""

import random
from collections import deque
from typing import NamedTuple

from depthdie.sim.antenna import Antenna, Arrival, RadioRequest
from depthdie.sim.circuit import Circuit
from depthdie.sim.guest import ipc
from depthdie.sim.guest.radio import EVERYONE

# At 1 Mbit/s. With the boards' own delay, a round trip takes the 5 to 15 ms that users report.
_AIR_US, _AIR_US_PER_BYTE = 500, 8
_DELAY_US, _DELAY_US_PER_BYTE = 1700, 13
_UNHEARD_US = 26_000  # The time spent on retries when a frame's addressee is absent.
_MAX_ARRIVALS = 500  # For a board that has stopped reading. Its own buffer holds fewer.
_ADVANCE_ON_INPUT_US = 1_000_000


class RadioFrame(NamedTuple):
    at_ms: float
    channel: int
    sender: bytes
    data: bytes


class Air:
    """All the boards together. `Pacer` runs it through the same methods as one `Circuit`."""

    def __init__(self, frozen: bool, seed: str) -> None:
        self.circuits: list[Circuit] = []
        self.now_us = 0
        self.work_in_us = 0  # A bridge is never idle.
        self.loss = 0.0  # The share of frames that each board misses.
        self.torn = 0.001  # The share of frames that a board reads while they are half stored.
        self.frames: deque[RadioFrame] = deque(maxlen=10_000)
        # Dice hear a host only when they poll, so a frozen clock has to move for them to answer.
        self.advances_on_input = frozen
        self._chance = random.Random(seed)
        self._free_us = self._last_arrival_us = 0

    @property
    def busy(self) -> bool:
        return any(circuit.busy for circuit in self.circuits)

    @property
    def boots(self) -> int:
        return sum(circuit.boots for circuit in self.circuits)

    @property
    def crash(self) -> str:
        return "".join(circuit.crash for circuit in self.circuits)

    @property
    def has_unsent_output(self) -> bool:
        return any(circuit.has_unsent_output for circuit in self.circuits)

    def input_descriptors(self) -> list[int]:
        return [end for circuit in self.circuits for end in circuit.input_descriptors()]

    def poll_port(self) -> int | None:
        goals = []
        for circuit in self.circuits:
            before = circuit.cable.inbound
            if circuit.poll_port() is not None:
                goals.append(self.now_us)
            if self.advances_on_input and circuit.cable.inbound != before and not circuit.at_repl:
                goals.append(circuit.now_us + _ADVANCE_ON_INPUT_US)
        return max(goals, default=None)

    def start_run(self, goal_us: int) -> None:
        self.now_us = max(self.now_us, goal_us)
        for circuit in self.circuits:
            circuit.start_run(self.now_us)

    def continue_run(self, timeout_s: float) -> bool:
        if not all(circuit.continue_run(timeout_s) for circuit in self.circuits):
            return False
        due = {circuit: _due_us(circuit) for circuit in self.circuits}
        while waiting := [circuit for circuit in due if circuit.antenna.request]:
            first = min(waiting, key=due.__getitem__)
            if due[first] > self.now_us:
                break
            at_us = due.pop(first)
            grant = self._serve(first.antenna, at_us)
            due = {circuit: _due_us(circuit) for circuit in due}
            # Input comes with each grant, so a board that has more to take must keep asking.
            quiet_us = at_us if first.cable.inbound else min(due.values(), default=at_us)
            first.resume(grant | {"known_us": max(at_us, quiet_us) + _AIR_US + _DELAY_US})
            if not first.continue_run(timeout_s):
                return False
            due[first] = _due_us(first)
        return True

    def stop(self) -> None:
        for circuit in self.circuits:
            circuit.stop()

    def jam(self, ms: float) -> None:
        """Keeps the channel busy for that long, as another network would."""
        self._free_us = max(self._free_us, self.now_us + round(1000 * ms))

    def replay(self, frame: RadioFrame) -> None:
        """Sends a frame from a radio that belongs to none of the boards."""
        outsider = Antenna(frame.sender, frame.channel)
        self._send(outsider, self.now_us, EVERYONE, frame.data)

    def _serve(self, antenna: Antenna, at_us: int) -> dict[str, object]:
        assert antenna.request
        kind, _, payload = antenna.request
        if kind == ipc.TUNE:
            antenna.channel = payload[0]
        elif kind == ipc.SEND:
            was_heard = self._send(antenna, at_us, payload[:6], payload[6:])
            return {"sent": (self._free_us, was_heard)}
        return {}

    def _send(self, sender: Antenna, at_us: int, to: bytes, data: bytes) -> bool:
        """Sends once the channel is free, so nothing collides. Returns whether a board heard it."""
        self._free_us = max(at_us, self._free_us) + _AIR_US + _AIR_US_PER_BYTE * len(data)
        arrival_us = self._free_us + _DELAY_US + _DELAY_US_PER_BYTE * len(data)
        self._last_arrival_us = max(arrival_us, self._last_arrival_us)
        self.frames.append(RadioFrame(at_us / 1000, sender.channel, sender.address, data))
        was_heard = False
        for antenna in (circuit.antenna for circuit in self.circuits):
            if antenna.channel != sender.channel or antenna is sender:
                continue
            in_reach = sender.in_range and antenna.in_range and to in (EVERYONE, antenna.address)
            if not in_reach or self._chance.random() < self.loss:
                continue
            was_heard = True
            if len(antenna.arrivals) < _MAX_ARRIVALS:
                signal = min(sender.signal, antenna.signal)
                is_torn = self._chance.random() < self.torn
                antenna.arrivals.append(
                    Arrival(
                        self._last_arrival_us, sender.address.hex(), signal, is_torn, data.hex()
                    )
                )
        if to != EVERYONE and not was_heard:
            self._free_us += _UNHEARD_US
        return was_heard


def _due_us(circuit: Circuit) -> int:
    """The earliest time at which the board can next send."""
    request: RadioRequest | None = circuit.antenna.request
    if not request:
        return circuit.now_us
    if request.kind == ipc.LISTEN and circuit.antenna.arrivals:
        return max(circuit.now_us, min(request.at_us, circuit.antenna.arrivals[0].at_us))
    return request.at_us
