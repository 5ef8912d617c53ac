"""The GM's page: previews, keys, the ladder, a player's OK, text, and the demo's dice."""

import pytest
from playwright.sync_api import expect

from tests.support.gm import moves_of
from tests.support.melee import lay_melee
from tests.support.web import played, running_play

PLACES = """[...document.querySelectorAll("[data-id], #order li")]
    .map((one) => [one.dataset.id ?? one.item.key, one.getBoundingClientRect()])
    .map(([what, box]) => `${what} ${[box.x, box.y, box.right, box.bottom].map(Math.round)}`)
    .sort()"""


@pytest.fixture
def melee(gm, sit_down):
    lay_melee(gm)
    with played(gm) as site:
        hands = sit_down(site)
        hands.site = site
        yield hands


def test_a_drag_shows_what_would_happen_and_stores_nothing_until_it_is_let_go(gm, melee):
    gm("blast sphere 5 --at C8-4/D9-3 --name Ink")
    melee.look()
    with melee.holding(melee.token("Ila")):
        melee.slide(melee.square("D8"))
        melee.sees("Ila to D8-4. 15 ft this turn; Sahuagin Champion1,", "#said")
        melee.sees("Ila would enter Ink.", "#said")
        expect(melee.page.locator("#overlay .path")).to_have_count(2)
        expect(melee.page.locator("[data-window=above] .marked", has_text="Baron")).to_have_count(0)
        expect(
            melee.page.locator("[data-window=above] .marked", has_text="Champion1")
        ).to_be_visible()
        melee.slide(melee.square("F7"))
        melee.page.mouse.wheel(0, -100)
        melee.sees("Ila to F7-3.", "#said")
        melee.sees("It would be flanked by", "#said")
        assert moves_of(gm) == []
    assert (gm.creature("Ila")["cubes"], len(moves_of(gm))) == ([[6, 7, -3]], 1)


def test_escape_or_letting_go_off_the_map_moves_nobody(gm, melee):
    with melee.holding(melee.token("Ila")):
        melee.slide(melee.square("D8"))
        melee.page.keyboard.press("Escape")
    melee.drag(melee.token("Ila"), (100, 20))
    expect(melee.page.locator("#overlay svg")).to_have_count(0)
    assert moves_of(gm) == []


def test_the_wheel_and_the_keys_make_one_move_each(gm, melee):
    melee.page.mouse.move(*melee.token("Giant Octopus"))
    for _ in range(3):
        melee.page.mouse.wheel(0, 120)
    melee.sees("Giant Octopus swam down 3")
    for key in ("ArrowRight", "ArrowRight", "w", "h", "1", "2", "Enter", "n"):
        melee.page.keyboard.press(key)
    melee.sees("Brother Odo's turn", "#turn")
    octopus = gm.creature("Giant Octopus")
    assert (octopus["cubes"][0], octopus["hp"], len(moves_of(gm))) == ([10, 5, -5], 18, 2)


def test_the_wheel_goes_on_to_the_next_token_and_its_move_takes_no_later_selection(gm, melee):
    for name in ("Giant Octopus", "Hunter Shark1"):
        melee.page.mouse.move(*melee.token(name))
        melee.page.mouse.wheel(0, 120)
        melee.sees(name, "#card h2")
    melee.select("Tove")
    melee.sees("Hunter Shark1 swam down 1")
    melee.look()
    melee.sees("Tove", "#card h2")
    assert gm.creature("Giant Octopus")["depth"] == -4


def test_a_stray_number_hits_nobody_and_undo_closes_the_damage_of_its_blast(gm, melee):
    melee.select("Giant Octopus")
    melee.type(3, enter=False)
    melee.button("stunned")
    assert gm.creature("Giant Octopus")["hp"] == 30
    melee.button("Area…")
    melee.fill("#aim [name=rounds]", 3)
    melee.button("Place it")
    melee.click("h1")
    melee.page.keyboard.press("Control+Z")
    expect(melee.page.locator("#damage")).to_be_hidden()
    melee.look()
    assert (gm.json("areas")["areas"], melee.page.locator("#overlay svg").count()) == ([], 0)


def test_a_far_creature_is_brought_into_view_when_it_is_selected(gm, melee):
    gm("add Archer --at AZ60")
    melee.select("Ila")
    for _ in range(4):
        melee.button("Zoom in")
    archer = melee.page.locator("[data-window=above] [data-id]", has_text="Archer")
    expect(archer).to_have_count(0)
    melee.select("Archer")
    expect(archer).to_be_visible()


def test_a_push_provokes_nobody_and_the_next_drag_is_a_move_again(gm, melee):
    melee.choose("#why", "Push")
    melee.move("Ila", "C8")
    assert (gm.creature("Ila")["cubes"], gm.creature("Ila")["moved"]) == ([[3, 8, -4]], 0)
    expect(melee.page.locator("#why")).to_have_value("move")


