import pytest

from depthdie.api import Fight
from depthdie.errors import Refusal
from depthdie.table.typed_verb import TypedVerb
from depthdie.table.verbs import read_line

HEADER = "Name,Size,Con,Fort,Init,Space,Reach\n"
SHARK = "Giant Shark,Huge,21,9,2,15,5\n"
BESTIARY = (
    f"{HEADER}{SHARK}reef-shark,Medium,13,5,-1,5,5\nKrill Swarm,Fine,10,2,0,10,0\n"
    "Trench Maw,Huge,23,6,1,15,10\nTrench Maw,Huge,25,6,1,15,15\nEel: 2,Small,-,0,4,5,5\n"
)
HUGE = {"size": "huge", "con": 21, "reach": 5, "init_bonus": 2}


def names(answer):
    return [one["name"] for one in answer["creatures"]]


def test_picks_come_in_their_order_and_number_on(gm, saved):
    path = saved(BESTIARY)
    first = gm.json("load --pick 'Reef Shark' --pick 'giant shark:2'", path)
    assert names(first) == ["reef-shark", "Giant Shark1", "Giant Shark2"]
    more = gm.json("load --add --pick 'Giant Shark:2' --pick reef-shark:1", path)
    assert names(more)[3:] == ["Giant Shark3", "Giant Shark4", "reef-shark1"]
    assert "already in the encounter" in gm.refused("load --add --pick reef-shark", path)


def test_a_pick_has_its_rows_values_and_its_initiative_is_a_bonus(read):
    creatures, notices = read(BESTIARY, "Giant Shark", "Krill Swarm", "Eel: 2")
    assert creatures == [
        HUGE,
        {"size": "fine", "span": [2, 2, 2], "reach": 0},
        {"size": "small", "con": "none", "reach": 5, "init_bonus": 4},
    ]
    assert "Read column E ('Init') as init_bonus, since it is a bestiary." in notices


def test_a_pick_from_an_encounter_keeps_its_number_in_the_order(read):
    assert read("name,depth,init\nIla,-3,17\nEel,0,2\n", "Ila")[0] == [{"depth": -3, "init": 17}]


def test_a_bestiary_with_no_initiative_gives_the_bonus_of_dex(read):
    assert read("name,dex\nEel,7 (-2)\n", "Eel")[0] == [{"init_bonus": -2}]


def test_rows_that_are_not_picked_show_that_cons_are_modifiers(read):
    assert read("name,con\nEel,3\nFry,-1\n", "Eel")[0] == [{"con": 16}]


def test_namesakes_are_named_with_a_way_to_choose(read):
    for pick in ("Trench Maw:2", "Trench Maw#3"):
        with pytest.raises(Refusal, match="'Trench Maw#1' for row 5 or 'Trench Maw#2' for row 6"):
            read(BESTIARY, pick)
    creatures, _ = read(BESTIARY, "Trench Maw#2:2", "Trench Maw#1")
    assert [one["con"] for one in creatures] == [25, 25, 23]
    assert read(HEADER + SHARK + SHARK, "Giant Shark")[0] == [HUGE]


@pytest.mark.parametrize(
    ("pick", "words"),
    [
        ("Gaint Shark:2", "no creature 'Gaint Shark' to pick. Did you mean 'Giant Shark'"),
        ("shark", "Did you mean 'reef-shark' or 'Giant Shark'?"),
        ("giant shark x2", "For a count, write 'Giant Shark:2'."),
        ("zzz", "The first are 'Giant Shark', "),
        ("", "no creature ''"),
        *((f"Giant Shark:{count}", "count of 1 to 1,000") for count in ("", 0, -1, 1001, 1.5)),
    ],
)
def test_a_mistyped_pick_gets_the_way_out(gm, saved, pick, words):
    assert words in gm.refused("load", saved(BESTIARY), "--pick", pick)


def test_picks_past_an_encounters_limit_are_refused(read):
    with pytest.raises(Refusal, match="at most 1,000"):
        read(BESTIARY, "Giant Shark:600", "Krill Swarm:600")


@pytest.mark.parametrize(
    "row",
    [
        *("Bad,Enormous,lots", "Bad,Huge,1,2,3,4,5,6,7", ",Huge,3", "Total,,300", "Bad,Huge,-3"),
        *('Bad,"open', 'Bad,"5" long",3', "Bad," + "x" * 200_000, "Bad\x01,Huge"),
    ],
    ids=lambda row: row[:20],
)
def test_a_row_that_is_not_picked_cant_spoil_the_load(read, row):
    text = f"{HEADER}{row}\n{SHARK.replace('Huge', chr(34) + 'Huge' + chr(34))}{row}\n"
    assert read(text, "Giant Shark")[0] == [HUGE]
    with pytest.raises(Refusal):
        read(text)


def test_a_broken_row_is_refused_when_it_is_picked(read):
    with pytest.raises(Refusal, match="row 2: A quoted cell does not end"):
        read(f'{HEADER}Bad,"open\n{SHARK}', "Bad")


def test_a_toml_table_that_is_not_picked_cant_spoil_the_load(read):
    text = '[[creature]]\nname = "Bad"\ndpeth = 1\ncon = 0\n[[creature]]\nname = "Eel"\ncon = 9\n'
    assert read(text, "Eel:2")[0] == [{"con": 9}] * 2


def test_twenty_thousand_rows_can_be_picked_from_and_no_more(read):
    text = "name,con,lore\n" + "".join(f'Fish{n},12,"{"x" * 300}\n."\n' for n in range(20_000))
    assert read(text, "Fish19999")[0] == [{"con": 12}]
    with pytest.raises(Refusal, match="with --pick"):
        read(text)
    with pytest.raises(Refusal, match="at most 20,000"):
        read(text + "Eel\n", "Fish1")


def test_several_files_load_as_one(gm, saved):
    party, foes = saved("name,team,xp\nIla,party,3\n", "party.csv"), saved(HEADER + SHARK)
    loaded = gm.json("load", party, foes)
    assert names(loaded) == ["Ila", "Giant Shark"]
    assert loaded["notices"][0] == f"{party}: Ignored the column 'xp'."
    assert names(gm.json("load --pick 'Giant Shark' --pick Ila", party, foes))[1] == "Ila"
    again = saved("name\nILA\n", "again.csv")
    assert f"is already at row 2 of {party}" in gm.refused("load", party, again)


def test_a_script_and_the_live_view_can_pick(tmp_path, saved):
    path, encounter = saved(BESTIARY), tmp_path / "e.db"
    words = read_line(f'load "{path}" --pick "Giant Shark:2"')
    assert TypedVerb(words, encounter, 80, None).run().refusal is None
    with Fight(encounter) as fight:
        answer = fight.load(file=path, add=True, pick="Krill Swarm")
    assert names(answer.data) == ["Giant Shark1", "Giant Shark2", "Krill Swarm"]
