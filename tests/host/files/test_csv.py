import pytest

from depthdie.encounter.sheet import typed_fields
from depthdie.errors import Refusal
from tests.host.files.reading import read_file

CLEAN = "name,team,con,depth,reach\nIla,party,12,-3,10\nZoë,foes,none,4,\n"
CREATURES = [
    {"name": "Ila", "team": "party", "size": "medium", "con": 12, "depth": -3, "reach": 10},
    {"name": "Zoë", "team": "foes", "size": "medium", "con": "none", "depth": 4},
]
ROWS = CLEAN.split("\n", 1)[1]

AS_SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows-1252": CLEAN.replace("-", "–").encode("cp1252"),
    "semicolons": CLEAN.replace(",", ";").replace("12", "12,0"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "spaces": CLEAN.replace(",", " , "),
    "spaces around quotes": CLEAN.replace("Ila,party", '"Ila" , "party" '),
    "headings": "Name ,TEAM,Constitution,Depth (cubes),Reach (ft)\n" + ROWS,
    "keywords": CLEAN.replace("none", "NONE").replace("10", "10 ft"),
    "empty rows": "\n,,,,\n" + CLEAN.replace("\n", '\n\n,,,,\n"",""\n'),
    "title": "Name,The reef; part 2\nSession 3\n\n" + CLEAN,
    "title with a stray quote": '"Reef\n' + CLEAN,
    "ragged": CLEAN.replace("4,\n", "4").replace("10\n", "10,,,\n"),
    "margin": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "numbers": CLEAN.replace("12", "12.0").replace("-3", "−3").replace(",4", ",+４"),
    "joined": CLEAN.replace("Zoë", CLEAN.splitlines()[0] + "\nZoë"),
    "remark": CLEAN + "# the second wave\n",
    "markdown": "".join(
        f"|{line}|\n" for line in CLEAN.replace("\n", "\n---,:-:\n", 1).split()
    ).replace(",", "|"),
    "scientific": CLEAN.replace("12", "1.2E+01").replace("-3", "-3.00E+00").replace("10", "1e1"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "version": "".join(
        f"{first},{line}\n" for first, line in zip(["format", 1, ""], CLEAN.split(), strict=True)
    ),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_it_is_really_saved_reads_like_a_clean_one(saved, form):
    loaded = read_file(saved(AS_SAVED[form]))
    assert [typed_fields(fighter) for fighter in loaded.fighters] == CREATURES


@pytest.mark.parametrize("name", ["fight.TSV", "fight.txt", "fight"])
def test_tabs_are_read_under_any_extension(saved, name):
    loaded = read_file(saved(CLEAN.replace(",", "\t"), name))
    assert [typed_fields(fighter) for fighter in loaded.fighters] == CREATURES


def test_whatever_is_ignored_is_named_on_stderr(gm, saved):
    path = saved('Reef\n,name,XP,AC,Con save,_weapon,Notes\n0,Ila,31,15,4,net,"one\n\ntwo"\n')
    result = gm.invoke("load", path)
    assert result.stdout.startswith("Loaded 1 creature from fight.csv. The rules are Endless Blue")
    assert result.stderr.splitlines() == [
        "Ignored row 1, as a title or a remark: 'Reef'.",
        "Ignored column A, which has no heading.",
        "Ignored the columns 'XP', 'Con save' and '_weapon'.",
    ]
    assert gm.creature("Ila")["con"] == 10


def test_a_slip_in_a_team_is_pointed_out(saved):
    path = saved("name,team\nIla,party\nBram,Party\nTove,prty\nA,wave1\nB,wave2\n")
    alike, *further = read_file(path).notices
    assert "'prty' are two teams" in alike
    assert [notice.split(" is a team of its own")[0] for notice in further] == [
        "'wave1'",
        "'wave2'",
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("conn", "con"),
        ("cno", "con"),
        ("kon", "con"),
        ("Dpeth", "depth"),
        ("teams", "team"),
        ("raech (ft)", "reach"),
        ("flankible", "flankable"),
    ],
)
def test_a_misspelt_column_is_refused_with_the_closest_field(gm, saved, typed, meant):
    message = gm.refused("load", saved(f"name,{typed}\nIla,5\n"))
    assert f"row 1, field {typed!r}" in message
    assert f"Did you mean {meant}?" in message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "The file is empty"),
        ("name,team\n,\n", "no creatures"),
        ("nmae,con\nIla,1\n", "Did you mean name?"),
        ("Ila,party\nBram,party\n", "row 1: No column is headed name"),
        ("name,con,CON\nIla,1,2\n", "row 1, field con: Columns B and C"),
        ("name,depth (m)\nIla,15\n", "in cubes"),
        ("name,Reach (m)\nIla,5\n", "in feet"),
        ("name\nIla\n\nILA\n", "row 4, field name: 'ILA' is already at row 2"),
        ("name,hp\nIla,3\n,4\n", "row 3, field name: This creature has no name"),
        ("name,body\nEel,D5,E5\n", "row 2, column C: 'E5' lies past the last heading"),
        ("name,body\nEel,D5 F5\n", "row 2, field body"),
        ("name,con\nIla,12.5\n", "row 2, field con"),
        ("name,depth\nIla,1.000\n", "row 2, field depth"),
        ("name,at,depth\nIla,C4-3,2\n", "row 2, field depth"),
        ("name,size\nIla,immense\n", "row 2, field span"),
        ('name,con,notes\nIla,11,"a\nb"\nBram,x\n', "row 3 (line 4), field con"),
        ('name,notes\nIla,"open\nBram,\n', "row 2: A quoted cell does not end"),
        ("Bram,party,14\nname,team,con\nTove,party,9\n", "row 1: 'Bram' looks like a creature"),
        ("name,hp\nIla,3\nTotal,3\n", "row 3, field name: 'Total' may be a row of sums"),
        ("name,conn,format\nIla,1,2\n", "row 2, field format: This is format 2"),
        ("name,format\nIla,mini\n", "not a format version"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_row_and_field(saved, text, words):
    with pytest.raises(Refusal) as refusal:
        read_file(saved(text))
    assert words in str(refusal.value)


def test_an_apostrophe_is_only_taken_off_what_it_guards(saved):
    loaded = read_file(saved("name,depth\n'quoted,'-3\n'=1+1\n=2+2\n007\n"))
    assert [fighter.name for fighter in loaded.fighters] == ["'quoted", "=1+1", "=2+2", "007"]
    assert loaded.fighters[0].creature.depth == -3
