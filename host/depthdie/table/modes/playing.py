"""The keys of ordinary play."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller

from depthdie.api import Fight
from depthdie.errors import Refusal
from depthdie.table import alerts, summary
from depthdie.table.desk import Desk
from depthdie.table.modes import pairing
from depthdie.table.modes.blasting import Blasting
from depthdie.table.modes.buttons import die_keys
from depthdie.table.modes.command_line import CommandLine
from depthdie.table.modes.history import History
from depthdie.table.modes.hitting import Hitting
from depthdie.table.modes.initiative import Initiative
from depthdie.table.modes.mode import ARROWS, Key, Mode
from depthdie.table.modes.prompts import Finding
from depthdie.table.modes.reading import Help, Reading
from depthdie.table.modes.seat_code import SeatCode
from depthdie.table.modes.steering import Steering
from depthdie.table.modes.turns import end_turn
from depthdie.table.panes import PLAN, ROSTER, SIDE
from depthdie.table.verbs import quoted_word
from depthdie.views import Hit, Overlay


class Playing(Mode):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._steering = Steering(desk)
        self._blasting = Blasting(desk)
        self._command = CommandLine(desk)

    @property
    def is_busy(self) -> bool:
        return self.dragging

    def keymap(self) -> list[Key]:
        return self._own_keys() + die_keys(self.desk, selects=True)

    def _own_keys(self) -> list[Key]:
        desk, steer = self.desk, self._steering
        arrows = {key: partial(self._arrow, *way) for key, way in ARROWS.items()}
        scrolls = {f"shift+{key}": partial(self._scroll, *way) for key, way in ARROWS.items()}
        of_selected, running = partial(Key, of_selected=True), desk.stored.running
        return [
            of_selected(
                _both("tab", "shift+tab", self._select), "select; Shift-Tab back", "who", "Tab"
            ),
            Key({"/": Finding(desk).enter}, "select by name or tag"),
            of_selected(
                _both(",", ".", lambda way: self._segment(-way)), "select a serpent's segment"
            ),
            of_selected({**arrows}, "move a square", "move"),
            of_selected(_both("+", "-", steer.swim), "swim up, down", "depth"),
            of_selected({"f": steer.drift}, "float up"),
            Key({"m": partial(self._type, "move {} ")}, "move to a typed cube"),
            of_selected({"g": steer.to_nearest_spot}, "go to the nearest ◇ spot"),
            Key({"enter": desk.settle, "escape": self._cancel}, "end the move; drop it, back"),
            Key({"i": self._explain}, "its details and flanks"),
            Key({"I": Initiative(desk).enter}, "initiative: type or roll", "init" * (not running)),
            Key({"n": partial(end_turn, desk)}, "next turn", "next"),
            Key({"N": partial(end_turn, desk, new_round=True)}, "next round"),
            Key({"h": partial(self._hit, False)}, "hit it, or those caught", "hit" * running),
            Key({"H": partial(self._hit, True)}, "heal it"),
            of_selected({"x": self._toggle_down}, "down, or up again"),
            of_selected({"V": self._toggle_hidden}, "hidden, or visible again"),
            of_selected({"b": self._blasting.enter}, "place a blast", "blast"),
            Key({"u": self._undo}, "undo your last change", "undo"),
            Key({"U": partial(desk.do, Fight.redo)}, "redo"),
            Key(_both("d", "D", lambda way: self._dismiss(way < 0)), "dismiss an alert; all"),
            Key({":": self._command.enter}, "type any verb", "verb"),
            Key({"a": partial(self._type, "add ")}, "add a creature"),
            Key({"delete": partial(self._type, "remove {}")}, "remove it"),
            of_selected({"p": partial(pairing.pair_selected, desk)}, "pair it with a die", "pair"),
            of_selected({"P": partial(pairing.pair_team, desk)}, "pair the rest of its team"),
            of_selected({"S": partial(pairing.pair_segments, desk)}, "pair a serpent's segments"),
            Key({"r": partial(pairing.replace_die, desk)}, "replace a lost die"),
            of_selected({"j": SeatCode(desk).show_seat}, "QR code to join as it"),
            Key({"J": SeatCode(desk).show_screen}, "link to the players' screen"),
            Key({"v": lambda: desk.panes.show_next(desk.scene)}, "one view at a time"),
            Key({"t": desk.panes.turn_side}, "turn the side view"),
            Key({"o": self._toggle_spots}, "hide or show the ◇ spots"),
            Key({**scrolls}, "scroll", label="Shift ←→↑↓"),
            Key({"l": lambda: History(desk).enter()}, "the log, to undo any line"),
            Key({"q": desk.loop.leave}, "quit; all is saved", "quit"),
            Key({"?": self._help}, "these keys", "keys"),
        ]

    def other_key(self, key: str) -> None:
        self.desk.say("That key does nothing here. Press ? for those that do.")

    def overlay(self) -> Overlay:
        desk = self.desk
        return super().overlay()._replace(spots=desk.spots.of(desk.scene, desk.selected))

    def point(self, hit: Hit) -> None:
        self.dragging = self._steering.grab(hit)

    def drag(self, hit: Hit) -> None:
        self._steering.drag(hit)

    def drop(self) -> None:
        if self.dragging:
            self.dragging = False
            self._steering.drop()

    def _dismiss(self, every: bool) -> None:
        desk = self.desk
        desk.settle()
        chosen = desk.waiting[: None if every else 1]
        if not chosen:
            desk.say("There is nothing to dismiss.")
        for alert in chosen:
            if alert in desk.reminders.alerts:
                desk.reminders.drop(alert.kind, alert.subject)
            elif alert.kind == alerts.NOTICE:
                desk.do(partial(Fight.dismiss, notice=int(alert.subject)))
            elif alert.kind != alerts.PULL:
                desk.alerts.dismiss(alert)
            elif fighter := desk.stored.by_id.get(alert.fighter or 0):
                desk.do(methodcaller("dismiss", fighter.name))

    def _undo(self) -> None:
        try:
            self.desk.do(lambda fight: fight.undo(own=True))
        except Refusal as refusal:
            raise Refusal(f"{refusal} Press l to undo a player's change.") from refusal

    def _hit(self, heals: bool) -> None:
        Hitting(self.desk, heals).enter()

    def _toggle_down(self) -> None:
        fighter = self.desk.fighter()
        self.desk.do(lambda fight: fight.set(fighter.name, down=not fighter.creature.down))

    def _toggle_hidden(self) -> None:
        fighter = self.desk.fighter()
        self.desk.do(lambda fight: fight.set(fighter.name, hidden=not fighter.hidden))

    def _select(self, way: int) -> None:
        ids = [piece.id for piece in self.desk.scene.in_turn_order]
        place = ids.index(self.desk.fighter().id)
        self.desk.select(ids[(place + way) % len(ids)])

    def _segment(self, way: int) -> None:
        """From the whole serpent through each of its cubes, and back to the whole."""
        desk, fighter = self.desk, self.desk.fighter()
        if not fighter.creature.body:
            raise Refusal(f"{fighter.name} is no serpent, so it has no segments.")
        desk.select(fighter.id, ((desk.segment or 0) + way) % (len(fighter.anchors) + 1) or None)

    def _arrow(self, across: int, down: int) -> None:
        """On the ladder there are no squares to move over."""
        if self.desk.fighter().creature.placed:
            self._steering.step(across, down)
        elif down:
            self._steering.swim(-down)
        else:
            self._select(across)

    def _scroll(self, across: int, down: int) -> None:
        panes, scene = self.desk.panes, self.desk.scene
        panes.scroll(panes.alone or (PLAN if scene.placed else ROSTER), scene, across, down)
        if across and not panes.alone:
            panes.scroll(SIDE, scene, across, 0)

    def _cancel(self) -> None:
        desk = self.desk
        if desk.draft:
            desk.draft, self.dragging = None, False
            desk.say("The move is dropped.")
        elif desk.panes.alone or desk.sim.enlarged:
            desk.panes.alone, desk.sim.enlarged = None, False
        elif desk.stored.table.active not in (None, desk.selected):
            desk.following.turn_passed()
        else:
            desk.say("Press q to quit.")

    def _type(self, start: str) -> None:
        fighter = self.desk.meant() if "{}" in start else None
        name = quoted_word(fighter.name) if fighter else ""
        self._command.enter(start.format("-- " * name.startswith("-") + name))

    def _toggle_spots(self) -> None:
        spots = self.desk.spots
        spots.wanted = not spots.wanted
        self.desk.say(f"Flank spots are {'shown' if spots.wanted else 'hidden'}.")

    def _explain(self) -> None:
        Reading(self.desk, self.desk.fighter().name, summary.details(self.desk, why=True)).enter()

    def _help(self) -> None:
        sections = {
            "Keys": self._own_keys(),
            "The simulated dice": die_keys(self.desk),
            "Placing a blast": self._blasting.keymap(),
        }
        Help(self.desk, sections).enter()


def _both(first: str, second: str, act: Callable[[int], object]) -> dict[str, Callable[[], object]]:
    return {first: partial(act, 1), second: partial(act, -1)}
