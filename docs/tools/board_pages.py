"""Rewrites the manual's wiring pictures and pin lists from the board files.

python -m docs.tools.board_pages
"""

from pathlib import Path

from depthdie.boards import Board, board_names, load_board
from depthdie.chips import CHIPS
from docs.tools import pico_wiring, xiao_wiring

DOCS = Path(__file__).resolve().parents[1]
_START, _END = "<!-- Generated from boards/ by `make boards`. -->\n", "<!-- End of generated. -->\n"


def generated_files() -> dict[Path, str]:
    """What each file should hold, given today's board files."""
    xiao, pico = load_board("xiao-c3"), load_board("pico")
    sections = "\n".join(board_section(load_board(name)) for name in board_names())
    return {
        DOCS / "img" / "wiring-xiao-c3.svg": xiao_wiring.wiring_svg(xiao),
        DOCS / "img" / "wiring-pico.svg": pico_wiring.wiring_svg(pico),
        DOCS / "building.md": _with_blocks(
            DOCS / "building.md", xiao_wires(xiao), pico_wires(pico)
        ),
        DOCS / "boards.md": _with_blocks(DOCS / "boards.md", sections),
    }


def xiao_wires(board: Board) -> str:
    """Every wire of a XIAO build with a cell, power included."""
    pads = {
        "Screen GND, and every button's other side": "GND",
        "Screen VCC": "3V3",
        **{part: f"{xiao_wiring.pad(gpio)} (GPIO{gpio})" for part, gpio in _connections(board)},
        "The divider's ends": "BAT+ and GND",
        "The cell's positive lead, through the switch": "BAT+",
        "The cell's negative lead": "BAT-",
    }
    return "".join(f"- {part}: {pad}\n" for part, pad in pads.items())


def pico_wires(board: Board) -> str:
    """Every wire of a Pico build, power included."""
    pins = {
        "Screen GND": pico_wiring.SCREEN_GROUND_PIN,
        "Screen VCC": pico_wiring.POWER_PIN,
        **{part: pico_wiring.physical_pin(gpio) for part, gpio in _connections(board)},
        "Every button's other side": pico_wiring.BUTTON_GROUND_PIN,
    }
    return "".join(f"- {part}: {pico_wiring.HEADER[n]} (pin {n})\n" for part, n in pins.items())


def board_section(board: Board) -> str:
    panel = board.panel
    screen = f"{panel.controller.upper()} {panel.width}x{panel.height}, {panel.bus.upper()}"
    groups = {screen: _pins(board, panel.pins), "Buttons": _pins(board, board.buttons)}
    if board.battery:
        groups["Battery"] = _pin(board, "battery", board.battery.pin)
    if board.power_pins:
        groups["Power chip"] = _pins(board, board.power_pins)
    return (
        f"### `{board.name}`\n\n[{board.title}](../boards/{board.name}.toml). {board.notes}\n\n"
        + "".join(f"- {group}: {pins}\n" for group, pins in groups.items())
    )


def _pins(board: Board, pins: dict[str, int]) -> str:
    return "; ".join(f"{name.upper()} {_pin(board, name, gpio)}" for name, gpio in pins.items())


def _pin(board: Board, field: str, gpio: int) -> str:
    """A GPIO, with its place on a Pico's header and its label on the hardware, if any."""
    name = f"{CHIPS[board.chip].pin_prefix}{gpio}"
    if _is_on_a_pico(board):
        name += f" (pin {pico_wiring.physical_pin(gpio)})"
    return f"{name}, marked {board.labels[field]}" if field in board.labels else name


def _is_on_a_pico(board: Board) -> bool:
    """A board that only borrows the Pico's build lists its own first, or has other pins."""
    on_header = all(f"GP{gpio}" in pico_wiring.HEADER.values() for _, gpio in _connections(board))
    return on_header and board.builds[0].startswith("RPI_PICO")


def _connections(board: Board) -> list[tuple[str, int]]:
    """Each wire's name for people, and its GPIO."""
    return [
        *((f"Screen {name.upper()}", gpio) for name, gpio in board.panel.pins.items()),
        *((f"{name.upper()} button", gpio) for name, gpio in board.buttons.items()),
        *([("Battery divider's middle", board.battery.pin)] if board.battery else []),
    ]


def _with_blocks(page: Path, *blocks: str) -> str:
    text, *sections = page.read_text(encoding="utf-8").split(_START)
    for block, section in zip(blocks, sections, strict=True):
        text += f"{_START}\n{block}\n{_END}{section.split(_END)[1]}"
    return text


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
        print(f"Wrote {path.relative_to(DOCS.parent)}")
