"""Hit points by each game's book. The expected values are model-labelled."""

import pytest

from tests.support.gm import play


def nerys(gm, *keys):
    return tuple(gm.creature("Nerys")[key] for key in keys)


@pytest.mark.parametrize(
    ("rules", "hit", "healed"),
    [("5e", 0, 4), ("pf2e", 0, 4), ("d20", -7, -3), ("endless-blue", -7, -3)],
)
def test_healing_starts_from_the_lowest_that_the_game_has(gm, rules, hit, healed):
    """https://github.com/encounterplus/encounterplus/issues/354"""
    play(gm, f"rules {rules}; add Nerys --team party --hp 10; hit Nerys 17")
    assert nerys(gm, "hp", "down", "dying") == (hit, True, True)
    gm("heal Nerys 4")
    assert nerys(gm, "hp", "down", "dying") == (healed, healed < 0, healed < 0)


def test_temporary_ones_go_first_and_healing_stops_at_the_maximum(gm):
    """https://github.com/foundryvtt/dnd5e/issues/2871"""
    play(gm, "rules 5e; add Nerys --hp 20 --temp-hp 9; set Nerys --temp-hp 6")
    assert gm("hit Nerys 4") == "Hit for 4: Nerys has 20 of 20 hp and 2 temporary.\n"
    gm("hit Nerys 5")
    assert nerys(gm, "hp", "temp_hp") == (17, 0)
    gm("heal Nerys 70")
    assert nerys(gm, "hp", "max_hp", "temp_hp") == (20, 20, 0)


@pytest.mark.parametrize(
    ("lines", "hp", "most"),
    [
        ("add Nerys --hp 12/30", 12, 30),
        ("add Nerys --max-hp 30", 30, 30),
        ("add Nerys --hp 30; set Nerys --hp 12", 12, 30),
        ("add Nerys --hp 30; set Nerys --hp 37", 37, 37),
        ("add Nerys --hp 30; set Nerys --max-hp 20", 20, 20),
        ("add Nerys --hp 30; set Nerys --hp none; set Nerys --hp 9", 9, 9),
        ("add Nerys --hp 30 --max-hp none; heal Nerys 9", 39, None),
        ("add Nerys --hp -2; heal Nerys 9", 7, None),
        ("rules 5e; add Nerys --hp -2/8", 0, 8),
    ],
)
def test_the_maximum_is_the_first_given_until_it_is_set(gm, lines, hp, most):
    play(gm, lines)
    assert nerys(gm, "hp", "max_hp") == (hp, most)


def test_hit_points_above_a_maximum_that_is_given_with_them_are_refused(gm):
    assert "its maximum can't be 30" in gm.refused("add Nerys --hp 40 --max-hp 30")


def test_at_exactly_0_it_is_disabled_or_down_as_the_rules_change(gm):
    play(gm, "rules d20; add Nerys --hp 10; add Eel --hp 3; hit Nerys Eel 10")
    assert (nerys(gm, "hp", "down"), "disabled" in gm("show")) == ((0, False), True)
    gm("rules 5e")
    assert (nerys(gm, "down", "dying"), gm.creature("Eel")["hp"]) == ((True, False), 0)
    gm("undo")
    assert (nerys(gm, "down"), gm.creature("Eel")["hp"]) == ((False,), -7)


def test_who_is_down_stays_down_when_the_rules_change(gm):
    play(gm, "add Nerys --hp 10; hit Nerys 17")
    assert "Nerys is down at 0 hp" in gm("rules 5e")
    assert "Nerys is down at -1 hp" in gm("rules d20")
    play(gm, "undo; undo")
    assert nerys(gm, "hp", "down") == (-7, True)


def test_and_when_a_load_changes_them(gm):
    play(gm, "rules 5e; add Nerys --team party --hp 10; hit Nerys 17")
    assert "Nerys is dying at -1 hp" in gm("load example:trench --keep party")


def test_a_groups_turn_stops_at_one_who_is_dying(gm):
    play(gm, "add Hero --count 3 --team party --hp 5; add Orc; init Hero 10 Orc 5; hit Hero2 9")
    assert gm.json("next --group")["active"] == "Hero2"


@pytest.mark.parametrize(
    ("text", "hp"),
    [
        ("Current HP,HP\nNerys,5,20", 5),
        ("HP,HP current\nNerys,20,5", 5),
        ("HP,Cur HP\nNerys,20,", 20),
    ],
)
def test_beside_the_current_hit_points_a_plain_hp_is_the_maximum(gm, tmp_path, text, hp):
    (tmp_path / "party.csv").write_text(f"name,{text}\n")
    gm("load", tmp_path / "party.csv")
    assert nerys(gm, "hp", "max_hp") == (hp, 20)


def test_the_dying_keep_their_turn_until_the_gm_marks_them_down(gm):
    """https://github.com/foundryvtt/dnd5e/issues/1366"""
    play(gm, "rules 5e; add Gulper --hp 30; add Nerys --team Party --hp 10; add Eel --hp 1")
    play(gm, "init Gulper 18 Nerys 12 Eel 5; hit Nerys Eel 10")
    assert gm("next") == "It is Nerys's turn. Dying: make a death save.\n"
    assert play(gm, "next")["active"] == "Gulper"
    assert play(gm, "set Nerys --down; next") == {
        "round": 3,
        "in_areas": [],
        "active": "Gulper",
        "order": ["Gulper", "Nerys", "Eel"],
    }
