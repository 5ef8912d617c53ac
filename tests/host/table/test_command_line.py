import pytest

from depthdie.errors import Refusal
from depthdie.table import verbs
from tests.host.table.seat import live, seated


@live
async def test_an_empty_table_says_what_to_do_and_a_name_stays_text(gm):
    async with seated(gm) as seat:
        assert "Press a to add a creature" in seat.text
        await seat.press("b")
        assert "There is nobody here yet" in seat.text
        await seat.type("a[red]Bob --team [/b] --con 1 --at C4")
        await seat.sees("Added [red]Bob ([/b]) at C4.")
        await seat.type("mD5+2")
        await seat.sees("! PULL CHECK: [red]Bob rose 2 cubes")
        await seat.press("p")
        assert "Press OK on the die for [red]Bob" in seat.lines[0]
    assert gm.creature("[red]Bob")["cubes"] == [[4, 5, 2]]


@live
async def test_answers_refusals_and_history(reef):
    async with seated(reef) as seat:
        await seat.type(":range Ila Shrak")
        await seat.sees("Did you mean Shark?")
        await seat.press(":", "up", "ctrl+w", "s", "h", "tab", "enter")
        await seat.sees(reef("range Ila Shark").strip())
        await seat.type(":depthdie aim sphere 20 --by Coral")
        await seat.sees("blast sphere 20 --at")
        await seat.press("tab")
        assert "Bram" in seat.lines[0]
        assert "--at" not in seat.text


@live
async def test_tab_goes_through_the_completions(reef):
    reef("add 'Sea Hag'")
    async with seated(reef) as seat:
        await seat.press(*":flo", "tab", *"se", "tab")
        assert seat.lines[-1] == ":float Serpent"
        await seat.press("tab")
        assert seat.lines[-1] == ':float "Sea Hag"'
        await seat.press(*"--j", "tab")
        assert seat.lines[-1] == ':float "Sea Hag" --json'


@pytest.mark.parametrize("verb", ["table", "sync", "SIM", "demo", "flash"])
def test_verbs_that_need_a_terminal_or_the_ports_are_explained(verb):
    for line in (f"{verb} --port x", f"{verb} --help", f"help {verb}"):
        with pytest.raises(Refusal, match=r"table|terminal"):
            verbs.read_line(line)


@pytest.mark.parametrize(
    "name",
    ["O'Neil", "Sea Hag", "'Tis", 'The "Eel"', "C:\\x", "#1", "a'b c'", "深海\u3000王", "a\"b' c"],
)
def test_a_name_that_the_view_types_reads_back_the_same(name):
    assert verbs.split(f"move {verbs.quoted_word(name)} C4") == ["move", name, "C4"]


def test_lines_are_read_as_people_type_them():
    assert verbs.split("range O'Neil D'Arcy") == ["range", "O'Neil", "D'Arcy"]
    assert verbs.split("up 'Sea Hag' 2") == ["up", "Sea Hag", "2"]
    assert verbs.split("range O'Neil 'Sea Hag'") == ["range", "O'Neil", "Sea Hag"]
    assert verbs.split('add Eel --team="deep ones"') == ["add", "Eel", "--team=deep ones"]
    with pytest.raises(Refusal, match="not closed"):
        verbs.split('up "Sea Hag')


@live
async def test_a_name_that_looks_like_an_option_is_moved(gm):
    gm("add --at C4 -- -dash")
    async with seated(gm) as seat:
        await seat.type("mD5")
        await seat.sees("-dash moved from C4 to D5.")


def test_examples_and_files_are_completed(gm, tmp_path):
    (tmp_path / "fight.svg").touch()
    assert verbs.completions(gm.path, "load example:r")[1] == ["example:reef"]
    for start in ("load", "show --svg"):
        assert verbs.completions(gm.path, f"{start} {tmp_path}/fi")[1] == [f"{tmp_path}/fight.svg"]
