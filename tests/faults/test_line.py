"""Moves over bad cables, held against a ledger; and proof that the ledger can object."""

import random
from contextlib import closing

import pytest

from depthdie.link import moves, records
from die import outbox, state
from tests.faults.game import Game
from tests.faults.soak import SEED, short_or_long

MOVES = short_or_long(1200, 100_000)
MISHAPS = (
    *(f"bytes: {harm}" for harm in ("dropped", "flipped", "doubled", "line doubled")),
    *("cables pulled", "ports swapped", "power cuts", "host restarts", "repeats acknowledged"),
    *("GM's moves", "shifts", "nexts", "undos", "pairings", "pull checks"),
    "moves that overruled the GM",
    "moves under a missed shift",
    "moves folded by a full outbox",
    "moves of a revoked die",
)


@pytest.fixture(autouse=True)
def seeded_ids(monkeypatch):
    """Tokens and ping numbers are part of the bytes, and so decide what the noise hits."""
    monkeypatch.setattr("os.urandom", random.Random(SEED).randbytes)


def play(folder, count):
    with closing(Game(folder / "fight.db", SEED)) as game:
        game.play(count)
        game.finish()
    return game


def test_every_move_counts_once_whatever_the_line_does(tmp_path, figures):
    game = play(tmp_path, MOVES)
    assert [mishap for mishap in MISHAPS if not game.tally[mishap]] == []
    assert game.tally["unexplained depths"] == 0  # There is no copy of this encounter.
    figures(hours=round(game.now / 3600, 1), **game.tally)


def forgetting_repeats(patch):
    patch.setattr(records.DieRecord, "has_heard", lambda *_: False)


def ignoring_missed_shifts(patch):
    def hear(edit, move, *more):
        move.fields["shift"] = edit.encounter.table.shift
        moves.hear_move(edit, move, *more)

    patch.setattr("depthdie.link.hub.hear_move", hear)


def folding_ascents_away(patch):
    def add(self, *move, add=outbox.Outbox.add):
        add(self, *move)
        for each in self.moves:
            each.top = each.climb

    patch.setattr(outbox.Outbox, "add", add)


def not_saving_the_outbox(patch):
    snapshot = state.State.snapshot
    patch.setattr(state.State, "snapshot", lambda self: snapshot(self) | {"unsent": []})


@pytest.mark.parametrize(
    ("sabotage", "objection"),
    [
        (forgetting_repeats, "wrong depth|counted twice|pull check"),
        (ignoring_missed_shifts, "wrong depth"),
        (not_saving_the_outbox, "never arrived|skipped|wrong depth|pull check"),
        *short_or_long([], [(folding_ascents_away, "pull check was missed")]),  # Slow to show.
    ],
)
def test_the_ledger_catches_a_product_that_is(sabotage, objection, tmp_path, monkeypatch):
    sabotage(monkeypatch)
    with pytest.raises(AssertionError, match=objection):
        play(tmp_path, 20_000)
