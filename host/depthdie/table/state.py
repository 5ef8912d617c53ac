"""The live view's state: the encounter, the selection, the move under way and the last message."""

from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from depthdie.api import Answer, Fight
from depthdie.desk.alerts import Alerts, paired_fighters
from depthdie.desk.snapshot import Snapshot, worth_telling
from depthdie.desk.turn_follower import TurnFollower
from depthdie.encounter.database import gone
from depthdie.encounter.log import CAUGHT, NEXT, Alert
from depthdie.encounter.model import Encounter, Fighter
from depthdie.encounter.move_record import Move
from depthdie.encounter.preview import previewed, tried
from depthdie.errors import Refusal
from depthdie.link import hub
from depthdie.link.live import LiveLink, Report
from depthdie.link.port_lock import DieStatus
from depthdie.link.session import other_encounter_words
from depthdie.table.input_queue import InputQueue
from depthdie.table.jobs import Action, ViewLoop, Worker, on_a_thread
from depthdie.table.panes import Panes
from depthdie.table.sim_dice import SimDice
from depthdie.table.spots import Spots
from depthdie.views import Scene
from shared_rules import RuleError

if TYPE_CHECKING:
    from depthdie.table.modes.mode import Mode

SETTLE_SECONDS = 1.0
_INSTANT_SECONDS = 0.05  # Quicker work gets no "working" message.
_Result = TypeVar("_Result")


class StatusMessage(NamedTuple):
    text: str = ""
    is_refusal: bool = False