def test_a_players_ok_shifts_nothing_and_never_ends_a_second_turn(gm, melee):
    gm("blast sphere 20 --at F5-4/G6-3 --name Ink --rounds 1 --of Odo")
    gm("down Ila 1")
    melee.select("Ila")
    melee.page.evaluate("performance.now = () => 0")  # However slow the test, no time passes.
    before = melee.page.evaluate(PLACES)
    melee.click("#card [name=arg] >> nth=0")
    assert melee.site.seats["Ila"].post("end-turn").status == 200
    melee.sees("Brother Odo's turn", "#turn")
    assert melee.page.evaluate(PLACES) == before
    melee.button("Area…")
    expect(melee.page.locator("#aim [name=by] :checked")).to_have_text("Ila")
    melee.tab("Creature")
    melee.button("Next turn")
    melee.sees("That turn has ended already.")
    melee.fill("#card [name=arg] >> nth=0", 7, enter=True)
    assert (gm.creature("Ila")["hp"], gm.json("show")["active"]) == (23, "Brother Odo")
    melee.button("Next turn")
    assert gm.json("show")["active"] == "Sahuagin Champion2"


def test_keys_go_to_the_creature_that_was_clicked_however_late_the_replies_are(gm, melee):
    held = []
    for route in ("**/do", "**/view?*"):
        melee.page.route(route, lambda request: held.append(request))
    melee.page.keyboard.press("n")
    melee.row("Giant Octopus").locator(".name").click()
    melee.page.keyboard.type("h12\n")
    melee.page.unroute_all()
    melee.sees("Giant Octopus has 18 of 30 hp")
    melee.look()
    melee.sees("Giant Octopus", "#card h2")


def test_a_line_that_has_just_moved_takes_no_click(gm, melee):
    melee.tab("Log")
    gm("hit Baron 5")
    top = melee.page.locator("#log li").first
    expect(top).to_contain_text("Hit for 5")
    top.get_by_role("button").click(trial=True)
    at = melee.middle_of(top.get_by_role("button"))
    melee.page.evaluate("window.setTimeout = () => 0")  # However slow the test, no time passes.
    melee.site.seats["Ila"].post("end-turn")
    expect(top).to_contain_text("Brother Odo's turn")
    melee.page.mouse.click(*at)
    melee.look()
    assert [one for one in gm.json("log")["log"] if one["undone"]] == []


def test_any_line_of_the_log_can_be_undone(gm, melee):
    melee.hit("Sahuagin Baron", 12)
    melee.button("Next turn")
    melee.hit("Sahuagin Baron", 5)
    melee.tab("Log")
    melee.button("Undo", melee.page.locator("#log li", has_text="Hit for 12"))
    assert gm.creature("Sahuagin Baron")["hp"] == 25
    melee.button("Undo", melee.page.locator("#log li", has_text="Odo's turn"))
    melee.button("Undo back to here")
    assert (gm.creature("Sahuagin Baron")["hp"], gm.json("show")["active"]) == (30, "Ila")


def test_with_no_squares_it_is_a_ladder_on_which_depths_and_blasts_are_dragged(gm, sit_down):
    lay_melee(gm, squares=0)
    with played(gm) as site:
        hands = sit_down(site)
        hands.lift("Tove", 3, "ladder")
        assert (gm.creature("Tove")["depth"], gm.creature("Tove")["cubes"]) == (1, [])
        hands.button("Area…")
        hands.fill("#aim [name=feet]", 5)
        x, y = hands.token("Tove", "ladder")
        hands.drag((x + 40, y + 60), (x + 40, y + hands.layers(0.3, "ladder")))
        hands.sees("Careful: it may catch Tove!")
        hands.button("Cancel")
        hands.button("Roll", "#mapless")
        hands.sees("15 foes caught: d20+24 gave")


def test_a_wall_and_a_cone_are_dragged(gm, melee):
    melee.button("Area…")
    melee.choose("#aim [name=shape]", "wall")
    melee.fill("#aim [name=name]", "Ice")
    melee.click("#aim [name=lasts]")
    melee.drag(melee.square("C5"), melee.square("H5"))
    melee.button("Place it")
    assert (
        gm.json("areas")["areas"][0]["caught"]
        == gm.json("blast wall 20 --at C5-4 --toward H5-4 --height 20")["caught"]
    )
    melee.button("Area…")
    melee.choose("#aim [name=shape]", "cone")
    melee.drag(*[melee.token("Sahuagin Champion3")] * 2)
    melee.button("Place it")
    shown = melee.page.locator("#damage li bdi").all_inner_texts()
    assert shown == gm.json("blast cone 20 --at Ila --toward E4-4")["caught"]


