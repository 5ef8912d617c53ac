"""An evening of three fights through the GM's page alone. The shell only reads what came of it."""

import pytest
from playwright.sync_api import expect

from depthdie.sim import Simulator
from tests.browser.hands import LAPTOP, TABLET
from tests.support.melee import MELEE
from tests.support.reading import says
from tests.support.web import running_play
from tests.support.workbooks import xlsx

PARTY = """Name,Size,HP,AC,Con,Speed
Ila,medium,31,16,14,30
Bram Stonehelm,medium,44,18,16,20
Tove,small,22,15,12,30
Brother Odo,medium,29,17,13,30
"""
TEMPLE = [["Name", "Size", "At", "Reach", "HP", "Init", "Notes"]] + [
    [name, size, cube, reach, 30, 11 if "Champion" in name else 1, f"{name} fights to the end."]
    for name, size, cube, reach in MELEE[4:]
]
CLIFFS = """Name,Size,HP,Count,At,Init,Team
Winged Kobold,small,7,8,J6+5,5,foes
Wyvern,large,110,1,H3+6,12,foes
Griffon,large,59,1,C4+4,,party
"""
CAVE = "Name,Size,HP,Depth\nGiant Eel,large,19,-3\nAboleth,large,135,-6\n"


@pytest.mark.parametrize("size", [LAPTOP, TABLET], ids=["laptop", "tablet"])
def test_three_fights_with_nothing_on_paper(gm, sit_down, tmp_path, micropython, size):
    for name, text in {"party.csv": PARTY, "cliffs.csv": CLIFFS, "cave.csv": CAVE}.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "temple.xlsx").write_bytes(xlsx(Temple=TEMPLE))
    with Simulator(2, "xiao-c3", radio=True) as sim:
        ports = [word for die in sim.dice for word in ("--port", die.port)]
        with running_play(gm, *ports) as site:
            hands = sit_down(site, size)
            prepare(hands, tmp_path)
            pair(hands, sim.dice)
            two_rounds_under_water(hands, gm, *sim.dice)
            temple = gm.json("show")
            in_the_air(hands, gm, sim.dice[0])
        hands.sees("depthdie does not answer", "#trouble")
        with running_play(gm, *ports) as site:
            hands.open(site.gm.url)
            finish_the_first(hands, gm, temple, sim.dice[0])


def prepare(hands, folder):
    hands.fill("[name=rename]", "Temple", enter=True)
    hands.choose_file(folder / "party.csv")
    hands.click("[name=team][value=party]")
    hands.button("Add all")
    for fight, file in (("", "temple.xlsx"), ("Cliffs", "cliffs.csv"), ("Cave", "cave.csv")):
        if fight:
            hands.fill("[data-verb=open] input", fight, enter=True)
        hands.choose_file(folder / file)
        hands.click("#add")
    expect(hands.page.locator("[data-window=ladder] [data-id]")).to_have_count(7)
    open_fight(hands, "Temple")
    hands.select("Griffon")
    hands.button("Remove")
    hands.tab("Prepare")
    for name, _, cube, _ in MELEE[:4]:
        hands.lift(name, int(cube[2:]), "ladder")
        hands.place(name, cube)


def open_fight(hands, name):
    hands.tab("Prepare")
    hands.button("Open", hands.page.locator("#fights li", has_text=name))
    hands.sees(name, "h1")


def pair(hands, dice):
    hands.tab("Dice")
    expect(hands.page.locator("#dice li")).to_have_count(2)
    hands.button("Pair the party's dice")
    for die, name in zip(dice, ("Ila", "Bram Stonehelm"), strict=True):
        hands.sees(f"Press OK on a spare die for {name}.")
        die.press("ok")
        expect(hands.row(name)).to_contain_text("die 100%")
    hands.button("Stop")


