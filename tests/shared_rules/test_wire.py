import pytest

from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.wire.line import MAX_LINE_BYTES, LineReader, decode, encode
from shared_rules.wire.scene import blast_text, creature_fields, read_blast, read_creature
from tests.support.endless_blue import Creature, place

AT = b"#dd 3fa91c at seq=7 depth=-4 *eff9fa28\r\n"


def test_a_line_is_these_very_bytes():
    assert encode("3fa91c", "at", {"seq": 7, "depth": -4}) == AT
    message = decode(AT)
    assert (message.die, message.kind, message.fields) == ("3fa91c", "at", {"seq": 7, "depth": -4})


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_lines_are_found_however_they_are_cut_and_whatever_precedes_them(size):
    stream = b">>> " + AT + b"x" * 5000 + AT + b"AT+GCAP\r\n" + AT[:9] + AT + AT[:9]
    reader = LineReader()
    lines = [
        line for at in range(0, len(stream), size) for line in reader.feed(stream[at : at + size])
    ]
    assert [message["depth"] for message in map(decode, lines) if message] == [-4, -4, -4]


def test_any_one_flipped_bit_spoils_a_line():
    for index in range(len(AT) - 2):
        for bit in range(8):
            assert decode(AT[:index] + bytes([AT[index] ^ 1 << bit]) + AT[index + 1 :]) is None


def test_unknown_fields_and_messages_are_ignored():
    assert decode(encode("a1", "at", {"seq": 0, "depth": 2, "mood": "low"})).fields == {
        "seq": 0,
        "depth": 2,
    }
    assert decode(encode("a1", "battery", {"volts": 3})) is None


@pytest.mark.parametrize("fields", [{}, {"depth": 100}, {"depth": "two"}, {"depth": "+2"}])
def test_a_missing_or_impossible_field_spoils_a_line(fields):
    assert decode(encode("a1", "at", {"seq": 0, **fields})) is None


def test_text_stays_text():
    name = "a=b *c #dd %41\r\n\x03é"
    line = encode("a1", "near", {"slot": 1, "name": name})
    assert all(32 <= byte < 127 for byte in line[:-2])
    assert decode(line)["name"] == name


@pytest.mark.parametrize(
    "creature",
    [
        Creature("", 7, "huge", (702, 999, -99), span=(1, 1, 3), reach=0, polearm=True),
        Creature("", 7, at=(0, 0, 5), placed=False, threatens=False, flankable=False),
        Creature(
            "",
            7,
            "diminutive",
            body=tuple((702 - n, 900 + n % 2, -99 + n % 7) for n in range(64)),
            reach=1000,
            both_ends=True,
        ),
    ],
)
def test_a_creature_arrives_whole_in_one_line(creature):
    fields = creature_fields(creature, "%" * 14, 7)
    line = encode("f" * 16, "near", {"slot": 40, **fields})
    assert len(line) <= MAX_LINE_BYTES
    assert vars(read_creature(decode(line), ENDLESS_BLUE)) == vars(creature) | {"name": "%" * 14}


@pytest.mark.parametrize(
    "source",
    [
        Creature("", 0, "huge", (3, 4, -5), span=(1, 2, 3)),
        Creature("", 0, body=tuple((702 - n, 900 + n % 2, -99 + n % 7) for n in range(64))),
    ],
)
def test_an_emanation_arrives_with_its_sources_cubes_in_one_line(source):
    fields = {"token": "f" * 16, "sum": 1 << 24, "first": 64, "last": 64, "cut": 1, "spared": 1}
    line = encode(
        "f" * 16, "scene", fields | {"blast": blast_text(place("emanation", 1000, source))}
    )
    assert read_blast(decode(line)["blast"], ENDLESS_BLUE).around.cubes() == source.cubes()


def test_a_blast_arrives_whole():
    line = place("line", 60, Creature("Ila", "", "large", (3, 3, 0)), (30, 9, -7))
    assert vars(read_blast(blast_text(line), ENDLESS_BLUE)) == vars(line) | {"source": None}
