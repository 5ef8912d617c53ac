"""Moves over bad cables and bad air, held against a ledger; and proof that it can object."""

import pytest

from depthdie.encounter import path
from depthdie.link import moves, records
from die import outbox, state
from tests.faults.cables import START
from tests.faults.game import RandomGame
from tests.faults.radio_game import RadioGame
from tests.faults.soak import short_or_long

MOVES = short_or_long(1200, 100_000)
MOVES_BETWEEN_PAUSES = short_or_long(300, 1000)
MISHAPS = (
    *(f"bytes: {harm}" for harm in ("dropped", "flipped", "doubled", "line doubled")),
    *("cables pulled", "power cuts", "host restarts", "repeats acknowledged"),
    *("GM's moves", "shifts", "nexts", "undos", "pairings", "pull checks"),
    *("host asleep", "moves by squares", "moves from a seat", "turns passed from a seat"),
    *("moves added to another's", "moves that another had entered"),
    *("moves that overruled another", "overruled moves counted after all"),
    *("take-backs on a die", "take-backs of an unsent move", "take-backs from a seat"),
    *("take-backs refused", "moves of a turn that had ended", "turns ended out of touch"),
    "moves under a missed shift",
    "moves folded by a full outbox",
    "moves of a revoked die",
    *("orders started", "orders cleared", "new numbers", "reinforcements", "dismissals"),
    *("active creatures downed", "active creatures removed", "undos of a turn's end"),
    "own undos past a player's change",
    *("loads", "loads that keep the party", "dice given back"),
    *("moves from before a load", "presses after a load"),
    *("turns passed by an OK", "passes across a power cut", "passes with a check due"),
    *("OKs pressed twice", "OKs out of turn", "OKs with the cable out"),
    *("OKs for a turn that had passed", "OKs over 10 s late"),
    "OKs heard in that creature's next turn",
    *("climbs across a pause of 31 s", "climbs across a pause of 3 minutes"),
    *("timeouts", "timeouts in an order"),
)
CABLE_MISHAPS = ("ports swapped",)
RADIO_MISHAPS = (
    *(f"frames: {harm}" for harm in ("lost", "doubled", "late", "damaged", "played again")),
    *("bridge restarts", "dice plugged in", "dice unplugged", "spare bridges"),
    *("dice whose Wi-Fi did not start", "resets of a stuck die", "resets of a stuck bridge"),
)


@pytest.mark.parametrize(
    ("game", "mishaps"),
    [(RandomGame, MISHAPS + CABLE_MISHAPS), (RadioGame, MISHAPS + RADIO_MISHAPS)],
    ids=["cables", "radio"],
    indirect=["game"],
)
def test_every_move_counts_once_whatever_the_line_does(game, mishaps, figures):
    game.play(MOVES, MOVES_BETWEEN_PAUSES, mishaps)
    game.finish()
    assert game.lacking(mishaps) == []
    assert game.tally["unexplained depths"] == 0  # There is no copy of this encounter.
    harmed = sum(count for what, count in game.tally.items() if what.startswith("bytes"))
    figures(hours=round((game.now - START) / 3600, 1), harmed=harmed, **game.tally)


def forgetting_repeats(patch):
    patch.setattr(records.DieRecord, "has_heard", lambda *_: False)


def ignoring_missed_shifts(patch):
    def hear(edit, move, seen, hear=moves.hear_move):
        move.fields["shift"] = edit.encounter.table.shift
        hear(edit, move, seen)

    patch.setattr(moves, "hear_move", hear)


def letting_every_die_overrule(patch):
    def hear(edit, move, seen, hear=moves.hear_move):
        hear(edit, move, seen._replace(in_touch=False))

    patch.setattr(moves, "hear_move", hear)


def never_joining_legs(patch):
    patch.setattr(path.Leg, "may_join", False)


def folding_ascents_away(patch):
    def add(self, *move, add=outbox.Outbox.add):
        add(self, *move)
        for each in self.moves:
            each.top = each.climb

    patch.setattr(outbox.Outbox, "add", add)


def not_saving_the_outbox(patch):
    patch.setattr(state, "Outbox", lambda run, _: outbox.Outbox(run, []))


@pytest.mark.parametrize(
    ("sabotage", "objection"),
    [
        (forgetting_repeats, "wrong depth|climb|pull check"),
        (ignoring_missed_shifts, "wrong depth|not told"),
        (letting_every_die_overrule, "wrong depth|not applied"),
        (never_joining_legs, "wrong feet|wrong path"),
        (not_saving_the_outbox, "never arrived|skipped|wrong (depth|turn)|climb|pull check"),
        *short_or_long([], [(folding_ascents_away, "pull check was missed")]),  # Slow to show.
    ],
)
def test_the_ledger_catches_a_product_that_is(sabotage, objection, game, monkeypatch):
    sabotage(monkeypatch)
    with pytest.raises(AssertionError, match=objection):
        game.play(20_000, MOVES_BETWEEN_PAUSES)
