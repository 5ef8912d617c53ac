"""Areas that last. The expected values are model-labelled."""

import pytest

from depthdie.api.player import Player
from tests.support.gm import play

DUEL = "rules 5e; add Nerys --team party --at C5; add Gulper --at J5+2; init Nerys 20 Gulper 10"


def caught(gm):
    return {area["name"]: area["caught"] for area in gm.json("areas")["areas"]}


def test_an_emanation_moves_with_its_source_and_ends_with_it(gm):
    """https://github.com/kandashi/Active-Auras/issues/100"""
    assert play(gm, f"{DUEL}; blast emanation 15 --at Nerys --name Guardians")["caught"] == []
    moved = gm.json("move Nerys H5")
    assert (moved["enters"], moved["entered"]) == ([], [{"name": "Gulper", "area": "Guardians"}])
    assert caught(gm) == {"Guardians": ["Gulper"]}
    assert gm.json("next")["in_areas"] == ["Guardians"]
    assert "Gulper ended its turn in Guardians." in gm("next")
    assert "Guardians has ended." in gm("remove Nerys")
    assert caught(gm) == {}
    gm("undo")
    assert caught(gm) == {"Guardians": ["Gulper"]}


def test_an_emanation_that_passes_over_a_creature_counts_as_entered(gm):
    play(gm, f"{DUEL}; blast emanation 10 --at Nerys --name Guardians")
    assert "Gulper entered Guardians." in gm("move Nerys R5")
    assert caught(gm) == {"Guardians": []}


@pytest.mark.parametrize(
    ("lines", "enters"),
    [
        ("move Gulper A5", ["Cloud"]),
        ("move Gulper A5+0 --forced", ["Cloud"]),
        ("move Gulper A5 --teleport", []),
        ("move Gulper F5 --teleport", ["Cloud"]),
        ("move Gulper J12 A12 A5", []),
        ("move Gulper F5; move Gulper A5", []),
        ("move Gulper F5; down Gulper", []),
        ("move Gulper F5+9; next; next; fall Gulper", ["Cloud"]),
        ("set Gulper --at F5-6; float Gulper 20", ["Cloud"]),
        ("shift 30; move Gulper A5", ["Cloud"]),
    ],
)
def test_a_move_enters_at_any_point_of_its_way(gm, lines, enters):
    play(gm, f"{DUEL}; move Nerys C12; blast sphere 10 --at F5+1 --name Cloud; next")
    assert play(gm, lines)["enters"] == enters


def test_the_two_halves_of_a_move_enter_only_what_their_straight_line_does(gm):
    play(gm, "add Ila --at A1+8; blast cube 5 --at E1+4 --name Mine; down Ila 8")
    assert gm.json("move Ila I1")["enters"] == ["Mine"]


def test_rounds_run_out_as_the_turn_that_placed_it_starts(gm):
    play(gm, f"{DUEL}; blast sphere 10 --at E5 --name Cloud --rounds 2; blast cube 5 --at A1")
    left = [[one["rounds"] for one in play(gm, "next; areas")["areas"]] for _ in range(3)]
    assert left == [[2], [1], [1]]
    assert "Cloud has ended." in gm("next")
    assert (caught(gm), play(gm, "undo; show")["areas"][0]["rounds"]) == ({}, 1)


def test_placing_it_again_moves_it_with_its_rounds_and_its_secret(gm):
    play(gm, f"{DUEL}; blast sphere 10 --at C5 --name Cloudkill --rounds 3 --secret; next; next")
    assert "Gulper entered it." in gm("blast cloud --at J5+2")
    [area] = gm.json("areas")["areas"]
    assert (area["caught"], area["rounds"], area["secret"]) == (["Gulper"], 2, True)


def test_a_spell_is_remembered_in_every_fight(gm):
    play(gm, f"{DUEL}; blast sphere 20 --at A1 --name Fireball --once")
    play(gm, "blast wall 30 --at A1 --toward B1 --height 10 --name 'Wall of Fire' --rounds 10")
    play(gm, "open Next --new; add Eel --at D1+1")
    assert (gm.json("blast Fireball --at D1")["caught"], caught(gm)) == (["Eel"], {})
    assert gm.json("blast 'wall of' --at A1 --toward B1")["cubes"] == 12
    assert gm.json("areas")["areas"][0]["rounds"] == 10
    gm("areas --forget Fireball")
    assert "no shape or spell" in gm.refused("blast Fireball --at D1", code=2)


