import queue
import re
from contextlib import closing
from pathlib import Path

import pytest

from depthdie.api import Fight, Misuse
from depthdie.errors import Refusal
from depthdie.verbs import VERBS
from tests.support.table import SETTLED_MS

# Each as it is typed, and as it is called.
PLAY = [
    ("load example:reef", lambda f: f.load("example:reef")),
    ("add Eel --body A1,A2 --con none", lambda f: f.add("Eel", body=["A1", "A2"], con=None)),
    ("add Cod --count 2 --span 1x1x2", lambda f: f.add("Cod", count=2, span=(1, 1, 2))),
    ("set Cod1 --name Ling --no-threatens", lambda f: f.set("Cod1", name="Ling", threatens=False)),
    ("remove Ling Cod2", lambda f: f.remove("Ling", "Cod2")),
    ("flanks Shark --spots Ila", lambda f: f.flanks("Shark", spots="Ila")),
    ("down Ila 2", lambda f: f.down("Ila", 2)),
    ("flanks Shark --why Ila Bram", lambda f: f.flanks("Shark", why=("Ila", "Bram"))),
    ("up Eel --segment 2", lambda f: f.up("Eel", segment=2)),
    ("move Coral D7 D8 --forced", lambda f: f.move("Coral", "D7", "D8", forced=True)),
    ("float Ila 14", lambda f: f.float("Ila", 14)),
    ("dismiss Ila", lambda f: f.dismiss("Ila")),
    ("range Bram Shark", lambda f: f.range("Bram", "Shark")),
    ("aim sphere 20 --by Coral --range 60", lambda f: f.aim("sphere", 20, by="Coral", range=60)),
    ("blast cone 30 --at Bram --toward B2", lambda f: f.blast("cone", 30, at="Bram", toward="B2")),
    ("blast sphere 20 --depth 0", lambda f: f.blast("sphere", 20, depth=0)),
    (
        "mapless cone 30 --density sparse --odds",
        lambda f: f.mapless("cone", 30, density="sparse", odds=True),
    ),
    ("set Eel --hp 9 --init-bonus 2", lambda f: f.set("Eel", hp=9, init_bonus=2)),
    ("init Ila 9 Eel 12", lambda f: f.init("Ila", 9, "Eel", 12)),
    ("hit Eel 10", lambda f: f.hit("Eel", 10)),
    ("heal Eel 3", lambda f: f.heal("Eel", 3)),
    ("rules --floor -9 --surface none", lambda f: f.rules(floor=-9, surface=None)),
    ("range Ila Eel --across 10", lambda f: f.range("Ila", "Eel", across=10)),
    ("next --round", lambda f: f.next(round=True)),
    ("shift -2", lambda f: f.shift(-2)),
    ("undo", lambda f: f.undo()),
    ("redo", lambda f: f.redo()),
    ("pair Ila --device 3fa91c", lambda f: f.pair("Ila", device="3fa91c")),
    ("unpair Ila", lambda f: f.unpair("Ila")),
    ("carry Bram Tove", lambda f: f.carry("Bram", "Tove")),
    ("drop Tove", lambda f: f.drop("Tove")),
    ("fall Tove", lambda f: f.fall("Tove")),
    ("range Tove", lambda f: f.range("Tove")),
    ("mark Ila Eel dazed --rounds 2", lambda f: f.mark("Ila", "Eel", "dazed", rounds=2)),
    ("unmark Eel dazed", lambda f: f.unmark("Eel", "dazed")),
    ("blast cube 10 --at C4 --name Ink", lambda f: f.blast("cube", 10, at="C4", name="Ink")),
    ("areas --remove Ink", lambda f: f.areas(remove="Ink")),
    ("open Sky --new", lambda f: f.open("Sky", new=True)),
    ("fights --rename Air", lambda f: f.fights(rename="Air")),
    ("log --last 3", lambda f: f.log(last=3)),
    ("export", lambda f: f.export()),
    ("show", lambda f: f.show()),
]


@pytest.fixture
def fight(tmp_path):
    with Fight(str(tmp_path / "api.db")) as fight:
        yield fight


def test_each_verb_has_a_method_whose_data_is_what_json_prints(fight, gm, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1e9)
    for line, call in PLAY:
        assert call(fight).data == gm.json(line), line
    assert VERBS.keys() - {line.split()[0] for line, _ in PLAY} == {
        "accept",
        "both",
        "devices",
        "doctor",
        "seat",
    }


