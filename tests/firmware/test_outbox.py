"""A die that plays on with no host, until its outbox is full."""

import random

import pytest

from die.outbox import CAPACITY
from die.state import DieState, SavedPairing


@pytest.mark.parametrize("kind", ["pass", "back"])
def test_a_full_outbox_merges_moves_but_never_a(kind):
    state, chance = DieState(None, 1), random.Random(1)
    state.pairing = SavedPairing("token", "Ila", 0, 0, 0)
    gauge, moves = state.gauge, state.outbox.moves
    gauge.step(-1)
    gauge.settle()
    if kind == "pass":
        gauge.end_turn(kind)
    else:
        gauge.take_back()
    for _ in range(3 * CAPACITY):
        gauge.step(chance.choice((-1, 1)))
        gauge.settle()

    assert [move.kind for move in moves] == ["swim", kind, "merged", *["swim"] * (CAPACITY - 3)]
    assert [move.start for move in moves] + [gauge.depth] == [0] + [move.depth for move in moves]
