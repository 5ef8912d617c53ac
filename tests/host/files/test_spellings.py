"""Values and headings as stat blocks and GMs write them."""

import pytest

from depthdie.errors import Refusal

BITE = "Bite. Melee Weapon Attack: +4 to hit, reach 5 ft., one target."
TAIL = "<em>Melee Attack Roll:</em> +9, reach&nbsp;15 ft. <em>Hit:</em> 12"
BOW = "Ranged Weapon Attack: +4 to hit, range 80/320 ft."


@pytest.mark.parametrize(
    ("heading", "cell", "fields"),
    [
        *(("Con", cell, {"con": 14}) for cell in ("14 (+2)", "14(+2)", "+2 (14)", "+2", "14*")),
        *(("Con", cell, {"con": "none"}) for cell in ("N/A", "NA", "--")),
        ("Con", "8 (−1)", {"con": 8}),
        ("Con", "−1", {"con": 8}),
        ("Con", "-5", {"con": 1}),
        ("Con mod", "3", {"con": 16}),
        ("Abilities", "Str 14, Dex 12, Con 17, Int -", {"con": 17}),
        ("Abilities", "Str 14, Con —, Int 3", {"con": "none"}),
        *(
            ("Reach", cell, {"reach": 10})
            for cell in ("10 feet", "5 ft. (10 ft. with bite)", "2 squares", "10ft (+1 whip, 2d6)")
        ),
        *(
            ("Reach", cell, {"reach": 5})
            for cell in (
                *("5 ft. or range 20/60 ft.", "5 ft. (30 ft. range)"),
                *("5 (Bite DC 15)", "5 ft., 20 tentacles"),
            )
        ),
        *(("Size", cell, {"size": "large"}) for cell in ("lg", "L", "Large (tall)", "Large beast")),
        ("Size", "Large (long)", {"size": "large", "reach": 5}),
        ("Size", "grg", {"size": "gargantuan"}),
        ("Size", "Small or Medium", {"size": "small"}),
        ("Size", "Medium or Small", {}),
        ("Type", "Huge swarm of Tiny beasts, unaligned", {"size": "huge"}),
        *(("HP", cell, {"hp": 45}) for cell in ("45 (6d10+12)", "6d10+12 (45 hp)", "45 hp")),
        ("Max HP", "45", {"hp": 45}),
        ("Hit Dice", "1/4 d8 (1 hp)", {"hp": 1}),
        *(
            ("Speed", cell, {"speed": 40})
            for cell in (
                *("swim 40 ft.", "50 ft., swim 40 ft.", "30ft, Fly 40ft (hover), swim 20ft"),
                *("5 ft., 40 ft. fly (perfect)", "40 ft. (8 squares), climb 50 ft."),
                *("40, Air Walk 25", "6 squares, fly 8 squares", "30 ft., swim speed of 40 ft."),
                *("30 ft., ﬂy 40 ft.", "30 ft. swim 40 ft. hover"),
                *("30 ft., fly - 40 ft.", "40 fly 30 walk", "20 ft, 40 ft (fly)"),
            )
        ),
        ("Speed", "30 ft., fly (good) 1,000 ft.", {"speed": 1000}),
        ("Swim speed", "40", {"speed": 40}),
        ("Init", "+7 (17)", {"init_bonus": 7}),
        ("Space", "10", {"span": [2, 2, 2]}),
        ("Space", "10 ft. by 20 ft.", {"span": [2, 4, 2]}),
        ("Space/Reach", "15 ft./10 ft. (20 ft. with arm)", {"span": [3, 3, 3], "reach": 20}),
        ("Space/Reach", "2-1/2 ft./0 ft.", {"reach": 0}),
        *(
            (heading, "-15", {"depth": -3})
            for heading in ("Elevation", "Elevation (ft)", "Depth in feet", "Altitude")
        ),
        ("Elevation", "13 ft.", {"depth": 3}),
        ("Depth", "20 ft. below", {"depth": -4}),
        ("Actions", f"{BITE} | {TAIL} | {BOW}", {"reach": 15}),
        ("Melee", "arm +9 (1d6, 20-ft. reach)", {"reach": 20}),
        ("Actions", "Melee Weapon Attack: +6 to hit, 15 ft., one target.", {"reach": 15}),
        ("Actions", "Melee or Ranged Attack: +6 to hit, 5 ft. or 20/60 ft.", {"reach": 5}),
        ("Actions", f"{BITE} Ranged Spell Attack: +4 to hit, reach 120 ft.", {"reach": 5}),
        ("Actions", f"{BITE} +7 to hit (with advantage, if it bleeds), reach 10'", {"reach": 10}),
        ("Actions", f"{BITE} Grow. It gains a reach of 10 feet.", {"reach": 5}),
        ("Melee", "claw +9 (agile, reach 10), 1d6", {"reach": 10}),
        ("Reach", "5-10", {"reach": 10}),
        ("Actions", "Bite, with a reach of 15 feet", {"reach": 15}),
        ("Space/Reach", "10 ft. by 10 ft./5 ft.", {"span": [2, 2, 2], "reach": 5}),
        ("Reach", "15 ft. (20 ft. w/bite)", {"reach": 20}),
        ("Attacks", "reach 3 m", {"reach": 10}),
        ("Notes", BITE, {"reach": 5, "notes": BITE}),
        ("Tactics", BITE, {"reach": 5}),
        ("Armor Class", "15 (natural armor)", {"ac": 15}),
        ("AC", "17, touch 12, flat-footed 15", {"ac": 17}),
    ],
)
def test_a_stat_blocks_spelling_is_converted_with_a_notice(read, heading, cell, fields):
    creatures, notices = read(f'name,{heading}\nIla,"{cell}"\n')
    assert creatures == [fields]
    assert any(f"column B ({heading!r}): " in one and " for Ila" in one for one in notices)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *(("Actions", BOW), ("Lore", "It can reach 30 ft. up the mast"), ("_Actions", BITE)),
        *(("Type", "Magical beast"), ("Swim", "1"), ("Swim", "+10"), ("Height (ft)", "10")),
        *(("Con save", "+5"), ("Hit Dice", "4d10"), ("Size", "NULL"), ("Dex", "18")),
        ("Actions", "It parries a melee attack, 10 ft. away or less."),
        ("Actions", "Ranged Spell Attack: +5 to hit, 120 ft., one target."),
        ("Speed", "caminando 10 pies, volando 60 pies"),
    ],
)
def test_what_only_looks_like_a_value_is_not_taken(read, heading, cell):
    assert read(f'name,{heading}\nIla,"{cell}"\n')[0] == [{}]


