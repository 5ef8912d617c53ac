"""The Textual app: it passes on keys, clicks and other threads' results, and draws the screen."""

import gc
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from depthdie.api import Answer, Fight
from depthdie.link.live import LiveLink
from depthdie.table.modes.playing import Playing
from depthdie.table.modes.prompts import Prompt
from depthdie.table.modes.reading import Reading
from depthdie.table.screen import draw_screen
from depthdie.table.screen_buffer import ScreenBuffer, plain
from depthdie.table.sim_dice import SimDice
from depthdie.table.state import ViewState
from depthdie.table.widgets import LineEditor, Pager, strip_of

if TYPE_CHECKING:
    from depthdie.sim.die import SimDie

_SIM_FRAME_SECONDS = 0.1
_ALLOCATIONS_PER_COLLECTION = 50_000
_THREAD_SWITCH_SECONDS = 0.0005
_LEFT_BUTTON = 1


# It serves the players' pages while it is open, and gives their links.
Serve = Callable[[Fight, LiveLink], AbstractContextManager[Answer]]


def run_table(
    encounter: Path,
    ports: Sequence[str],
    sim_dice: "Sequence[SimDie]" = (),
    serve: Serve | None = None,
) -> None:
    """Runs until the GM quits. `sim_dice` are shown with their buttons; name their ports too."""
    with open_table(encounter, ports, sim_dice, serve) as app:
        # In a large fight, a full garbage collection would delay every few keys by 20 ms or more.
        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
        # Textual reads and writes the terminal on threads. While a search runs on another, each
        # of their steps waits this long for its turn, and Python's default is 5 ms.
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)


@contextmanager
def open_table(
    encounter: Path,
    ports: Sequence[str],
    sim_dice: "Sequence[SimDie]" = (),
    serve: Serve | None = None,
) -> Iterator["TableApp"]:
    """A bad file, or ports that are taken, are refused here, before the screen opens."""
    with (
        Fight(encounter) as fight,
        closing(fight.link(ports, "table --serve" if serve else "table")) as link,
        serve(fight, link) if serve else nullcontext() as links,
    ):
        app = TableApp(fight, link, SimDice(sim_dice))
        if links:
            app.state.say(f"{links.lines[0]} (J shows it again, and j a seat's QR code).")
        with closing(app.state):
            yield app


class _ScreenLines(Widget):
    """The whole screen. Only the lines that differ are sent to the terminal."""

    def __init__(self, app: "TableApp") -> None:
        super().__init__()
        self._table = app
        self.lines: list[Text] = []
        self._style, self._width = Style(), 0  # Textual works these out anew at each use.
        self._pointer = (0, 0)

    def show(self, lines: list[Text]) -> None:
        old, self.lines, self._style = self.lines, lines, self.rich_style
        self._width = self.size.width
        for y, line in enumerate(lines):
            if y >= len(old) or line != old[y]:
                self.refresh(Region(0, y, self._width, 1))

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else Text()
        return strip_of(line, self._style, self._width)

    def on_resize(self) -> None:
        self._table.act(lambda: None)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pointer = (event.x, event.y)
        if event.button == _LEFT_BUTTON:
            self._table.queue_input(partial(self._table.buffer.press, event.x, event.y))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        # Some terminals report moves within a cell. If the map has scrolled, they would drag.
        was, self._pointer = self._pointer, (event.x, event.y)
        mode = self._table.state.mode
        if (
            mode.dragging
            and self._pointer != was
            and (hit := self._table.buffer.hit(*self._pointer))
        ):
            self._table.queue_input(partial(mode.drag, hit))

    def on_mouse_up(self) -> None:
        self._table.queue_input(self._table.state.end_drag)

    def on_mouse_scroll_up(self, event: events.MouseEvent) -> None:
        self._wheel(event, -1, event.shift)

    def on_mouse_scroll_down(self, event: events.MouseEvent) -> None:
        self._wheel(event, 1, event.shift)

    def on_mouse_scroll_left(self, event: events.MouseEvent) -> None:
        self._wheel(event, -1, sideways=True)

    def on_mouse_scroll_right(self, event: events.MouseEvent) -> None:
        self._wheel(event, 1, sideways=True)

    def _wheel(self, event: events.MouseEvent, step: int, sideways: bool) -> None:
        across, down = (step, 0) if sideways else (0, step)
        self._table.act(partial(self._table.buffer.wheel, event.x, event.y, across, down))


class TableApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    TITLE = "depthdie"
    CSS = "Screen { layers: sheet over; }"

    def __init__(self, fight: Fight, link: LiveLink, sim: SimDice) -> None:
        super().__init__(ansi_color=True)  # The terminal's own colours; under NO_COLOR, none.
        self.theme = "ansi-dark"
        self._after_drawing: list[Callable[[], object]] = []
        self.editor, self.pager = LineEditor(), Pager(self._choose_line)
        self.state = ViewState(fight, link, sim, self)
        self.state.modes.append(Playing(self.state))
        self.buffer = ScreenBuffer(0, 0)
        self._screen_lines = _ScreenLines(self)
        self.outdated = False

    def compose(self) -> ComposeResult:
        yield from (self._screen_lines, self.pager, self.editor)

    def on_mount(self) -> None:
        self.act(self.state.start)
        if self.state.sim.dice:
            self.set_interval(_SIM_FRAME_SECONDS, self._watch_sim)

    async def on_event(self, event: events.Event) -> None:
        # Keys skip Textual's focus and bindings, so that those typed ahead act in their order.
        if isinstance(event, events.Key):
            key = event.character if event.is_printable and event.character else event.key
            if key == "ctrl+q":
                self.leave()
            elif key == "ctrl+c":
                self.state.input.give_up()
            if event.key.startswith("alt+") and event.is_printable:  # Esc, and a letter at once.
                self.queue_input(partial(self.state.press, "escape"))
            self.queue_input(partial(self.state.press, key))
        elif isinstance(event, events.Paste):
            self.queue_input(lambda: self.state.mode.paste(event.text))
        else:
            await super().on_event(event)

    def queue_input(self, action: Callable[[], object]) -> None:
        """Runs a key or a click, after those that came before it."""
        self.act(partial(self.state.input.put, action))

    def act(self, action: Callable[[], object]) -> None:
        self.state.act(action)
        self.outdated = True
        self.check_idle()

    def soon(self, action: Callable[[], object]) -> None:
        self.call_later(self.act, action)

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        self.set_timer(seconds, partial(self.act, action))

    def after_drawing(self, action: Callable[[], object]) -> None:
        self._after_drawing.append(action)

    def leave(self) -> None:
        self.exit()

    def on_idle(self) -> None:
        """Draws once for any number of keys and reports that came together."""
        if self.outdated and self.editor.is_attached:  # A report can come as the view closes.
            self.outdated = False
            self.buffer = draw_screen(self.state, *self._screen_lines.size)
            self._screen_lines.show(self.buffer.lines())
            mode, body = self.state.mode, self.buffer.body
            self.editor.show(len(mode.sign) if isinstance(mode, Prompt) else None)
            if isinstance(mode, Reading) and body.height:
                below = self.buffer.box.height - body.y - body.height
                self.pager.show(plain(mode.title), mode.lines, body, below, mode.chosen)
            else:
                self.pager.hide()
            actions, self._after_drawing = self._after_drawing, []
            for action in (*actions, self.state.spots.search):
                self.call_after_refresh(action)

    def _choose_line(self, line: int) -> None:
        if isinstance(mode := self.state.mode, Reading):
            self.queue_input(partial(mode.choose, line))

    def _watch_sim(self) -> None:
        if self.state.sim.changed():
            self.act(lambda: None)
