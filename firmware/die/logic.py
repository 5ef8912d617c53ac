"""The die as a state machine: presses, bytes and time in; views, lines and saves out."""

from die.buttons import HOLD_OK, OK, UP
from die.link import HostLink
from die.menu import Menu
from die.scene import LocalScene
from die.state import DieState
from die.views import LINK_NONE, LINK_STALE, LINK_UP, DepthView, PageView, TestPictureView
from shared_rules.areas import DepthBlast
from shared_rules.depth import DEPTH_LIMIT, bound_passed, overflowed
from shared_rules.wire.messages import ACTIVE, BATTERY_FLAT, BATTERY_LOW, COUNT, PASS_TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

MENU_CLOSES_MS = 20_000
DIM_MS = 2 * 60_000
SHIFT_MS = 5 * 60_000
SLEEP_MS = 30 * 60_000


class Die:
    ahead = 0  # The step of a button that is down, and is yet to prove a tap. It is only shown.
    on_usb = False

    def __init__(
        self,
        die_id: str,
        saved: "dict[str, Any] | None",
        randbelow: "Callable[[int], int]",
        board: str = "",
        hardware: str = "",
    ) -> None:
        self.state = DieState(saved, randbelow(COUNT[1] >> 1))
        self.gauge = self.state.gauge
        self.scene = LocalScene(self.state.rules)
        self.link = HostLink(die_id, board, hardware, self.state, self.scene)
        self.menu = Menu(self.state, self.scene, self.link, randbelow)
        self.faults: list[str] = []
        self.battery: int | None = None  # In percent.
        self.redraw = True
        self.dim = False
        self.asleep = False
        self.pixel_shift = 0  # 0 or 1: the picture moves to and fro, against burn-in.
        self._fault_to_show = ""
        self.idle_ms = 0
        self._shift_ms = 0

    def press(self, button: str) -> None:
        link, gauge = self.link, self.gauge
        only_wakes = self.asleep or link.test_picture
        link.test_picture = False
        self._fault_to_show = ""
        self._wake()
        if button == OK and (only_wakes or self.menu.page):
            link.fight.ignore_a_second_ok()
        if only_wakes:
            return
        depth = gauge.depth
        if self.menu.page:
            self.menu.press(self.menu.page, button)
        elif button == HOLD_OK:
            gauge.settle()
            self.menu.open()
        elif button == OK:
            self._end_turn()
            link.ok_count += 1
        else:
            self._settle_doubt()
            gauge.step(1 if button == UP else -1)
        if gauge.depth != depth:
            self._restart_scene_work()
        if not gauge.moving:
            link.owes_hello = link.connected

    def receive(self, data: bytes) -> None:
        link = self.link
        connected = link.connected
        link.receive(data)
        if link.changed:
            link.changed = False
            self._restart_scene_work()
            self._wake()
        elif link.connected != connected:
            self.redraw = True

    def tick(self, elapsed_ms: int) -> None:
        """Lets time pass. It allocates nothing unless something falls due."""
        link = self.link
        if link.tick(elapsed_ms):
            self.redraw = True
            self._settle_doubt()
        link.fight.tick(elapsed_ms)
        if self.gauge.tick(elapsed_ms, not link.fight.order):
            self.redraw = True
            link.owes_hello = link.connected
        if self.asleep:
            return
        self.idle_ms += elapsed_ms
        self._shift_ms += elapsed_ms
        if self.idle_ms >= MENU_CLOSES_MS:
            self._act_on_idle_time()

    def think(self) -> bool:
        """Does one short step of the scene's work. Returns whether there was any to do."""
        scene = self.scene
        if not (scene.work or scene.look_ahead):
            return False
        if scene.think():
            self.redraw = True
        return True

    def set_faults(self, faults: list[str]) -> None:
        """A new fault is shown until the next press, and the host is told of every change."""
        if faults != self.faults:
            for fault in faults:
                if fault not in self.faults and fault != BATTERY_LOW:  # That has a mark of its own.
                    self._fault_to_show = fault
            if self._fault_to_show not in faults:
                self._fault_to_show = ""
            self.faults = faults
            self.link.owes_hello = self.link.connected
            self.redraw = True

    def view(self) -> "DepthView | PageView | TestPictureView":
        self.redraw = False
        if self.link.test_picture:
            return TestPictureView()
        if self.menu.page:
            page = self.menu.page.view()
            page.takes_presses = True
            page.depth = self.gauge.depth if self.menu.page.shows_depth else None
            return page
        return self._depth_view()

    def _end_turn(self) -> None:
        """Out of turn, OK ends nothing. But with no host, the die can't know whose turn it is."""
        link, gauge = self.link, self.gauge
        if link.fight.give_up_turn():
            gauge.end_turn(PASS_TURN)
        elif link.fight.order >= ACTIVE:
            pass  # The second of a double press.
        elif link.fight.order and link.connected:
            gauge.settle()
            link.ok_in_doubt = True
        else:
            gauge.end_turn()

    def _settle_doubt(self) -> None:
        """The host may have gone before that OK. If it is there after all, it ignores this end."""
        if self.link.ok_in_doubt:
            self.link.ok_in_doubt = False
            self.gauge.end_turn()

    def _depth_view(self) -> DepthView:
        gauge, scene, pairing = self.gauge, self.scene, self.state.pairing
        fight = self.link.fight
        depth = gauge.depth + self.ahead
        view = DepthView(depth if -DEPTH_LIMIT <= depth <= DEPTH_LIMIT else gauge.depth)
        if pairing and not pairing.away:
            view.title, view.segment = pairing.name, pairing.segment
        elif pairing or self.state.freed:
            view.title = "unpaired"
        else:
            view.title = (
                "Con %s" % (gauge.con or "none") if self.state.rules.pull else self.state.rules.name
            )
        view.new = self.state.asks_for_con
        from_a_host = scene.me or fight.order
        view.link = LINK_UP if self.link.connected else LINK_STALE if from_a_host else LINK_NONE
        view.order = fight.order
        view.bound = bound_passed(gauge.depth, gauge.depth, fight.floor, fight.surface)
        view.cut_short = scene.cut_short
        rules = self.state.rules
        if rules.pull:
            view.climb, view.pull = gauge.climb_now, gauge.pull
        # A tall or long creature is still in the fight while one of its cubes is.
        partly_in = scene.me and scene.me.low[2] != scene.me.high[2] and not scene.me.off_table
        view.past_limit = rules.limit if overflowed(gauge.depth, rules.limit) else None
        view.off_table = bool(view.past_limit) and not partly_in
        view.flanked, view.flanking = scene.flanked, scene.flanking
        view.blast, view.area = scene.in_blast, scene.area
        view.blast_uncertain = isinstance(scene.blast, DepthBlast)
        is_flat = BATTERY_FLAT in self.faults
        view.fault = BATTERY_FLAT if is_flat else self._fault_to_show
        view.battery, view.battery_low = self.battery, is_flat or BATTERY_LOW in self.faults
        view.on_usb = self.on_usb
        return view

    def _restart_scene_work(self) -> None:
        pairing = self.state.pairing
        self.scene.restart_work(self.gauge.depth, pairing.segment if pairing else 0)

    def _wake(self) -> None:
        self.idle_ms = 0
        self.dim = self.asleep = False
        self.redraw = True

    def _act_on_idle_time(self) -> None:
        if self.menu.page:
            self.menu.leave()
        elif self.idle_ms >= SLEEP_MS:
            self.asleep = True
        elif self.idle_ms >= DIM_MS and not self.dim:
            self.dim = True
        elif self._shift_ms >= SHIFT_MS:
            self._shift_ms = 0
            self.pixel_shift ^= 1
        else:
            return
        self.redraw = True
