"""A die that speaks another protocol is named, and is left as it is."""

import os
import select
import threading
import tty

import pytest

from depthdie.encounter.store import Store
from shared_rules.wire.line import LineReader, decode
from tests.faults.hostile import sealed

ID = "044dbd"
HELLO = "hello run=5 seq=1 depth=-4 unsent=1 board=pico hardware=6ad9613a455798d6"
MOVE = "move run=5 seq=1 kind=swim start=0 depth=-4 climb=0 top=0 con=11 turn=0 shift=0"
# What each version adds to those two lines.
VERSIONS = {
    "0.1.0": ("proto=1", ""),
    "0.2.0": ("proto=1 knows=1", "square=87007444"),
    "99.0.0": ("proto=99", "now=0"),
}


class OtherDie(threading.Thread):
    """It is Ila's, and answers each ping with an unsent move and a hello."""

    def __init__(self, version, token):
        super().__init__()
        self.heard = []
        self.is_on = True
        self._version, self._token = version, token
        self._ours, self._theirs = os.openpty()
        tty.setraw(self._theirs)
        self.port = os.ttyname(self._theirs)

    def run(self):
        reader, (hello, move) = LineReader(), VERSIONS[self._version]
        while (has_data := select.select([self._ours], [], [], 0.05)[0]) or self.is_on:
            for line in reader.feed(os.read(self._ours, 4096) if has_data else b""):
                if message := decode(line):
                    self.heard.append(message.kind)
                    self._say(MOVE, move)
                    self._say(HELLO, hello, f"firmware={self._version} n={message['n'] or 0}")
        os.close(self._ours)
        os.close(self._theirs)

    def _say(self, *parts):
        words = f"#dd {ID} {' '.join(parts)} token={self._token}".split()
        os.write(self._ours, sealed(" ".join(words).encode()))


@pytest.mark.parametrize("verb", ["sync --once", "devices", "doctor"])
@pytest.mark.parametrize("version", VERSIONS)
def test_it_is_named_with_the_cure_and_is_only_pinged(gm, version, verb):
    gm("add Ila")
    gm("pair Ila --device", ID)
    with Store(gm.path) as store:
        die = OtherDie(version, store.read().holder_of(ID)[1].token)
    before = gm.json("show"), gm.json("log")
    die.start()
    try:
        said = gm.invoke(verb, "--port", die.port).output
    finally:
        die.is_on = False
        die.join()

    cure = "Upgrade depthdie" if version == "99.0.0" else "depthdie flash"
    assert ID in said and cure in said, said
    assert set(die.heard) == {"ping"}
    assert (gm.json("show"), gm.json("log")) == before