def two_rounds_under_water(hands, gm, ila, bram):
    for number, name in enumerate(("Ila", "Bram Stonehelm", "Brother Odo", "Tove")):
        hands.fill(hands.row(name).locator(".init"), 20 - number, enter=True)
    hands.button("Roll initiative")
    assert len(gm.json("show")["order"]) == 20
    for round in (1, 2):
        hands.sees("Ila's turn", "#turn")
        hands.hit("Sahuagin Champion1", 9)
        shows(ila, "TURN")
        ila.press("down")
        expect(hands.row("Ila").locator(".depth")).to_have_text(str(-4 - round))
        ila.press("ok")
        hands.sees("Bram Stonehelm's turn", "#turn")
        shows(bram, "TURN")
        bram.press("ok")
        hands.sees("Brother Odo's turn", "#turn")
        hands.select("Sahuagin Baron")
        hands.sees("Sahuagin Baron fights to the end.", "#card")
        if round == 1:
            hands.fill("#mark [name=rounds]", 3)
            hands.button("frightened")
        else:
            hands.hit("Tove", 5)
        hands.button("Next turn")
        hands.button("Next turn")
        hands.move("Sahuagin Champion3", ("D2", "E2")[round - 1])
        hands.sees("Ila may strike" if round == 1 else "5 ft this turn")
        hands.button("Next group")
        hands.tab("Table")
        hands.button("New round")
    hands.sees("Round 3", "header")
    expect(hands.row("Sahuagin Baron")).to_contain_text("frightened (2 rd)")
    assert gm.creature("Sahuagin Champion1")["hp"] == 12


def shows(die, words):
    for _ in range(300):
        if says(die, words):
            return
        die.wait(100)
    raise AssertionError(die.screen())


def in_the_air(hands, gm, ila):
    open_fight(hands, "Cliffs")
    hands.tab("Table")
    hands.choose("#table-tab select", "5e")
    hands.tab("Prepare")
    for name, square in (("Brother Odo", "E6"), ("Tove", "F4"), ("Bram Stonehelm", "D7")):
        hands.place(name, square)
    for carrier, name in (("Griffon", "Ila"), ("Wyvern", "Tove")):
        hands.select(carrier)
        hands.choose("[data-verb=carry] select", name)
        hands.button("Carry")
    expect(hands.row("Tove")).to_contain_text("held by Wyvern")
    for number, name in enumerate(("Ila", "Brother Odo")):
        hands.fill(hands.row(name).locator(".init"), 30 - number, enter=True)
    hands.button("Roll initiative")

    shows(ila, "TURN")
    ila.press("up", 2)
    ila.press("ok")
    hands.sees("Brother Odo's turn", "#turn")
    assert [gm.creature(name)["depth"] for name in ("Ila", "Griffon")] == [6, 6]

    aim(hands, "emanation", 15, "Spirit Guardians")
    hands.button("Place it")
    aim(hands, "sphere", 20, "Cloudkill")
    hands.sees("It would catch")
    hands.button("Place it")
    hands.type(10, enter=False)
    hands.button("half", hands.page.locator("#damage li", has_text="Winged Kobold1"))
    hands.button("Deal damage")
    kobolds = [gm.creature(f"Winged Kobold{n}")["hp"] for n in range(1, 9)]
    assert kobolds == [2] + [0] * 7
    hands.button("Fall", "#alerts")
    assert gm.creature("Winged Kobold8")["depth"] == 0

    hands.move("Brother Odo", "G5")
    hands.select("Wyvern")
    hands.button("Let go")
    hands.select("Tove")
    hands.button("Fall", "#card")
    hands.sees("3d6")
    hands.hit("Tove", 11)
    expect(hands.row("Tove")).to_contain_text("in Spirit Guardians")


def aim(hands, shape, feet, name):
    hands.button("Area…")
    hands.choose("#aim [name=by]", "Brother Odo")
    hands.choose("#aim [name=shape]", shape)
    hands.fill("#aim [name=feet]", feet)
    hands.fill("#aim [name=name]", name)
    hands.fill("#aim [name=rounds]", 10)


def finish_the_first(hands, gm, temple, ila):
    open_fight(hands, "Temple")
    now = gm.json("show")
    assert (now["round"], now["active"], now["rules"]) == (3, "Ila", "endless-blue")
    places = [{one["name"]: one["cubes"] for one in each["creatures"]} for each in (now, temple)]
    assert places[0] == places[1]
    expect(hands.row("Tove").locator(".hp")).to_have_attribute("placeholder", "6/22")
    shows(ila, "TURN")
    for name, *_ in MELEE[4:]:
        hands.hit(name, 40)
    standing = [one["name"] for one in gm.json("show")["creatures"] if not one["down"]]
    assert standing == [name for name, *_ in MELEE[:4]]
    hands.tab("Prepare")
    with hands.page.expect_download() as download:
        hands.click("text=Download")
    assert download.value.suggested_filename == "Temple.toml"
    assert download.value.path().read_text() == gm("export")