@pytest.mark.parametrize(
    ("field", "cell"),
    [
        *(("con", "-6"), ("con", "12 or 14"), ("size", "varies"), ("depth", "15 m")),
        *(
            ("reach", "3 m"),
            ("reach", "1.25E1"),
            ("reach", "7 feet"),
            ("reach", "10.000"),
            ("reach", "5/10/2002"),
        ),
    ],
)
def test_a_strict_value_that_makes_no_sense_is_still_refused(read, field, cell):
    with pytest.raises(Refusal, match=f"row 2, field {field}: .*{cell}"):
        read(f"name,{field}\nIla,{cell}\n")


@pytest.mark.parametrize(
    ("cells", "cons"),
    [("+3 0 2", [16, 10, 14]), ("3 -1 0", [16, 8, 10]), ("+3 14 8", [16, 14, 8]), ("9 8", [9, 8])],
)
def test_one_sign_among_small_numbers_makes_them_all_modifiers(read, cells, cons):
    rows = "".join(f"Fish{i},{cell}\n" for i, cell in enumerate(cells.split()))
    assert [one.get("con", 10) for one in read("name,con\n" + rows)[0]] == cons


@pytest.mark.parametrize("others", ["B,9", "B,-1\nC,10"])
def test_a_con_that_may_have_lost_its_sign_is_a_score_but_is_pointed_out(read, others):
    creatures, notices = read(f"name,con,dex\nA,3,4\n{others}\n", "A")
    assert creatures == [{"con": 3}]  # Nor is a bonus made of that Dex.
    assert "If they are modifiers, head them Con mod." in " ".join(notices)


@pytest.mark.parametrize(
    ("heading", "cell", "words"),
    [
        ("Faction", "Guild", "Read column B ('Faction') as the team."),
        ("Amount", "50", "Read column B ('Amount') as the count."),
        ("Init", "-5", "For bonuses, head it Init bonus."),
    ],
)
def test_a_reading_that_the_gm_may_not_have_meant_is_pointed_out(read, heading, cell, words):
    assert words in " ".join(read(f"name,{heading}\nIla,{cell}\n")[1])


