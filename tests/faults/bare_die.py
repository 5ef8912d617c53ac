"""The firmware's logic with no board under it, for runs too long for the simulator."""

import struct

from die.logic import Die
from die.storage import FORMAT, HEADER_LAYOUT
from die.unpack import read_save


class BareDie:
    """`work` does the loop's jobs in the loop's order. The flash is a string."""

    def __init__(self, die_id, chance):
        self.flash = None
        self.hello_fields = {}
        self._chance = chance
        self._boot(die_id)

    @property
    def id(self):
        return self.die.link.id

    @property
    def token(self):
        pairing = self.die.state.pairing
        return pairing and pairing.token

    def reboot(self):
        self._boot(self.id)

    def work(self):
        """Returns the bytes that it sends."""
        die, link = self.die, self.die.link
        if die.gauge.depth != self._depth_sent:
            self._depth_sent = die.gauge.depth
            link.send_depth()
        while die.scene.work:
            die.think()
        if die.state.unsaved and not die.gauge.moving:
            self.flash = struct.pack(HEADER_LAYOUT, FORMAT, 0) + die.state.snapshot()
            die.state.unsaved = False
        if link.owes_hello:
            link.say_hello(die.faults, self.hello_fields)
        sent = b"".join(link.outgoing)
        link.outgoing.clear()
        return sent

    def _boot(self, die_id):
        self.die = Die(die_id, self.flash and read_save(self.flash), self._chance.randrange)
        self._depth_sent = self.die.gauge.depth
