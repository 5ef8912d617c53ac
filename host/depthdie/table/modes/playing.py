"""The keys of ordinary play."""

from collections.abc import Callable
from functools import partial
from operator import methodcaller

from depthdie.api import Fight
from depthdie.errors import Refusal
from depthdie.table import alerts, summary
from depthdie.table.desk import Desk
from depthdie.table.modes.blasting import Blasting
from depthdie.table.modes.buttons import die_keys
from depthdie.table.modes.mode import ARROWS, Key, Mode
from depthdie.table.modes.pairing import Pairing, Place
from depthdie.table.modes.prompts import CommandLine, Finding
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

    def keymap(self) -> list[Key]:
        return self._own_keys() + die_keys(self.desk, selects=True)

    def _own_keys(self) -> list[Key]:
        desk, steer = self.desk, self._steering
        arrows = {key: partial(self._arrow, *way) for key, way in ARROWS.items()}
        scrolls = {f"shift+{key}": partial(self._scroll, *way) for key, way in ARROWS.items()}
        return [
            Key(_both("tab", "shift+tab", self._select), "select; Shift-Tab back", "who", "Tab"),
            Key({"/": Finding(desk).enter}, "select by name or tag"),
            Key(_both(",", ".", lambda way: self._segment(-way)), "select a serpent's segment"),
            Key({**arrows}, "move a square", "move"),
            Key(_both("+", "-", steer.swim), "swim up, down", "depth"),
            Key({"f": steer.drift}, "float up"),
            Key({"m": partial(self._type, "move {} ")}, "move to a typed cube"),
            Key({"g": steer.to_nearest_spot}, "go to the nearest ◇ spot"),
            Key({"enter": desk.settle, "escape": self._cancel}, "end the move; drop it"),
            Key({"i": self._explain}, "its flanks, and why"),
            Key({"b": self._blasting.enter}, "place a blast", "blast"),
            Key({"n": partial(desk.do, Fight.next)}, "next turn", "next"),
            Key({"N": partial(desk.do, lambda fight: fight.next(round=True))}, "next round"),
            Key({"u": partial(desk.do, Fight.undo)}, "undo", "undo"),
            Key({"U": partial(desk.do, Fight.redo)}, "redo"),
            Key(_both("d", "D", lambda way: self._dismiss(way < 0)), "dismiss an alert; all"),
            Key({"a": partial(self._type, "add ")}, "add a creature"),
            Key({"delete": partial(self._type, "remove {}")}, "remove it"),
            Key({"p": self._pair}, "pair it with a die", "pair"),
            Key({"P": self._pair_team}, "pair the rest of its team"),
            Key({"r": self._replace_die}, "replace a lost die"),
            Key({"v": lambda: desk.panes.show_next(desk.scene)}, "one view at a time"),
            Key({"t": desk.panes.turn_side}, "turn the side view"),
            Key({"o": self._toggle_spots}, "hide or show the ◇ spots"),
            Key({**scrolls}, "scroll", label="Shift ←→↑↓"),
            Key({"l": self._show_log}, "the log"),
            Key({":": self._command.enter}, "type any verb", "verb"),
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
            if alert.kind == alerts.NOTICE:
                desk.do(partial(Fight.dismiss, notice=int(alert.subject)))
            elif alert.kind != alerts.PULL:
                desk.alerts.dismiss(alert)
            elif fighter := desk.stored.by_id.get(alert.fighter or 0):
                desk.do(methodcaller("dismiss", fighter.name))

    def _replace_die(self) -> None:
        desk = self.desk
        lost = [alert for alert in desk.waiting if alert.kind == alerts.LOST]
        lost = lost or alerts.lost_dice(desk.stored, desk.report)
        if not lost:
            raise Refusal("No die is lost. To give the selected creature another, press p.")
        Pairing(desk, [Place(lost[0].fighter or 0, lost[0].segment or 1)]).enter()

    def _select(self, way: int) -> None:
        ids = sorted(self.desk.stored.by_id)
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
        else:
            desk.say("Press q to quit.")

    def _type(self, start: str) -> None:
        name = quoted_word(self.desk.fighter().name) if "{}" in start else ""
        self._command.enter(start.format("-- " * name.startswith("-") + name))

    def _pair(self) -> None:
        Pairing(self.desk, [Place(self.desk.fighter().id, self.desk.segment or 1)]).enter()

    def _pair_team(self) -> None:
        team = self.desk.fighter().team
        fighters = self.desk.stored.fighters
        places = [Place(one.id, 1) for one in fighters if one.team == team and not one.dice]
        if not places:
            raise Refusal(f"Each of {team} has a die. To give one of them another, press p.")
        Pairing(self.desk, places).enter()

    def _toggle_spots(self) -> None:
        spots = self.desk.spots
        spots.wanted = not spots.wanted
        self.desk.say(f"Flank spots are {'shown' if spots.wanted else 'hidden'}.")

    def _explain(self) -> None:
        Reading(self.desk, self.desk.fighter().name, summary.details(self.desk, why=True)).enter()

    def _show_log(self) -> None:
        self.desk.settle()
        Reading(self.desk, "Log, the newest first", summary.log_lines(self.desk.log)).enter()

    def _help(self) -> None:
        sections = {
            "Keys": self._own_keys(),
            "The simulated dice": die_keys(self.desk),
            "Placing a blast": self._blasting.keymap(),
        }
        Help(self.desk, sections).enter()


def _both(first: str, second: str, act: Callable[[int], object]) -> dict[str, Callable[[], object]]:
    return {first: partial(act, 1), second: partial(act, -1)}
