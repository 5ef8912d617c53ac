"""Seeded lines, whole and spoilt, and what is read from each: the same on every interpreter."""

from binascii import crc32

from shared_rules.areas import place
from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.wire.line import check_of, decode, encode
from shared_rules.wire.messages import MESSAGES
from shared_rules.wire.scene import blast_text, creature_fields, read_blast, read_creature
from tests.shared_rules.parity import Dice, limit_scene, random_scene

TEXTS = ("Ila", "12", "a=b *c #dd %41", "Zo\u00eb \u9b5a", "\r\n\x03")
JUNK = (b"%", b"%ff", b"-", b"9999999999", b" ", b"=", b"\xff", b"_")


def read(line):
    """In bytes, since the interpreters print text that is not ASCII differently."""
    message = decode(line)
    if message is None:
        return None
    fields = [(key, str(value).encode()) for key, value in sorted(message.fields.items())]
    return message.die, message.kind, fields, message.check == check_of(line)


def body_of(kind, fields):
    """With its fields in order, which a dict does not keep on MicroPython."""
    words = sorted(encode("a1", kind, fields).split()[3:-1])
    return b" ".join([b"#dd a1", kind.encode()] + words)  # noqa: RUF005


def with_crc(body):
    return body + f" *{crc32(body):08x}\r\n".encode()


def messages(dice):
    """Each kind with every number at its least, at its most, and one past that."""
    for kind, (required, optional) in sorted(MESSAGES.items()):
        bounds = sorted(list(required.items()) + list(optional.items()))
        for end, excess in ((0, 0), (1, 0), (1, 1)):
            fields = {k: dice.pick(TEXTS) if b is None else b[end] + excess for k, b in bounds}
            body = body_of(kind, fields)
            yield with_crc(body), read(with_crc(body))
        body = body_of(kind, {k: "x" if b is None else b[0] for k, b in bounds})
        at = dice.below(len(body))
        yield read(with_crc(body[:at] + dice.pick(JUNK) + body[at:]))


def creatures(dice):
    for creature in random_scene(dice) + limit_scene(dice):
        fields = creature_fields(creature, creature.name, creature.team)
        fields["slot"] = 40
        back = read_creature(decode(encode("a1", "near", fields)), ENDLESS_BLUE)
        yield body_of("near", fields), back.box, back.body, back.reach_feet, back.placed
    text = blast_text(place("cone", 1000, (1404, 1998, -198), (2, 2, 198), rules=ENDLESS_BLUE))
    yield text, read_blast(text, ENDLESS_BLUE).bounds


def lines(seed):
    dice = Dice(seed)
    for answers in (messages(dice), creatures(dice)):
        for answer in answers:
            yield repr(answer)
