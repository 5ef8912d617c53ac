"""The real hub and one simulated die, taking turns, so that hours of play need no waiting."""

from depthdie.encounter import pairing, roster
from depthdie.encounter.fields import read_sheet
from depthdie.encounter.store import Store
from depthdie.link.hub import Hub


class Lockstep:
    def __init__(self, path, terminal, name):
        self.store = Store(path)
        self.store.db.execute("PRAGMA synchronous = OFF")
        self._terminal = terminal
        self._now = 0.0
        self.hub = Hub(self.store, lambda _, data: terminal.write(data))
        self.hub.attach("port")
        self.change(roster.add, read_sheet({"name": name, "con": "12"}))
        self.change(pairing.pair, name, terminal.die.id)

    def close(self):
        self.store.close()

    def change(self, action, *arguments):
        with self.store.change() as edit:
            action(edit, *arguments)
        self.exchange()

    def exchange(self):
        """Lets a second pass, for a ping, and runs until the die is in step."""
        self._now += 1
        for _ in range(200):
            self.hub.tick(self._now)
            self._terminal.die.wait(20)
            if said := self._terminal.read():
                self.hub.receive("port", said, self._now)
            elif self.hub.dice and self.hub.in_step:
                assert not [fault for die in self.hub.dice for fault in die.faults]
                return
        raise AssertionError("the die never came into step")
