"""The keys of ordinary play."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller

from depthdie.api import Answer, Fight
from depthdie.errors import Refusal
from depthdie.table import alerts, summary
from depthdie.table.desk import Desk, latest_words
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
from depthdie.table.modes.steering import Steering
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
        aimed, running = partial(Key, of_selected=True), desk.stored.running
        return [
            aimed(_both("tab", "shift+tab", self._select), "select; Shift-Tab back", "who", "Tab"),
            Key({"/": Finding(desk).enter}, "select by name or tag"),
            aimed(_both(",", ".", lambda way: self._segment(-way)), "select a serpent's segment"),
            aimed({**arrows}, "move a square", "move"),
            aimed(_both("+", "-", steer.swim), "swim up, down", "depth"),
            aimed({"f": steer.drift}, "float up"),
            aimed({"m": partial(self._type, "move {} ")}, "move to a typed cube"),
            aimed({"g": steer.to_nearest_spot}, "go to the nearest ◇ spot"),
            Key({"enter": desk.settle, "escape": self._cancel}, "end the move; drop it, back"),
            Key({"i": self._explain}, "its details and flanks"),
            Key({"I": Initiative(desk).enter}, "initiative: type or roll", "init" * (not running)),
            Key({"n": partial(self._end_turn, False)}, "next turn", "next"),
            Key({"N": partial(self._end_turn, True)}, "next round"),
            Key({"h": partial(self._hit, 1)}, "hit it, or those caught", "hit" * running),
            Key({"H": partial(self._hit, -1)}, "heal it"),
            aimed({"x": self._toggle_down}, "down, or up again"),
            aimed({"V": self._toggle_hidden}, "hidden, or visible again"),
            aimed({"b": self._blasting.enter}, "place a blast", "blast"),
            Key({"u": partial(desk.do, _undo_own)}, "undo your last change", "undo"),
            Key({"U": partial(desk.do, Fight.redo)}, "redo"),
            Key(_both("d", "D", lambda way: self._dismiss(way < 0)), "dismiss an alert; all"),
            Key({":": self._command.enter}, "type any verb", "verb"),
            Key({"a": partial(self._type, "add ")}, "add a creature"),
            aimed({"delete": partial(self._type, "remove {}")}, "remove it"),
            aimed({"p": partial(pairing.pair_selected, desk)}, "pair it with a die", "pair"),
            aimed({"P": partial(pairing.pair_team, desk)}, "pair the rest of its team"),
            aimed({"S": partial(pairing.pair_segments, desk)}, "pair a serpent's segments"),
            Key({"r": partial(pairing.replace_die, desk)}, "replace a lost die"),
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

    def _end_turn(self, new_round: bool) -> None:
        desk = self.desk
        desk.settle()
        desk.reread()
        ending, turn = desk.stored.active, desk.stored.table.turn
        if not (desk.following.crosses_next() and ending):
            desk.do(lambda fight: fight.next(round=new_round))
            if desk.stored.table.turn == turn + 1:
                *move, passed = latest_words(desk.log)
                desk.say(*move or [f"{ending.name}'s turn ended."] if ending else move, passed)
                return
            desk.do(_undo_own)  # An OK was being stored in that very moment.
            desk.following.crosses_next()
        if active := desk.stored.active:
            desk.following.turn_passed()
            idle = "" if active.travel else " It has not moved."
            raise Refusal(f"It had just become {active.name}'s turn.{idle} Press again to end it.")

    def _hit(self, way: int) -> None:
        desk = self.desk
        if way < 0 or not desk.offers_caught:
            desk.following.check_key(desk.fighter().name)
        Hitting(desk, heals=way < 0).enter()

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
        name = quoted_word(self.desk.fighter().name) if "{}" in start else ""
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


def _undo_own(fight: Fight) -> Answer:
    return fight.undo(own=True)


def _both(first: str, second: str, act: Callable[[int], object]) -> dict[str, Callable[[], object]]:
    return {first: partial(act, 1), second: partial(act, -1)}
