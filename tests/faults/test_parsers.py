"""Fuzzing the wire format, and what stands behind it on both sides."""

import os
import random
import struct
import subprocess
import tracemalloc
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import shared_rules
from depthdie.encounter.store import Store
from depthdie.link.hub import Hub
from die.storage import FORMAT, HEADER_LAYOUT
from die.unpack import read_save
from shared_rules.wire.line import MAX_LINE_BYTES, LineReader, check_of, decode, encode
from shared_rules.wire.messages import PROTOCOL
from shared_rules.wire.scene import scene_sum
from tests.faults import hostile
from tests.faults.bare_die import BareDie
from tests.faults.forger import ODD, forged
from tests.faults.soak import SEED, short_or_long
from tests.faults.terminal import TOKEN

AT = encode("a1", "at", {"seq": 1, "depth": -4})
TO_A_DIE = ("ping", "pair", "state", "ack", "free", "forget", "rename", "picture")
BUTTONS = ("up", "down", "ok", "ok", "hold-ok")


def fuzzed(test):
    examples = short_or_long(40, 3000)
    return seed(SEED)(settings(max_examples=examples, deadline=None, database=None)(test))


junk = st.lists(st.binary(max_size=700) | st.sampled_from([b"#dd ", b"\n", AT[:-4], *ODD])).map(
    b"".join
)


@fuzzed
@given(junk, st.integers(1, 100))
def test_a_line_is_found_after_any_junk_and_junk_is_never_a_line(noise, size):
    stream, reader = noise + AT, LineReader()
    pieces = (stream[at : at + size] for at in range(0, len(stream), size))
    found = [decode(line) for piece in pieces for line in reader.feed(piece)]
    assert found.pop().fields == {"seq": 1, "depth": -4}
    assert {message["depth"] for message in found if message} <= {-4}


@fuzzed
@given(st.text(max_size=40))
def test_any_text_crosses_the_wire_as_printable_ascii(text):
    line = encode("a1", "near", {"slot": 0, "name": text})
    assert line[:-2].decode("ascii").isprintable()
    assert decode(line)["name"] == text


def paired_die(chance):
    bare = BareDie("a1", chance)
    play = dict.fromkeys(("depth", "climb", "peak", "turn", "round", "shift", "rev"), 0)
    bare.die.receive(encode("a1", "pair", play | {"token": TOKEN}))
    bare.die.press("up")
    bare.die.tick(1000)
    bare.work()
    return bare


@fuzzed
@given(junk)
def test_junk_changes_nothing_on_a_die_and_gets_no_answer(noise):
    bare = paired_die(random.Random(SEED))
    before = bare.die.state.snapshot(), vars(bare.die.view())
    bare.die.receive(noise + b"\n")
    assert bare.work() == b""
    assert (bare.die.state.snapshot(), vars(bare.die.view())) == before


def test_an_endless_line_takes_no_more_memory_than_a_long_one():
    reader = LineReader()
    tracemalloc.start()
    for _ in range(2000):
        assert reader.feed(b"#dd a1 " * 100) == []
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10 * MAX_LINE_BYTES


