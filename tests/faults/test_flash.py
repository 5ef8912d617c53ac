"""Saves that are damaged or from a newer firmware, a full flash, and how fast flash wears."""

import json
import random
import struct
from binascii import crc32
from collections import Counter
from contextlib import closing

import pytest

from depthdie.encounter import moves, turns
from depthdie.encounter.move_record import Move
from depthdie.sim import Setup
from die.logic import Die
from die.state import DieState
from die.storage import FORMAT, HEADER_LAYOUT, Storage
from die.unpack import read_save
from shared_rules.wire.line import decode, encode
from tests.faults.images import flash_of
from tests.faults.lockstep import Lockstep
from tests.faults.soak import BOTH_CHIPS, CHIPS, SEED, short_or_long
from tests.faults.terminal import TOKEN
from tests.support.reading import depth_shown
from tests.support.table import swim

# In format 1, which 0.1.0 and 0.2.0 wrote.
SAVE = {
    **{"format": 1, "serial": 8, "depth": -4, "climb": 1, "peak": 2, "con": 12, "run": 5},
    **{"brightness": 3, "freed": False, "flipped": False},
    "pairing": [TOKEN, "Ila", 0, 3, 0, False],
    "unsent": [[5, 1, "swim", -5, -4, 1, 1]],
}
ODD_VALUES = (None, True, -1, 1.5, 10**12, "x", "é" * 300, [], [[]], [None] * 7, {})
ERASES_PER_BLOCK = 100_000
# As boot.py, it runs once, and leaves no room in the root directory either.
FILLER = b"""
import os
os.remove("boot.py")
for size in (100, 0):
    try:
        for number in range(1000):
            with open("%d-%d" % (size, number), "wb") as file:
                file.write(bytes(size))
    except OSError:
        pass
"""


def checksummed(text):
    return b"%08x %s" % (crc32(text), text)


def save(**changes):
    return checksummed(json.dumps(SAVE | changes).encode())


def packed(format=FORMAT, serial=8, **changes):
    """The same save as today's firmware writes it, with no checksum."""
    state = DieState(read_save(json.dumps(SAVE | changes).encode()), 0)
    return struct.pack(HEADER_LAYOUT, format, serial) + state.snapshot()


OLDER = checksummed(packed(serial=7, depth=-5))
BAD_SAVES = {
    "flipped": checksummed(packed()).replace(b"Ila", b"Ile"),
    "short": checksummed(packed())[:40],
    "half a move": checksummed(packed()[:-3]),
    "half a name": checksummed(packed().partition(b"la")[0]),
    "no text": checksummed(packed().replace(b"Ila", b"I\xff\xfe")),
    "too deep": checksummed(packed().replace(b"\xfc", b"\x80", 1)),
    "nothing": checksummed(b""),
    "erased": b"\xff" * 5000,
    "newer": checksummed(packed(format=FORMAT + 1)),
    "JSON, flipped": save().replace(b"-4", b"-6", 1),
    "JSON, nested": checksummed(b"[" * 2000 + b"]" * 2000),
    "JSON, binary": checksummed(b'{"format":1,"\xff\xfe":1}'),
    "JSON, type": save(depth="-4"),
    "JSON, range": save(brightness=9),
    "JSON, row": save(pairing=["Ila"]),
}


@pytest.mark.parametrize("name", BAD_SAVES)
def test_a_bad_save_is_kept_aside_and_reported_and_the_one_before_is_used(boot, name):
    content, fault = BAD_SAVES[name], "state-newer" if name == "newer" else "state-damaged"
    terminal = boot(files={"state-a": content, "state-b": OLDER})
    hello = terminal.hello()
    assert (hello["faults"], hello["depth"], hello["token"]) == (fault, -5, TOKEN)
    swim(terminal.die, -1)
    terminal.die.cut()
    assert (terminal.hello()["depth"], terminal.hello()["faults"]) == (-6, None)
    assert terminal.die.files()["saves/state-a.kept1"] == content


def odd_saves():
    whole = packed()
    for at in range(len(whole)):
        yield checksummed(whole[:at])
        yield from (checksummed(whole[:at] + byte + whole[at + 1 :]) for byte in (b"\0", b"\xff"))
    for value in ODD_VALUES:
        yield checksummed(json.dumps(value).encode())
        yield from (save(**{key: value}) for key in SAVE)
        for at in range(6):
            yield save(pairing=[*SAVE["pairing"][:at], value, *SAVE["pairing"][at + 1 :]])
        for at in range(7):
            yield save(unsent=[[*SAVE["unsent"][0][:at], value, *SAVE["unsent"][0][at + 1 :]]])
    for key in SAVE:
        yield checksummed(json.dumps({k: v for k, v in SAVE.items() if k != key}).encode())


