"""Takes the picture of `depthdie table`: the real view, on the reef, with simulated dice.

python -m docs.tools.table_picture [FILE.svg]
"""

import asyncio
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len
from rich.console import Console
from rich.style import Style
from rich.terminal_theme import MONOKAI
from rich.text import Text

from depthdie.api import Fight
from depthdie.cli.demo import INITIATIVE
from depthdie.sim import SimDie, Simulator
from depthdie.table.app import open_table

SIZE = (150, 45)
CELL, LINE, FONT, MARGIN = 8, 16, 13.3, 8
PAPER, INK = "#0c0c0c", "#d9d9d9"
BRAILLE_BITS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
RULES = {"─": "M{x} {y}h8v1h-8z", "═": "M{x} {above}h8v1h-8zM{x} {below}h8v1h-8z"}


def colours(style: Style | None) -> tuple[str, str]:
    style = style or Style()
    ink, paper = (
        colour.get_truecolor(MONOKAI).hex if colour and not colour.is_default else default
        for colour, default in ((style.color, INK), (style.bgcolor, PAPER))
    )
    ink = "#8a8a8a" if style.dim else ink
    return (paper, ink) if style.reverse else (ink, paper)


def dots(text: str, left: int, top: int) -> Iterator[str]:
    """Braille as the solid pixels that it stands for, so that no font has a say in them."""
    for row, bits in enumerate(BRAILLE_BITS):
        pixels = "".join("#" if ord(char) & bit else "." for char in text for bit in bits)
        for run in re.finditer("#+", pixels):
            wide = 4 * len(run[0])
            yield f"M{left + 4 * run.start()} {top + 4 * row}h{wide}v4h-{wide}z"


def write(svg: Element, text: str, left: int, top: int, ink: str, bold: bool) -> None:
    """Each word is put in its own cells, so that any monospaced font will do."""
    for word in re.finditer(r"[\u2800-\u28ff]+|[!-~]+|\S", text):
        x, y = left + CELL * cell_len(text[: word.start()]), top + LINE // 2
        if "\u2800" <= word[0][0] <= "\u28ff":
            if path := "".join(dots(word[0], x, top)):
                SubElement(svg, "path", d=path, fill=ink)
        elif word[0] in RULES:
            path = RULES[word[0]].format(x=x, y=y, above=y - 2, below=y + 1)
            if svg[-1].tag == "path" and svg[-1].get("fill") == ink:
                svg[-1].attrib["d"] += path
            else:
                SubElement(svg, "path", d=path, fill=ink)
        else:
            element = SubElement(svg, "text", x=str(x), y=str(y + 4), fill=ink)
            element.text = word[0]
            if len(word[0]) > 1:
                element.set("textLength", str(CELL * len(word[0])))
            if bold:
                element.set("font-weight", "bold")


def as_svg(lines: Sequence[Text], columns: int) -> str:
    width, height = CELL * columns + 2 * MARGIN, LINE * len(lines) + 2 * MARGIN
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=f"0 0 {width} {height}")
    svg.attrib |= {"width": str(width), "height": str(height), "shape-rendering": "crispEdges"}
    svg.attrib |= {"font-family": "'DejaVu Sans Mono',Menlo,Consolas,monospace"}
    svg.set("font-size", str(FONT))
    SubElement(svg, "title").text = "depthdie table"
    SubElement(svg, "rect", width="100%", height="100%", fill=PAPER)
    console = Console()
    for row, line in enumerate(lines):
        left, top = MARGIN, MARGIN + LINE * row
        for text, style, _ in line.render(console):
            ink, paper = colours(style)
            wide = CELL * cell_len(text)
            if paper != PAPER:
                box = {"x": left, "y": top, "width": wide, "height": LINE}
                SubElement(svg, "rect", {k: str(v) for k, v in box.items()}, fill=paper)
            write(svg, text, left, top, ink, bool(style and style.bold))
            left += wide
    return tostring(svg, "unicode") + "\n"


async def play(encounter: Path, dice: Sequence[SimDie]) -> list[Text]:
    """Ila dives into a flank, on her die. The GM aims a fireball for her."""
    with open_table(encounter, [die.port for die in dice], dice) as app:
        async with app.run_test(size=SIZE) as pilot:

            async def until(condition: Callable[[], object]) -> None:
                async with asyncio.timeout(60):
                    while not condition():
                        await pilot.pause(0.05)

            state = app.state
            await until(lambda: Counter(die.depth for die in state.report.dice) == {-1: 1, -3: 2})
            dice[0].press("down", times=2)
            await until(lambda: state.stored.named("Ila").creature.depth == -3)
            await pilot.press("b", "a", "enter")
            await until(lambda: state.stored.table.blast)
            await pilot.pause(2)  # The dice hear of each other, and draw their marks.
            return app.buffer.lines()


def main(picture: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, Simulator(3, radio=True) as sim:
        encounter = Path(folder) / "reef.db"
        with Fight(encounter) as fight:
            fight.load("example:reef")
            fight.init(*INITIATIVE.split())
            for name, die in zip(("Ila", "Bram", "Shark"), sim.dice, strict=True):
                fight.pair(name, device=die.id or "")
        lines = asyncio.run(play(encounter, sim.dice))
    picture.write_text(as_svg(lines, SIZE[0]), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1] if sys.argv[1:] else Path(__file__).parents[1] / "img" / "table.svg"))
