"""Lines that are hostile though their CRC is right. It runs on CPython and MicroPython alike.

As a program, it reads lines in hex from a file, and prints what the wire format makes of each.
"""

import sys
from binascii import crc32

from shared_rules.rule_sets import ENDLESS_BLUE
from shared_rules.wire.line import decode
from shared_rules.wire.scene import read_blast, read_creature


def sealed(body):
    return body + (" *%08x\r\n" % crc32(body)).encode()  # noqa: UP031


def verdict(line):
    message = decode(line)
    if message is None:
        return "junk"
    words = [message.die, message.kind, str(message.check)]
    for key in sorted(message.fields):
        value = message[key]
        words.append(key + "=" + (value.encode().hex() if isinstance(value, str) else str(value)))
    try:
        if message.kind == "near":
            words.append(str(read_creature(message, ENDLESS_BLUE).box))
        if message["blast"]:
            words.append(str(read_blast(message["blast"], ENDLESS_BLUE).feet))
    except ValueError:
        words.append("refused")
    return " ".join(words)


if __name__ == "__main__":
    with open(sys.argv[1]) as lines:
        for text in lines:
            print(verdict(bytes.fromhex(text.strip())))