def test_a_signed_con_is_a_modifier_in_toml_and_on_the_command_line(read, gm):
    text = '[[creature]]\nname = "A"\ncon = +3\n[[creature]]\nname = "B"\ncon = 14\n'
    assert read(text)[0] == [{"con": 16}, {"con": 14}]
    gm("add Ila --con +3")
    assert gm.creature("Ila")["con"] == 16


def test_a_fields_own_column_wins_and_the_other_is_named_as_ignored(read):
    text = f'name,Team,Side,Con,Con mod,Reach,Actions\nIla,,port,13,1,10,"{BITE}"\n'
    creatures, notices = read(text)
    assert creatures == [{"con": 13, "reach": 10}]
    assert notices[0] == "Ignored the columns 'Side', 'Con mod' and 'Actions'."


def test_a_stat_block_says_what_took_a_default_and_a_plain_file_does_not(read):
    assert read("name,size\nIla,large\n")[1] == []
    assert read(f'name,size,actions\nIla,large,"{BOW}"\n')[1][1:] == [
        "Took the default con, 10, for Ila.",
        "Took the default reach for Ila.",
    ]


@pytest.mark.parametrize(
    ("size", "space", "span"),
    [("huge", "15", None), ("tiny", "2/1/2002", None), ("immense", "40 ft.", [8, 8, 8])],
)
def test_a_space_sets_the_span_only_where_the_size_does_not(read, size, space, span):
    (creature,), notices = read(f"name,size,space\nIla,{size},{space}\n")
    assert creature.get("span") == span
    assert not any(notice.startswith("Ignored") for notice in notices)


def test_a_roster_has_sides_counts_and_elevations(gm, saved):
    text = "Monster,Side,Qty,Init,HP,Elevation (ft)\nIla,party,1,17,31,-15\nEel,foes,x3,9,11,-20\n"
    loaded = gm.json("load", saved(text + "Crab,foes,0\nEel2,foes\n"))
    keys = ("name", "team", "init", "hp", "depth")
    assert [tuple(one[key] for key in keys) for one in loaded["creatures"]] == [
        ("Ila", "party", 17, 31, -3),
        *((f"Eel{number}", "foes", 9, 11, -4) for number in (3, 4, 5)),
        ("Eel2", "foes", None, None, 0),
    ]
    assert "Left out Crab, for a count of 0." in loaded["notices"]


def test_a_count_at_a_square_spreads_out(read):
    creatures, notices = read("name,count,at\nEel,3,C4-1\nIla,,D4-1\n")
    assert len({one["at"] for one in creatures}) == 4
    assert (creatures[0]["at"], creatures[3]["at"]) == ("C4-1", "D4-1")
    assert "nearest free cubes" in notices[0]


@pytest.mark.parametrize("header", ["Fort", "Size,Site", "Con,Cost,Conn", "Atk", "Turn"])
def test_a_near_miss_of_a_field_that_is_there_is_no_typo(read, header):
    (notice,) = read(f"name,{header}\nIla\n")[1]
    assert notice.startswith("Ignored the column")
    assert "Did you mean" not in notice


def test_in_toml_the_field_must_be_beside_its_near_miss(read):
    first = '[[creature]]\nname = "A"\nsize = "large"\n'
    second = '[[creature]]\nname = "B"\nsite = "reef"\n'
    assert len(read(f'{first}site = "wreck"\n{second}')[0]) == 2
    with pytest.raises(Refusal, match="Did you mean size"):
        read(first + second)


def test_a_wide_table_is_never_refused_for_a_heading(read):
    own = ",".join(f"Skill {number}" for number in range(400))
    assert read(f"name,Dpeth,{own}\nIla,3\n")[1] == [
        "Ignored the columns 'Skill 0', 'Skill 1', 'Skill 2', 'Skill 3', 'Skill 4', 'Skill 5', "
        "'Skill 6', 'Skill 7', 'Skill 8', 'Skill 9' and 390 more.",
        "Ignored the column 'Dpeth'. Did you mean depth?",
    ]