def test_both_interpreters_give_the_same_verdicts(micropython, tmp_path, figures):
    chance = random.Random(SEED)
    lines = [hostile.sealed(b"#dd a1 near slot=1 name=" + text) for text in ODD]
    for _ in range(short_or_long(1500, 100_000)):
        line = forged(chance, "a1")
        at = chance.randrange(len(line))
        spoilt = line[:at] + chance.randbytes(chance.randint(0, 2)) + line[at + 1 :]
        lines.append(chance.choice((line, line, spoilt, hostile.sealed(spoilt[:-12]))))
    (tmp_path / "lines").write_text("".join(line.hex() + "\n" for line in lines))
    theirs = subprocess.run(
        [micropython, "-X", "heapsize=128k", hostile.__file__, tmp_path / "lines"],
        env={**os.environ, "MICROPYPATH": str(Path(shared_rules.__file__).parents[1])},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert theirs.returncode == 0, theirs.stdout[-500:] + theirs.stderr
    ours = list(map(hostile.verdict, lines))
    for line, one, other in zip(lines, ours, theirs.stdout.splitlines(), strict=True):
        assert one == other, line
    assert 0.2 < ours.count("junk") / len(ours) < 0.8
    figures(lines=len(lines), junk=ours.count("junk"))


def forged_scene(chance, die_id, token):
    """Its sum is right for those creatures that the die will take, so it comes into force."""
    slots = range(chance.choice((1, 3, 6)))
    lines = [
        forged(chance, die_id, ["near"], 0.01, slot=n, reach=chance.choice((0, 5, 1000)))
        for n in slots
    ]
    taken = [line for line in lines if hostile.verdict(line).split()[-1] not in ("junk", "refused")]
    fields = {"token": token, "sum": scene_sum(map(check_of, taken))}
    closing_line = forged(chance, die_id, ["scene"], 0.02, **fields)
    return [encode(die_id, "forget", {}), *lines, closing_line]


def test_no_message_crashes_a_die_or_leaves_it_unable_to_speak_or_to_boot(figures):
    chance, tally = random.Random(SEED), Counter()
    bare = paired_die(chance)
    for _ in range(short_or_long(600, 40_000)):
        die, outbox, scene = bare.die, bare.die.state.outbox, bare.die.scene.check
        known = {"run": outbox.run, "seq": outbox.moves[0].seq if outbox.moves else outbox.seq}
        if chance.random() < 0.7:
            known["token"] = bare.token or TOKEN
        lines = [forged(chance, bare.id, TO_A_DIE, **known)]
        if chance.random() < 0.3:
            lines += forged_scene(chance, bare.id, bare.token or TOKEN)
        die.receive(b"".join(lines))
        tally["lines"] += len(lines)
        tally["scenes in force"] += die.scene.check not in (0, scene)
        for button in chance.choices(BUTTONS, k=3):
            die.press(button)
            die.view()
        die.tick(chance.choice((0, 1000)))
        assert all(map(decode, bare.work().splitlines())), lines
        assert read_save(struct.pack(HEADER_LAYOUT, FORMAT, 0) + die.state.snapshot()), lines
        die.view()
    assert tally["scenes in force"] > 10
    figures(**tally)


@pytest.mark.parametrize("board", ["pico", "esp32c3-0.42"])
def test_nor_does_one_on_the_real_interpreter_with_a_boards_heap(boot, board):
    chance, terminal = random.Random(SEED), boot(board)
    for _ in range(short_or_long(8, 400)):
        hello = terminal.hello()
        token = hello["token"] or TOKEN
        known = {"run": hello["run"], "seq": hello["seq"], "token": token}
        lines = [forged(chance, hello.die, ["pair"]), forged(chance, hello.die, TO_A_DIE, **known)]
        for line in (*lines, *forged_scene(chance, hello.die, token)):
            terminal.write(line)
        terminal.write(chance.randbytes(300).replace(b"\x03", b""))
        terminal.die.press(chance.choice(BUTTONS))
    terminal.die.cut()
    assert not terminal.hello()["faults"]


@pytest.fixture
def host(gm):
    """A hub that has met a die of Ila's and one of a serpent's, and the lines that it has sent."""
    gm("add Ila --at A1 --team party")
    gm("add Eel --body A2,B2,C2")
    gm("pair Ila --device a1")
    gm("pair Eel --device b2 --segment 2")
    with closing(Store(gm.path)) as store:
        store.db.execute("PRAGMA synchronous = OFF")
        sent = []
        hub = Hub(store, lambda _, data: sent.extend(filter(None, map(decode, data.splitlines()))))
        for port in ("one", "two"):
            hub.attach(port)
        yield hub, store, sent


def test_junk_changes_nothing_on_the_host(host):
    hub, store, _ = host
    before = list(store.db.iterdump())

    @fuzzed
    @given(junk)
    def feed(noise):
        hub.receive("one", noise + b"\n", 0)
        hub.tick(0)
        assert (hub.events, hub.dice) == ([], [])

    feed()
    assert list(store.db.iterdump()) == before


def test_no_message_crashes_the_host_or_reaches_its_terminal_as_a_control_code(host, gm, figures):
    hub, store, sent = host
    chance, tally = random.Random(SEED), Counter()
    tokens = {one.device: one.token for fighter in store.read().fighters for one in fighter.dice}
    for count in range(short_or_long(1200, 40_000)):
        die = chance.choice(("a1", "a1", "b2", "b2", "all", f"{count:x}"))
        ping = next(message["n"] for message in reversed(sent) if message.kind == "ping")
        known = {"n": ping, "token": tokens.get(die, TOKEN), "seq": count}
        if chance.random() < 0.9:
            known["proto"] = PROTOCOL
        kinds = chance.choice((["hello"], ["move"], ["at", "ping", "state"]))
        hub.receive(chance.choice(("one", "two")), forged(chance, die, kinds, **known), count / 10)
        hub.tick(count / 10)
        shown = [event.text for event in hub.events]
        tally["events"] += len(shown)
        if count % 20 == 0:
            shown += [
                text for d in hub.dice for text in (*d.faults, d.firmware, d.board, d.hardware)
            ]
        assert all(text.isprintable() for text in shown), shown
        hub.events.clear()
        del sent[:-50]
    assert len(hub.dice) <= 4000
    assert all(abs(z) <= 99 for one in store.read().fighters for _, _, z in one.anchors)
    assert len(gm.json("log")["log"]) > 40
    figures(**tally)


def test_a_dies_own_words_are_shown_without_their_control_codes(host):
    hub, _, sent = host
    words = "\x1b[2J\x9b\u202e\r"
    fields = {"proto": PROTOCOL, "run": 1, "seq": 0, "depth": 0, "n": sent[0]["n"], "board": words}
    hub.receive("one", encode("a1", "hello", fields | {"faults": f"crashed-{words}"}), 0)
    assert hub.events[-1].text.endswith("it restarted after a fault (?[2J???).")
    assert hub.dice[0].board == "?[2J???"


@pytest.mark.parametrize(
    "line",
    [
        "add Fish --count 1000",
        "add Fish --count 999999999",
        "add Fish --at AAA1",
        "add Fish --at A1000",
        "add Fish --at ZZ999 --size large",
        "add Fish --depth 100",
        "add Fish --at A1-100",
        "add Fish --body " + ",".join(f"A{row}" for row in range(1, 66)),
        "add Fish --span 1x65x1",
        "add Fish --reach 1005",
        "add " + "n" * 65,
        "add " + "n" * 100_000,
        "add Fish --depth " + "9" * 5000,
        "set Ila --depth -100",
        "move Ila A1+100",
        "shift 100",
        "blast sphere 1005 --at A1",
        "blast cylinder 10 --at A1 --height 1005",
        "blast sphere 20 --depth 99.5",
        "aim sphere 1005 --by Ila",
    ],
    ids=lambda line: line[:32],
)
def test_input_past_the_limits_is_refused(gm, line):
    gm("add Ila --at A1")
    assert len(gm.refused(line)) < 400
