"""`load --pick` from a bestiary of 5,000 in each form, against its library's own parsing."""

import io
import json
import re

import cmarkgfm
import yaml
from python_calamine import load_workbook

from depthdie.api import Fight
from tests.bench.measure import Figure, median_ms
from tests.support import stat_blocks as kelp
from tests.support.workbooks import ods, xlsx

NAMES = [f"Strangler {number}" for number in range(5000)]


def _each(text):
    return [text.replace(kelp.NAME, name) for name in NAMES]


def _json(key, creature):
    return json.dumps({key: [creature | {"name": name} for name in NAMES]}, indent="\t")


def _rows():
    header = ["Name", "Size", "AC", "HP", "Speed", *kelp.SCORES, "Traits", *kelp.ACTIONS]
    rest = ["Huge", 16, 115, "swim 40", *kelp.SCORES.values(), kelp.TRAIT, *kelp.ACTIONS.values()]
    return [header, *([name, *rest] for name in NAMES)]


def _parse_xml(data):
    from xml.etree import ElementTree

    return ElementTree.fromstring(data)


def _parse_note(data):
    fences = re.findall(r"(?s)```statblock\n(.*?)```", data.decode())
    return [yaml.load(fence, yaml.CBaseLoader) for fence in fences]


def _parse_markdown(data):
    return cmarkgfm.markdown_to_html_with_extensions(data.decode(), extensions=["table"])


def _parse_workbook(data, merges=True):
    return (
        load_workbook(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=merges).to_python()
    )


def _bestiaries():
    return {
        "5etools.json": (_json("monster", kelp.FIVE_E_TOOLS), json.loads),
        "pf2etools.json": (_json("creature", kelp.PF2E_TOOLS), json.loads),
        "fight-club.xml": (f"<compendium>{''.join(_each(kelp.XML))}</compendium>", _parse_xml),
        "obsidian.md": ("\n".join(_each(kelp.note(kelp.YAML))), _parse_note),
        "gm-binder.md": ("".join(_each(kelp.TEXTS["gm binder"])), _parse_markdown),
        "table.xlsx": (xlsx(Beasts=_rows()), _parse_workbook),
        "table.ods": (ods(Beasts=_rows()), lambda data: _parse_workbook(data, merges=False)),
    }


def figures(folder):
    with Fight(folder / "files.db") as fight:
        for name, (content, parse) in _bestiaries().items():
            path = folder / name
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
            pick, library = median_ms(
                lambda path=path: fight.load(path, pick=NAMES[-1]),
                lambda path=path, parse=parse: parse(path.read_bytes()),
                rounds=7,
            )
            what = f"`load --pick` from 5,000 in `{name}`, in the API, against its library"
            yield Figure(what, pick, library, "ms", 5 if name.endswith(".ods") else 3)