def test_names_and_notes_stay_text(gm, sit_down):
    markup = '<img src=x onerror="window.ran=1">&lt;'
    gm("add", markup, "--at", "C4", "--hp", 9, "--notes", f"<script>window.ran=1</script>{markup}")
    gm("mark", markup, "<b>held</b>")
    gm("blast sphere 10 --at C4 --name", "<i>fog</i>")
    gm("fights --rename", markup)
    with played(gm) as site:
        hands = sit_down(site)
        hands.select(markup)
        hands.sees(f"<script>window.ran=1</script>{markup}", "#notes")
        hands.hit(markup, 2)
        hands.sees(f"{markup} has 7 of 9 hp")
        assert hands.page.locator("main :is(img[src=x], script, i, b b)").count() == 0
        assert hands.page.evaluate("window.ran") is None


def test_a_creature_is_added_and_edited_by_hand_and_a_refusal_keeps_what_was_typed(gm, sit_down):
    with played(gm) as site:
        hands = sit_down(site)
        hands.button("Add by hand")
        for field, text in {"name": "Eel", "hp": 9, "size": "lrage", "count": 2}.items():
            hands.fill(f"#sheet [name={field}]", text)
        hands.button("Save")
        hands.sees("Did you mean large?", "#sheet")
        hands.fill("#sheet [name=size]", "large", enter=True)
        hands.select("Eel2")
        hands.button("Edit")
        gm("hit Eel2 4")
        hands.fill("#sheet [name=ac]", 15)
        hands.click("#sheet [name=hidden]")
        hands.button("Save")
        eel = gm.creature("Eel2")
        assert [eel[key] for key in ("size", "hp", "ac", "hidden")] == ["large", 5, 15, True]


def test_a_bestiary_is_searched_and_a_bad_file_is_refused_with_its_cause(gm, sit_down, tmp_path):
    (tmp_path / "all.csv").write_text(
        "Name,HP\n" + "".join(f"Beast {n} of the Deep,9\n" for n in range(3000))
    )
    (tmp_path / "book.pdf").write_bytes(b"%PDF-1.7")
    with played(gm) as site:
        hands = sit_down(site)
        hands.choose_file(tmp_path / "all.csv")
        hands.sees("And 2950 more.", "#found")
        hands.type("deep 2718", enter=False)
        hands.button("One more")
        hands.button("One more")
        hands.button("Add 2")
        assert [one["name"] for one in gm.json("show")["creatures"]] == [
            f"Beast 2718 of the Deep{n}" for n in "12"
        ]
        hands.page.set_input_files("#files", tmp_path / "book.pdf")
        hands.sees(
            "book.pdf is a PDF, which depthdie does not read. Copy a stat block's text into the box"
        )


def test_files_are_dropped_anywhere_and_initiative_is_typed_down_the_list(gm, sit_down):
    with played(gm) as site:
        hands = sit_down(site)
        dropped = hands.page.evaluate_handle("""() => {
            const data = new DataTransfer();
            for (const name of ["Zoë", "Eel"])
                data.items.add(new File([`name,init\\n${name},1`], `${name}.csv`));
            return data;
        }""")
        hands.page.dispatch_event("#welcome", "drop", {"dataTransfer": dropped})
        hands.button("Add all")
        hands.click(hands.row("Zoë").locator(".init"))
        hands.type("7\n12")
        assert [gm.creature(name)["init"] for name in ("Zoë", "Eel")] == [7, 12]


def test_a_code_is_shown_and_revoked(melee):
    melee.tab("Players")
    ila = melee.page.locator("#links li", has_text="Ila")
    melee.button("Show code", ila)
    melee.sees(melee.site.seats["Ila"].url, "#code")
    assert (
        melee.page.locator("#code img").evaluate(
            "image => image.decode().then(() => image.naturalWidth)"
        )
        > 0
    )
    melee.button("Close", "#code")
    melee.button("Revoke", ila)
    assert melee.site.seats["Ila"].get("state").status == 404


def test_the_demos_dice_are_pressed(gm, sit_down, micropython):
    with running_play(gm, "--demo") as site:
        hands = sit_down(site)
        expect(hands.row("Ila")).to_contain_text("die 100%")
        ila = hands.page.locator("#simulated figure", has_text="Ila")
        hands.button("▼", ila)
        hands.button("▼", ila)
        hands.button("OK", ila)
        hands.sees("Shark's turn", "#turn")
        assert site.gm.depth_of("Ila") == -3
        size = ila.locator("img").bounding_box()
        assert (size["width"], size["height"]) == (135, 240)
    assert not gm.path.exists()
