"""Riders and saved fights over bad cables and bad air; and proof that their ledger can object."""

import pytest

from depthdie.encounter import campaign, riders
from depthdie.encounter.facts import Resumed
from depthdie.link import moves
from tests.faults.cables import START
from tests.faults.campaign_game import CampaignGame
from tests.faults.radio_game import RadioCampaign
from tests.faults.soak import short_or_long

MOVES = short_or_long(500, 25_000)
WANTED = (
    *("cables pulled", "power cuts", "host restarts", "host asleep", "repeats acknowledged"),
    *("riders", "victims", "drops", "GM's moves", "nexts", "shifts", "pairings", "undos", "redos"),
    *("riders' moves, the mount with a die", "riders' moves, the mount with no die"),
    *("carriers' moves", "victims freed by a die", "take-backs with a rider"),
    *("moves that a rider or its mount had made", "moves that overruled a rider or its mount"),
    "overruled moves counted after all",
    *("switches", "undos of a switch", "redos of a switch", "fights resumed with a rider"),
    *("foes' dice given back", "foes' dice that the party kept"),
    *("moves of another fight", "moves of a die with no creature", "presses after a switch"),
)


@pytest.mark.parametrize(
    ("game", "wanted"),
    [
        (CampaignGame, (*WANTED, "ports swapped")),
        (RadioCampaign, (*WANTED, "bridge restarts", "dice unplugged")),
    ],
    ids=["cables", "radio"],
    indirect=["game"],
)
def test_every_move_counts_once_and_in_its_own_fight(game, wanted, figures):
    game.play(MOVES, wanted)
    game.finish()
    assert game.lacking(wanted) == []
    figures(hours=round((game.now - START) / 3600, 1), **game.tally)


def leaving_the_mount_behind(patch):
    patch.setattr(riders, "leader_of", lambda _, fighter: fighter)


def keeping_tokens(patch):
    patch.setattr(campaign, "for_new_fight", lambda pairing: pairing)


def forgetting_a_closed_fights_paths(patch):
    patch.setattr(Resumed, "applied_to", lambda _, was: was)


def dropping_moves_in_silence(patch):
    patch.setattr(moves, "_report", lambda *_: None)


@pytest.mark.parametrize("game", [CampaignGame], ids=["cables"], indirect=True)
@pytest.mark.parametrize(
    ("sabotage", "objection"),
    [
        (leaving_the_mount_behind, "wrong depth|wrong carrier"),
        (keeping_tokens, "wrong fight"),
        (forgetting_a_closed_fights_paths, "came back changed"),
        (dropping_moves_in_silence, "not told"),
    ],
)
def test_the_ledger_catches_a_product_that_is(sabotage, objection, game, monkeypatch):
    sabotage(monkeypatch)
    with pytest.raises(AssertionError, match=objection):
        game.play(2000)
