"""The faults that a die reports, in a GM's words."""

from shared_rules.wire import messages
from shared_rules.wire.line import Message

_WORDS = {
    messages.NO_PANEL: "its screen does not answer",
    messages.NO_RADIO: "its radio did not start, so it syncs only by cable",
    messages.FLASH_FULL: "its flash is full, so its depth would not survive a power cut",
    messages.STATE_DAMAGED: "it found a damaged save, and kept it aside",
    messages.STATE_NEWER: "it found a save from a newer firmware, and kept it aside",
    messages.BATTERY_LOW: "its battery is low",
    messages.BATTERY_FLAT: "its battery is flat",
}


def printable(text: str) -> str:
    """Text from a die or another program, with `?` for each control character."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else "?" for character in text)


def faults_of(hello: Message) -> list[str]:
    return [fault for fault in (hello["faults"] or "").split(",") if fault]


def fault_words(fault: str) -> str:
    if fault.startswith(messages.STUCK):
        return f"its {fault.removeprefix(messages.STUCK)} button is stuck"
    if fault.startswith(messages.CRASHED):
        return f"it restarted after a fault ({fault.removeprefix(messages.CRASHED)})"
    return _WORDS.get(fault, f"it reports {fault!r}")
