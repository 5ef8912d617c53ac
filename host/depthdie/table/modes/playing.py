"""The keys of ordinary play."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from depthdie.api import Fight
from depthdie.desk.alerts import FALL
from depthdie.encounter import groups
from depthdie.encounter.log import OVERRULED, PROPOSED
from depthdie.errors import Refusal
from depthdie.table import summary
from depthdie.table.modes import pairing
from depthdie.table.modes.blasting import Blasting
from depthdie.table.modes.buttons import die_keys
from depthdie.table.modes.command_line import CommandLine
from depthdie.table.modes.history import History
from depthdie.table.modes.hitting import Hitting
from depthdie.table.modes.initiative import Initiative
from depthdie.table.modes.mode import ARROWS, Key, Mode
from depthdie.table.modes.prompts import SelectByName
from depthdie.table.modes.reading import Help, Reading
from depthdie.table.modes.seat_code import SeatCode
from depthdie.table.modes.steering import Steering
from depthdie.table.modes.turns import end_turn
from depthdie.table.panes import PLAN, ROSTER, SIDE
from depthdie.table.screen_buffer import plain
from depthdie.table.state import ViewState
from depthdie.table.verbs import quoted_word
from depthdie.views import Hit, Overlay, theme

_LONGEST_NOTE = 500  # More than one line of any screen.


class Playing(Mode):
    def __init__(self, state: ViewState) -> None:
        super().__init__(state)
        self._steering = Steering(state)
        self._blasting = Blasting(state)
        self._command = CommandLine(state)

    @property
    def is_busy(self) -> bool:
        return self.dragging

    def keymap(self) -> list[Key]:
        return self._own_keys() + die_keys(self.state, selects=True)

    def _own_keys(self) -> list[Key]:
        state, steer = self.state, self._steering
        arrows = {key: partial(self._arrow, *way) for key, way in ARROWS.items()}
        scrolls = {f"shift+{key}": partial(self._scroll, *way) for key, way in ARROWS.items()}
        of_selected, running = partial(Key, of_selected=True), state.stored.running
        in_group = "group" * (len(groups.acting(state.stored)) > 1)
        return [
            of_selected(
                _both("tab", "shift+tab", self._select), "select; Shift-Tab back", "who", "Tab"
            ),
            Key({"/": SelectByName(state).enter}, "select by name or tag"),
            of_selected(
                _both(",", ".", lambda way: self._segment(-way)), "select a serpent's segment"
            ),
            of_selected({**arrows}, "move a square", "move"),
            of_selected(_both("+", "-", steer.swim), "swim up, down", "depth"),
            of_selected({"f": steer.drift}, "float up"),
            of_selected({"F": steer.force}, "make this move a push"),
            Key({"m": partial(self._type, "move {} ")}, "move by typed cubes"),
            of_selected({"g": steer.to_nearest_spot}, "go to the nearest ◇ spot"),
            Key({"enter": state.settle, "escape": self._cancel}, "end the move; drop it, back"),
            Key({"i": self._explain}, "its details and flanks"),
            Key({"I": Initiative(state).enter}, "initiative: type or roll", "init" * (not running)),
            Key({"n": partial(end_turn, state)}, "next turn", "next"),
            Key({"G": partial(end_turn, state, group=True)}, "next after its group", in_group),
            Key({"N": partial(end_turn, state, new_round=True)}, "next round"),
            Key({"h": partial(self._hit, False)}, "hit it, or those caught", "hit" * running),
            Key({"H": partial(self._hit, True)}, "heal it"),
            of_selected({"x": self._toggle_down}, "down, or up again"),
            Key({"X": self._fall}, "fall: it, or those offered"),
            Key({"k": partial(self._type, "mark {} ")}, "mark a condition"),
            Key({"K": partial(self._type, "unmark {} ")}, "take one off"),
            of_selected({"V": self._toggle_hidden}, "hidden, or visible again"),
            of_selected({"b": self._blasting.enter}, "place a blast", "blast"),
            Key({"y": self._accept}, "accept a player's spell"),
            Key({"u": self._undo}, "undo your last change", "undo"),
            Key({"U": partial(state.do, Fight.redo)}, "redo"),
            Key(_both("d", "D", lambda way: self._dismiss(way < 0)), "dismiss an alert; all"),
            Key({"B": self._count_both}, "count an overruled move"),
            Key({":": self._command.enter}, "type any verb", "verb"),
            Key({"a": partial(self._type, "add ")}, "add a creature"),
            Key({"delete": partial(self._type, "remove {}")}, "remove it"),
            of_selected({"p": partial(pairing.pair_selected, state)}, "pair it with a die", "pair"),
            of_selected({"P": partial(pairing.pair_team, state)}, "pair the rest of its team"),
            of_selected({"S": partial(pairing.pair_segments, state)}, "pair a serpent's segments"),
            Key({"r": partial(pairing.replace_die, state)}, "replace a lost die"),
            of_selected({"j": SeatCode(state).show_seat}, "QR code to join as it"),
            Key({"J": SeatCode(state).show_screen}, "link to the players' screen"),
            Key({"v": lambda: state.panes.show_next(state.scene)}, "one view at a time"),
            Key({"t": state.panes.turn_side}, "turn the side view"),
            Key({"o": self._toggle_spots}, "hide or show the ◇ spots"),
            Key({**scrolls}, "scroll", label="Shift ←→↑↓"),
            Key({"l": lambda: History(state).enter()}, "the log, to undo any line"),
            Key({"q": state.loop.leave}, "quit; all is saved", "quit"),
            Key({"?": self._help}, "these keys", "keys"),
        ]

    def other_key(self, key: str) -> None:
        self.state.say("That key does nothing here. Press ? for those that do.")

    def overlay(self) -> Overlay:
        state = self.state
        return super().overlay()._replace(spots=state.spots.of(state.scene, state.selected))

    def point(self, hit: Hit) -> None:
        self.dragging = self._steering.grab(hit)

    def drag(self, hit: Hit) -> None:
        self._steering.drag(hit)

    def drop(self) -> None:
        if self.dragging:
            self.dragging = False
            self._steering.drop()

    def _dismiss(self, every: bool) -> None:
        state = self.state
        state.settle()
        chosen = state.waiting[: None if every else 1]
        if not chosen:
            state.say("There is nothing to dismiss.")
        state.dismiss(chosen)

    def _accept(self) -> None:
        """That on the screen: `n` may have taken it out of the encounter before it was read."""
        state = self.state
        shown = next((one for one in state.waiting if one.kind == PROPOSED), None)
        state.do(lambda fight: fight.accept(notice=shown and int(shown.subject)))
        state.dismiss([one for one in state.waiting if one == shown])

    def _count_both(self) -> None:
        state = self.state
        overruled = (one.fighter for one in state.waiting if one.kind == OVERRULED)
        fighter = state.stored.by_id.get(next(overruled, None) or 0)
        state.do(lambda fight: fight.both(*[fighter.name] if fighter else []))

    def _undo(self) -> None:
        try:
            self.state.do(lambda fight: fight.undo(own=True))
        except Refusal as refusal:
            raise Refusal(f"{refusal} Press l to undo a player's change.") from refusal

    def _hit(self, heals: bool) -> None:
        Hitting(self.state, heals).enter()

    def _toggle_down(self) -> None:
        fighter = self.state.fighter()
        self.state.do(lambda fight: fight.set(fighter.name, down=fighter.health != "down"))

    def _fall(self) -> None:
        state = self.state
        state.settle()
        if any(alert.kind == FALL for alert in state.waiting):
            state.do(Fight.fall)
        else:
            state.follower.check_key(name := state.fighter().name)
            state.do(lambda fight: fight.fall(name))

    def footnote(self) -> Text | None:
        fighter = self.state.stored.by_id.get(self.state.selected or 0)
        notes = plain(" ".join(fighter.notes[:_LONGEST_NOTE].split())) if fighter else ""
        return Text(theme.cropped(notes, self.state.loop.size.width - 1), theme.FAINT)

    def _toggle_hidden(self) -> None:
        fighter = self.state.fighter()
        self.state.do(lambda fight: fight.set(fighter.name, hidden=not fighter.hidden))

    def _select(self, way: int) -> None:
        ids = [piece.id for piece in self.state.scene.listed(self.state.selected)]
        place = ids.index(self.state.fighter().id)
        self.state.select(ids[(place + way) % len(ids)])

    def _segment(self, way: int) -> None:
        """Selects the next cube of a serpent, or after the last the whole serpent."""
        state, fighter = self.state, self.state.fighter()
        if not fighter.creature.body:
            raise Refusal(f"{fighter.name} is no serpent, so it has no segments.")
        state.select(fighter.id, ((state.segment or 0) + way) % (len(fighter.anchors) + 1) or None)

    def _arrow(self, across: int, down: int) -> None:
        """For a creature with no square, up and down swim, and left and right select."""
        if self.state.fighter().creature.placed:
            self._steering.step(across, down)
        elif down:
            self._steering.swim(-down)
        else:
            self._select(across)

    def _scroll(self, across: int, down: int) -> None:
        panes, scene = self.state.panes, self.state.scene
        panes.scroll(panes.alone or (PLAN if scene.placed else ROSTER), scene, across, down)
        if across and not panes.alone:
            panes.scroll(SIDE, scene, across, 0)

    def _cancel(self) -> None:
        state = self.state
        if state.draft:
            state.draft, self.dragging = None, False
            state.say("The move is dropped.")
        elif state.panes.alone or state.sim.enlarged:
            state.panes.alone, state.sim.enlarged = None, False
        elif state.stored.table.active not in (None, state.selected):
            state.follower.turn_passed()
        else:
            state.say("Press q to quit.")

    def _type(self, start: str) -> None:
        fighter = self.state.fighter_if_seen() if "{}" in start else None
        name = quoted_word(fighter.name) if fighter else ""
        self._command.enter(start.format("-- " * name.startswith("-") + name))

    def _toggle_spots(self) -> None:
        spots = self.state.spots
        spots.wanted = not spots.wanted
        self.state.say(f"Flank spots are {'shown' if spots.wanted else 'hidden'}.")

    def _explain(self) -> None:
        Reading(
            self.state, self.state.fighter().name, summary.details(self.state, why=True)
        ).enter()

    def _help(self) -> None:
        sections = {
            "Keys": self._own_keys(),
            "The simulated dice": die_keys(self.state),
            "Placing a blast": self._blasting.keymap(),
        }
        Help(self.state, sections).enter()


def _both(first: str, second: str, act: Callable[[int], object]) -> dict[str, Callable[[], object]]:
    return {first: partial(act, 1), second: partial(act, -1)}