@pytest.mark.parametrize(
    ("toward", "inside", "cubes"),
    [
        ("Z5", ["C5", "H5+1"], 12),
        ("C1", ["C5", "C2"], 12),
        ("D6", ["C5", "F8+1"], 8),  # Its fourth square is 20 ft from the first, and its fifth 30.
    ],
)
def test_a_wall_is_one_cube_thick_and_rises_from_its_origin(gm, toward, inside, cubes):
    for cube in ("B5", "C5", "C5-1", "C5+2", "H5+1", "I5", "D4", "C2", "F8+1", "G9", "E6"):
        gm(f"add {cube} --at {cube}")
    wall = gm.json(f"blast wall 30 --at C5/C5 --toward {toward}/{toward} --height 10")
    assert (wall["caught"], wall["cubes"]) == (inside, cubes)


def test_nobody_slips_between_the_cubes_of_a_slanting_wall(gm):
    play(gm, "add Eel --at D3; blast wall 30 --at B2 --toward F6 --height 5 --name Fire")
    assert gm.json("move Eel C4")["enters"] == ["Fire"]


@pytest.mark.parametrize("lasting", ["", "--name Breath"])
@pytest.mark.parametrize("shape", ["cone", "line", "emanation"])
def test_with_no_squares_what_spreads_from_a_caster_spares_it(gm, shape, lasting):
    play(gm, "add Ila --team party --hp 9; add Eel --hp 9")
    assert gm.json(f"blast {shape} 15 --depth 0 --by Ila {lasting}")["caught"] == ["Eel"]
    assert gm.json("blast sphere 15 --depth 0 --by Ila")["caught"] == ["Ila", "Eel"]


def test_with_no_squares_an_area_goes_by_depth(gm):
    play(gm, "add Odo --team party --size huge; add Eel --depth 7")
    assert gm.json("blast emanation 15 --at Odo --name Guardians")["caught"] == []
    assert "Eel may have entered Guardians." in gm("down Eel 2")
    gm("down Odo")
    assert caught(gm) == {"Guardians": []}


def test_a_groups_turn_names_all_of_it_that_start_inside_once(gm):
    play(gm, "add Ila --team party; add Kobold --count 3 --at A1 --spread; init Ila 9 Kobold 5")
    gm("blast sphere 20 --at A1 --name Fog")
    assert "Kobold1 starts its turn in Fog. Kobold2 and 3 of its group start in Fog." in gm("next")
    assert "Kobold3" not in gm("next")


def test_placing_one_is_undone_alone_after_a_players_turn_has_counted_another_down(gm):
    play(gm, f"{DUEL}; next; blast cube 5 --at A1 --name Old --rounds 3; next")
    gm("blast cube 5 --at A1 --name New")
    with Player(gm.path) as player:
        player.end_turn(1)
    assert [(a["name"], a["rounds"]) for a in play(gm, "undo --own; areas")["areas"]] == [
        ("Old", 2)
    ]


@pytest.mark.parametrize(
    ("line", "cause", "code"),
    [
        ("blast sphere 10 --at A1 --rounds 2", "Give it a --name", 2),
        ("blast sphere 10 --at A1 --secret", "Give it a --name", 2),
        ("blast sphere 10 --at A1 --name Fog --rounds 0", "can't last 0 rounds", 1),
        ("blast sphere 10 --at A1 --name ''", "1 to 64 characters", 1),
        ("blast wall 30 --at A1 --toward A5", "needs a height", 1),
        ("blast wall 30 --at A1 --toward A1+3 --height 5", "runs level", 1),
        ("blast cone 30 --at C4 --toward D4 --by Ila", "goes with", 2),
        ("blast wall 30 --depth 2 --height 5", "needs squares", 1),
        ("areas --remove Fog", "no area named 'Fog'", 1),
    ],
)
def test_what_is_refused(gm, line, cause, code):
    assert cause in gm.refused(line, code=code)


@pytest.mark.parametrize(
    ("again", "secret"),
    [
        ("Trap", True),
        ("Trap --name Pit", True),
        ("cube 5 --name trap", True),
        ("Trap --no-secret", False),
    ],
)
def test_a_secret_spell_is_secret_when_it_is_placed_again(gm, again, secret):
    play(gm, "blast sphere 10 --at D4 --name Trap --secret; areas --remove Trap")
    assert play(gm, f"blast {again} --at C4; areas")["areas"][0]["secret"] == secret


def test_each_of_a_count_has_its_area_from_a_file_and_it_is_remembered(gm, tmp_path):
    (tmp_path / "a.csv").write_text("name,count,at,areas\nGhast,2,A1,Stench (emanation 5)\n")
    gm("load", tmp_path / "a.csv")
    assert caught(gm) == {"Stench1": ["Ghast2"], "Stench2": ["Ghast1"]}
    assert play(gm, "blast Stench2 --at H8")["caught"] == []
    assert " s  Stench1" in gm("show") and " t  Stench2" in gm("show")
