"""The keypad alone. tests/faults/test_buttons.py has it on a whole die."""

from die.buttons import Keypad

DOWN_BIT = 2


def test_a_tap_that_began_and_ended_during_an_erase_counts_at_once_and_only_once():
    keypad = Keypad(has_ok=True)
    keypad.touched(DOWN_BIT)
    keypad.read(0, 50)
    assert keypad.presses == ["down"]
    for _ in range(30):
        keypad.read(0, 1)
    assert (keypad.presses, keypad.busy) == (["down"], False)
