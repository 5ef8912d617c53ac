"""Makes messages with a right CRC and fields from plausible to hostile."""

from shared_rules.areas import SHAPES
from shared_rules.creature import SIZES
from shared_rules.wire.messages import MESSAGES, MOVE_KINDS
from tests.faults.hostile import sealed

ODD = (
    *(b"", b"-", b"--1", b"+1", b"1_0", b"0x10", b"-0", b"007", b"1.0", b"9" * 10, b"9" * 11),
    *(b"%", b"%4", b"%zz", b"%+1", b"%20%20", b"%00", b"%03", b"%0d%0a", b"%1b[2J", b"%c2%9b2J"),
    *(b"%ff", b"%c0%80", b"%e0%80%80", b"%ed%a0%80", b"%f4%90%80%80", b"%f8%88%80%80%80", b"%c3"),
    *(b"%e2%80%ae", b"%d9%a1", b"%f0%9f%90%99" * 32, b"%25" * 150, b"x" * 500, b"a=b", b"\x7f"),
    *(
        b",",
        b",,",
        b"1,2",
        b"1,2,3,4",
        b":",
        b"sphere:",
        b"e",
        b"z1",
        b"all",
        b"[red]",
        b"\xc3\xa9",
    ),
)
_COORDINATES = (0, 1, 1, 2, 2, 3, -1, 9, 10, -99, 99, 702, 9999, -9999)
_KINDS = (*MOVE_KINDS, "leap")


def _numbers(chance, count):
    return ",".join(str(chance.choice(_COORDINATES)) for _ in range(count))


def _plausible_text(chance, key):
    if key == "at":
        return _numbers(chance, 3)
    if key == "span":
        return ",".join(str(chance.choice((1, 2, 3, 64, 64, 65))) for _ in range(3))
    if key == "body":
        length = chance.choice((1, 2, 5, 64, 65))
        return ",".join(chance.choice("abcdefghi") + _numbers(chance, 1) for _ in range(length))
    if key == "blast":
        shape, feet = chance.choice(SHAPES), chance.choice((0, 1, 5, 20, 20, 1000))
        height = chance.choice((0, 1, 1000, *[40 if shape == "cylinder" else 0] * 6))
        return f"{shape}:{feet},{height},{_numbers(chance, chance.choice((1, 9)))}"
    if key == "traits":
        return "".join(chance.sample("pbhunx", 2))
    return chance.choice({"size": SIZES, "kind": _KINDS}.get(key, ("ila", "b0b", "no-panel")))


def forged(chance, die, kinds=tuple(MESSAGES), odd=0.08, **known):
    """`known` are values that get a message past the checks on who sent it."""
    kind = chance.choice(kinds)
    required, optional = MESSAGES[kind]
    words = [b"#dd", die.encode(), kind.encode()]
    for key, bounds in (required | optional).items():
        if chance.random() < (0.005 if key in required or key in known else 0.4):
            continue
        if chance.random() < (odd * 3 if bounds is None and key not in known else odd / 2):
            value = b"".join(chance.choices(ODD, k=chance.choice((1, 1, 2))))
        elif key in known:
            value = str(known[key]).encode()
        elif bounds is None:
            value = _plausible_text(chance, key).encode()
        else:
            small = min(bounds[1], max(bounds[0], chance.choice((0, 0, 1, 2, 5, 10, -3))))
            value = str(chance.choice((*bounds, small, small, small, small))).encode()
        words.append(key.encode() + b"=" + value)
    return sealed(b" ".join(words))
