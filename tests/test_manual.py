import re
from pathlib import Path

import pytest

from depthdie.cli import VERBS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def test_the_walkthrough_gives_what_it_shows(gm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    typed = "".join(re.findall(r"```console\n(.*?)```", text_of("docs/walkthrough.md"), re.DOTALL))
    steps = [step.splitlines() for step in typed.split("$ depthdie ")[1:]]
    assert len(steps) > 20
    for command, *shown in steps:
        said = gm(command)
        for line in shown:
            assert line in said, command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_within_the_project_leads_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text_of(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page_and_the_reference_every_verb():
    assert [
        page.name for page in PAGES[1:] if f"docs/{page.name}" not in text_of("README.md")
    ] == []
    assert [verb for verb in VERBS if f"`{verb}" not in text_of("docs/commands.md")] == []


def test_the_manual_is_short_and_names_no_old_release():
    words = {page.name: len(text_of(page).split()) for page in PAGES}
    assert (sum(words.values()) < 25_000, words["guide.md"] < 2_000) == (True, True), words
    assert [page.name for page in PAGES if re.search(r"\b0\.[12]\.0\b", text_of(page))] == []


def test_the_guide_names_only_buttons_and_tabs_that_the_page_has():
    sources = (ROOT / "host/depthdie/gm").rglob("*")
    page = "".join(text_of(one) for one in sources if one.suffix in (".py", ".html"))
    named = re.findall(r"\*\*([^*,]+)\*\*", re.sub(r"\*\*[^*]+,\*\*", "", text_of("docs/guide.md")))
    assert len(named) > 20
    assert [label for label in named if label not in page] == []
