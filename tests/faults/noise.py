"""One direction of a cheap cable."""

_HARMS = ("dropped", "flipped", "doubled", "line doubled", "rest dropped")


class Wire:
    def __init__(self, chance, tally):
        self.harm_per_byte = 0.0
        self._chance = chance
        self._tally = tally
        self._waiting = b""

    def write(self, data):
        chance = self._chance
        at = 0
        while self.harm_per_byte:
            at += int(chance.expovariate(self.harm_per_byte))
            if at >= len(data):
                break
            harm = chance.choice(_HARMS)
            self._tally[f"bytes: {harm}"] += 1
            data = _harmed(data, at, harm, chance)
            at += 2
        self._waiting += data

    def read(self):
        """What has arrived, split at random places. Some may come later."""
        pieces = []
        while self._waiting and self._chance.random() < 0.9:
            size = self._chance.choice((1, 7, 64, 64, 512, 4096))
            pieces.append(self._waiting[:size])
            self._waiting = self._waiting[size:]
        return pieces

    def pull(self):
        self._waiting = b""


def _harmed(data, at, harm, chance):
    before, byte, after = data[:at], data[at : at + 1], data[at + 1 :]
    if harm == "dropped":
        return before + after
    if harm == "flipped":
        return before + bytes([byte[0] ^ 1 << chance.randrange(8)]) + after
    if harm == "doubled":
        return before + byte + byte + after
    if harm == "line doubled":
        start, end = data.rfind(b"\n", 0, at) + 1, data.find(b"\n", at) + 1 or len(data)
        return data[:end] + data[start:]
    return before