def test_an_answer_has_lines_and_warnings_and_outlasts_its_fight(tmp_path):
    with Fight(tmp_path / "fight.db") as fight:
        fight.add("Ila", con=3)
        answer = fight.up("Ila", 4)
        fight.remove("Ila")
    assert answer.lines == ["Ila swam up 4, from 0 to +4. 20 ft this turn."]
    assert answer.warnings == ["PULL CHECK: Ila rose 4 cubes, more than Con 3."]
    assert answer.data["depth"] == 4


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda f: f.up("Ile"), "Did you mean Ila?"),
        (lambda f: f.up("Ila", 1.5), "not a whole number"),
        (lambda f: f.shift("far"), "not a whole number"),
        (lambda f: f.float("Ila", -1), "floats only upward"),
        (lambda f: f.blast("torus", 20, at="C4"), "no shape"),
        (lambda f: f.add("Eel", con=0), "not a Con score"),
        (lambda f: f.add("Eel", count=0), "adds nobody"),
        (lambda f: f.load(f.store.path), "the encounter's own file"),
    ],
)
def test_a_refusal_changes_nothing_and_names_no_flag(fight, call, words):
    fight.add("Ila")
    with pytest.raises(Refusal, match=re.escape(words)) as refusal:
        call(fight)
    assert "--" not in str(refusal.value)
    assert len(fight.log().lines) == 1


def test_arguments_that_clash_are_named_as_the_caller_gave_them(fight, gm):
    with pytest.raises(Misuse, match="only one of `at`, `depth` and `body`"):
        fight.add("Ila", at="C4", depth=1)
    assert "only one of --at, --depth and --body" in gm.refused("add Ila --at C4 --depth 1", code=2)
    with pytest.raises(TypeError, match="'constitution'"):
        fight.add("Ila", constitution=12)


def test_a_link_tells_each_listener_of_a_press_before_it_settles(lay_table):
    table = lay_table()
    die, heard = table.add("Ila"), [queue.SimpleQueue(), queue.SimpleQueue()]

    def wait_for(told, condition):
        while not condition(*told.get(timeout=30)):
            pass

    with Fight(table.gm.path) as fight, closing(fight.link([die.port])) as link:
        for told in heard:
            link.listen(lambda *news, told=told: told.put(news))
        wait_for(heard[0], lambda report, _: report.dice)
        die.press("down", 2)
        for told in heard:
            wait_for(told, lambda report, _: report.pressed == {die.id: -2})
        assert fight.show().data["creatures"][0]["depth"] == 0
        die.wait(SETTLED_MS)
        wait_for(heard[1], lambda _, events: any("swam down 2" in one.text for one in events))
        assert [one["depth"] for one in fight.devices().data["devices"]] == [-2]


def test_a_listener_can_close_the_link_and_its_failure_is_raised_by_wait(fight, tmp_path):
    link = fight.link(str(tmp_path / "no-port"))
    heard = []
    link.listen(lambda _, events: (heard.extend(events), link.close()))
    link.wait()
    link.close()
    assert [f"There is no port {tmp_path}" in event.text for event in heard] == [True]
    with closing(fight.link(str(tmp_path / "no-port"))) as link, pytest.raises(ZeroDivisionError):
        link.listen(lambda *_: 1 / 0)
        link.wait()


def test_a_fight_stays_with_its_file_when_the_program_changes_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "inner").mkdir()
    with Fight("fight.db") as fight:
        monkeypatch.chdir("inner")
        assert fight.add("Ila", at=None, depth=2).data["creatures"][0]["depth"] == 2
        with pytest.raises(Refusal, match="There is no port"):
            fight.sync(ports=[str(tmp_path / "no-port")])
    assert list((tmp_path / "inner").iterdir()) == []


def test_the_manuals_example_prints_what_it_shows(tmp_path, monkeypatch, capsys):
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    example, shown = re.search(r"```python\n(.*?)```\s*```text\n(.*?)```", page, re.DOTALL).groups()
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert capsys.readouterr().out == shown


def test_next_can_be_held_to_the_turn_that_it_is_meant_for(fight):
    turn = fight.store.read().table.turn
    assert fight.next(round=True, turn=turn).data["round"] == 2
    with pytest.raises(Refusal, match="ended already"):
        fight.next(round=True, turn=turn)