def test_whatever_a_save_with_a_good_checksum_holds_the_die_runs(tmp_path):
    outcomes = Counter()
    for content in odd_saves():
        (tmp_path / "state-a").write_bytes(content)
        (tmp_path / "state-b").write_bytes(OLDER)
        storage = Storage(f"{tmp_path}/")
        die = Die("a1", storage.load(), random.Random(SEED).randrange)
        die.receive(encode("a1", "ping", {}))
        die.press("up")
        die.tick(1000)
        die.view()
        die.link.say_hello(storage.faults)
        storage.save(die.state.snapshot())
        assert all(map(decode, die.link.outgoing)), content
        assert die.gauge.depth in (-3, -4, 0, 1) and die.state.brightness in range(4), content
        outcomes[bool(storage.faults)] += 1
    assert outcomes[True] > outcomes[False] > 0


def test_with_both_saves_gone_the_host_restores_the_die(lay_table):
    table = lay_table()
    die = table.add("Ila", "--depth -4")
    with flash_of(die) as flash:
        for name in ("saves/state-a", "saves/state-b"):
            with flash.open(name, "wb") as file:
                file.write(b"junk")
    assert "found a damaged save" in table.sync()
    assert (depth_shown(die), table.gm.creature("Ila")["depth"]) == (-4, -4)


@pytest.mark.parametrize("board", CHIPS)
def test_a_full_flash_is_a_warning_and_no_move_is_lost_while_the_power_lasts(lay_table, board):
    setup = Setup(flash_blocks=160, flash_full=True, files={"later.py": FILLER})
    table = lay_table(board=board, setup=setup)
    die = table.add("Ila")
    with flash_of(die) as flash:
        flash.rename("later.py", "boot.py")
    table.sync()
    for _ in range(25):
        swim(die, -1)
    assert "its flash is full" in table.sync()
    assert table.gm.creature("Ila")["depth"] == -25
    die.cut()
    table.sync()
    assert table.gm.json("devices", *table.ports)["devices"][0]["depth"] == -25


def test_a_die_that_can_not_even_store_its_id_has_the_same_one_at_each_boot(boot):
    terminal = boot(flash_blocks=160, flash_full=True, files={"boot.py": FILLER})
    first = terminal.hello()
    terminal.die.cut()
    second = terminal.hello()
    assert (first["faults"], terminal.die.id) == ("flash-full", None)
    assert first.die == second.die


@pytest.mark.parametrize("name", ["Ila", "Ila of the Deep Reef"])
@pytest.mark.parametrize("board", BOTH_CHIPS)
def test_the_flash_outlasts_a_lifetime_of_weekly_games(boot, board, name, tmp_path, figures):
    """An evening is 100 rounds. In each the die moves twice and ends its turn, and the GM calls
    `next` for each of ten creatures. In every fifth the GM moves the creature too.

    The years are calculated as if the most worn block went on wearing at the same rate, though
    littlefs moves on from it. docs/faults.md gives the figures for the longer name.
    """
    evenings, rounds = short_or_long((1, 20), (3, 100))
    terminal = boot(board)
    die = terminal.die
    with closing(Lockstep(tmp_path / "fight.db", terminal, name)) as host:
        ila, before = host.store.read().named(name).id, Counter(die.flash_wear)
        for number in range(evenings * rounds):
            for rise in (-2, 3) if number % 2 else (-3, 2):
                swim(die, rise)
                host.exchange()
            die.press("ok")
            host.exchange()
            if number % 5 == 0:
                host.change(moves.apply, Move(ila, 1 if number % 10 else -1))
            for _ in range(10):
                host.change(turns.call_next)
    played, wear = evenings * rounds / 100, Counter(die.flash_wear) - before
    erases, most_worn = wear.total() / played, max(wear.values()) / played
    years = ERASES_PER_BLOCK / most_worn / 52
    figures(
        erases_per_evening=round(erases),
        most_worn_per_evening=round(most_worn, 1),
        years=round(years),
    )
    assert erases <= 300 and years > 10


@pytest.mark.parametrize("depth", short_or_long([-99], [-99, -10, 0, 9, 10, 99]))
def test_the_smallest_heap_can_boot_from_any_depth_with_a_full_outbox(boot, depth):
    unsent = [[5, seq, "swim", depth, depth, 1, 1] for seq in range(1, 33)]
    files = {"state-a": save(depth=depth, unsent=unsent), "state-b": save(serial=7, unsent=unsent)}
    terminal = boot("esp32c3-0.42", files=files)
    assert terminal.hello()["depth"] == depth
    for cubes in (1, -1) if depth < 0 else (-1, 1):  # Both saves are now in today's format.
        swim(terminal.die, cubes)
    terminal.die.cut()
    hello = terminal.hello()
    assert (hello["depth"], hello["unsent"], hello["faults"]) == (depth, 32, None)