class ViewState:
    def __init__(self, fight: Fight, link: LiveLink, sim: SimDice, loop: ViewLoop) -> None:
        self.fight = fight
        self.store = store = fight.store
        self.sim = sim
        self.loop = loop
        self.modes: list[Mode] = []  # A stack. The last one gets the keys.
        self.panes = Panes()
        self.alerts = Alerts()
        self.input = InputQueue(self.act)
        self.buttons = Worker(loop)  # Presses the simulated dice.
        self.searches = Worker(loop, only_newest=True)
        self.spots = Spots(Worker(loop, only_newest=True))
        self.snapshot = Snapshot(store)
        self.follower = TurnFollower()
        self.report = link.report
        self.draft: Move | None = None
        self._scene = Scene(self.stored)
        first = next((piece.id for piece in self._scene.in_turn_order), None)
        self.selected: int | None = self.stored.table.active or first
        self.segment: int | None = None
        self.message = StatusMessage(sim.welcome)
        self.refused_change = ""  # Why the typed verb just before this key was refused.
        self._link = link
        self._scene_sources: object = None

    def start(self) -> None:
        self._go_to(self.selected)
        self._link.listen(
            lambda report, events: self.loop.soon(partial(self._hear, report, events))
        )

    def close(self) -> None:
        with self.refusals_shown():
            self.settle()
        for worker in (self.buttons, self.searches, self.spots.worker):
            worker.close()

    @property
    def mode(self) -> "Mode":
        return self.modes[-1]

    @property
    def stored(self) -> Encounter:
        return self.snapshot.stored

    def act(self, action: Action) -> None:
        with self.refusals_shown():
            action()
        active = self.stored.active
        is_busy = self.draft or any(mode.is_busy for mode in self.modes)
        if active and not is_busy and self.follower.catch_up(self.selected == active.id):
            self._go_to(active.id)

    def press(self, key: str) -> None:
        self.follower.check_burst()
        refusal, self.refused_change, self.message = self.refused_change, "", StatusMessage()
        if refusal and key == "u" and len(self.modes) == 1:  # The GM meant the refused change.
            raise Refusal(f"{refusal} Press u again to undo the change before that.")
        self.mode.press(key)

    def start_work(
        self, work: Callable[[], _Result], done: Callable[[_Result], object], what: str, hold: bool
    ) -> None:
        """Runs it on a thread of its own. With `hold`, keys and clicks wait until it is done."""
        future = on_a_thread(work)

        def finish() -> None:
            self.act(lambda: done(future.result()))
            self.input.release(work)

        if hold:
            self.input.awaited = work
        if wait([future], _INSTANT_SECONDS).done:
            finish()
        else:
            self.say(f"{what}...", *["Keys wait for it; Ctrl-C drops them."] * hold)
            future.add_done_callback(lambda _: self.loop.soon(finish))

    def end_drag(self) -> None:
        """Ends the drag in every mode, since a key may have changed the mode during it."""
        self.mode.drop()
        for mode in self.modes:
            mode.dragging = False

    def say(self, *sentences: str) -> None:
        self.message = StatusMessage(" ".join(sentences))

    @contextmanager
    def refusals_shown(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, RuleError) as refusal:
            self.message = StatusMessage(str(refusal), is_refusal=True)

    @property
    def scene(self) -> Scene:
        """The encounter with the moves that have yet to settle."""
        sources = (self.stored, self.report.unsettled, self.draft)
        if sources != self._scene_sources:
            self._scene_sources = sources
            unsettled = self.report.moves(self.stored) + ([self.draft] if self.draft else [])
            self._scene = Scene(previewed(self.stored, unsettled))
        return self._scene

    @property
    def waiting(self) -> list[Alert]:
        return self.alerts.waiting(self.scene.encounter, self.report, self.snapshot.alerts)

    @property
    def offers_caught(self) -> list[Alert]:
        return [alert for alert in self.waiting if alert.kind == CAUGHT]

    def dismiss(self, alerts: list[Alert]) -> None:
        words = [line for alert in alerts for line in self.alerts.dismiss(alert, self.fight)]
        if alerts:
            self.reread(wake=True)
        if words:
            self.say(*words)

    @property
    def dice(self) -> list[DieStatus] | None:
        """The dice, each at its creature's depth, so that one that lags does not look pressed."""
        if not self.report.ready:
            return None
        depths = {
            pairing.device: fighter.anchors[pairing.segment - 1][2]
            for fighter in paired_fighters(self.scene.encounter)
            for pairing in fighter.dice
        }
        return [die._replace(depth=depths.get(die.id, die.depth)) for die in self.report.dice]

    def fighter(self) -> Fighter:
        """The selected creature, as it is stored."""
        if self.selected is None:
            raise Refusal("There is nobody here yet. Press a to add a creature.")
        return self.stored.by_id[self.selected]

    def fighter_if_seen(self) -> Fighter | None:
        """The selected creature, or None if the turn passed to it before the GM could notice."""
        fighter = self.fighter()
        return fighter if self.follower.gm_has_seen_selection() else None

    def find_again(self, id: int, name: str) -> Fighter | None:
        """The creature with that id, or else with that name: a `load` changes every id."""
        return self.stored.by_id.get(id) or self.stored.find(name)

    def select(self, id: int | None, segment: int | None = None) -> None:
        """Selects by the GM's own choice. `h` is then for this creature, not for a blast's."""
        self.settle()
        if id:
            self.follower.gm_selected(id == self.stored.table.active)
            self.dismiss(self.offers_caught)
        self._go_to(id, segment)

    def _go_to(self, id: int | None, segment: int | None = None) -> None:
        if fighter := self.stored.by_id.get(id or 0):
            self.selected = id
            self.segment = segment if fighter.creature.body else None
            self.sim.follow(fighter, segment)
            self.panes.follow()

    def do(self, verb: Callable[[Fight], Answer]) -> Answer:
        """Stores a change, sends it to the dice, and says what it was."""
        self.settle()
        answer = verb(self.fight)
        self.reread(wake=True)
        self.say(*answer.lines)
        return answer

    def propose(self, draft: Move, settles: bool = True) -> None:
        """Shows a move at once, and stores it a second after the last key."""
        tried(self.stored, draft)  # It may be refused.
        self.draft = draft
        self.panes.follow()
        self.say()
        if settles:
            self.loop.after(SETTLE_SECONDS, lambda: self.settle() if self.draft is draft else None)

    def settle(self) -> None:
        draft, self.draft = self.draft, None
        if draft:
            self.do(lambda fight: fight.make(draft))  # Its warnings become alerts.

    def reread(self, wake: bool = False) -> None:
        """Reads what anyone has changed, and shows the newest change as the message."""
        if wake:
            self.loop.after_drawing(self._link.wake)  # The link's work would slow the drawing.
        was = self.stored
        news = self.snapshot.read()
        if self.snapshot.was_replaced:
            self.alerts.withdraw(str(gone(self.store.path)))
        for fighter in paired_fighters(self.stored) if news else ():
            for pairing in fighter.dice:
                self.alerts.withdraw(other_encounter_words(pairing.device))
        old, new = was.table, self.stored.table
        if self.snapshot.was_replaced or old.fight != new.fight:
            self.draft = None
        self.alerts.read(news, self.store, self.stored)
        if any(map(worth_telling, news)):
            self.say(*self.snapshot.latest_words())
        if (old.turn, old.active) != (new.turn, new.active):
            self.follower.turn_passed(any(one.by_player and one.kind == NEXT for one in news))
        self.alerts.rearm(previewed(self.stored, self.report.moves(self.stored)), self.report)
        self._keep_selection(was)

    def _keep_selection(self, was: Encounter) -> None:
        fighters = self.stored.by_id
        if self.draft and self.draft.fighter not in fighters:
            self.draft = None
        if self.selected not in fighters:
            name = was.by_id[self.selected].name if self.selected else ""
            namesake = self.stored.find(name)
            later = [id for id in fighters if id > (self.selected or 0)]
            self.selected = namesake.id if namesake else min(later or fighters, default=None)
            self.segment = None
        elif self.segment and self.segment > len(self.fighter().creature.body or ()):
            self.segment = None

    def _hear(self, news: Report, events: list[hub.Event]) -> None:
        if news.unsettled and news.unsettled != self.report.unsettled:
            self.say()  # Clear the message, to make room for the move under way.
        opened, self.report = self.report.ready, news
        for event in events:
            self.alerts.hear(event)
            spare = not self.stored.holder_of(event.die)
            if (event.kind == hub.FOUND and opened) or (event.kind == hub.LOST and spare):
                self.say(event.text)
        self.reread()
        self.mode.hear_dice()
