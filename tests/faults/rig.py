"""The real hub and a few dice on one faultless line, with a clock that the test moves."""

from depthdie.encounter.store import Store
from depthdie.link.hub import Hub


class Rig:
    """A die is anything with `die.receive`, `die.tick` and `work`. `time.time` must give `now`."""

    def __init__(self, gm):
        self.gm = gm
        self.now = 1000.0
        self.dice = []
        self.unplugged = set()
        self.store = Store(gm.path)
        self.hub = Hub(self.store, self._send)
        self.hub.attach("port")

    def close(self):
        self.store.close()

    def pair(self, die, name, segment=1):
        self.dice.append(die)
        self.gm(f"pair {name} --segment {segment} --device {die.id}")
        self.wait(2)
        return die

    def press(self, die, rise=0, ok=False):
        for button in ["up" if rise > 0 else "down"] * abs(rise) + ["ok"] * ok:
            die.die.press(button)
        self.wait(2)

    def plug(self, die):
        self.unplugged.remove(die)
        self.wait(3)

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            for die in self.dice:
                die.die.tick(1000)
            for _ in range(4):
                self.hear(*self.dice)

    def hear(self, *dice):
        """One exchange of lines, in no time."""
        for die in dice:
            if (said := die.work()) and die not in self.unplugged:
                self.hub.receive("port", said, self.now)
        self.hub.tick(self.now)

    def climb(self, name):
        """The creature's climb, and whether a pull check is due."""
        creature = self.gm.creature(name)
        return creature["climb"], creature["pull_check"]

    def _send(self, _, data):
        for die in self.dice:
            if die not in self.unplugged:
                die.die.receive(data)
