"""Moving a blast about before it is placed, and showing whom it would catch."""

from functools import partial

from rich.text import Text

from depthdie.api import Answer, Fight
from depthdie.encounter import blasts
from depthdie.encounter.blasts import Shape
from depthdie.encounter.players import known_to
from depthdie.errors import Refusal
from depthdie.notation import point_name
from depthdie.search.aim import Aim, best_aims
from depthdie.search.budget import Budget
from depthdie.table import summary
from depthdie.table.modes.mode import ARROWS, Key, Mode
from depthdie.table.screen_buffer import plain
from depthdie.table.state import ViewState
from depthdie.views import Hit, Overlay, theme
from shared_rules import RuleError
from shared_rules.areas import (
    AIMED_SHAPES,
    FROM_THE_CASTER,
    MAX_WIDTH_FEET,
    SHAPES,
    Area,
    DepthBlast,
    check_size,
    place,
    point_of,
)
from shared_rules.creature import Creature
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import FEET_PER_CUBE, MAX_COLUMN, MAX_FEET, MAX_ROW, Point
from shared_rules.threat import feet_between

_LIMITS = ((2, 2 * MAX_COLUMN), (2, 2 * MAX_ROW), (-2 * DEPTH_LIMIT, 2 * DEPTH_LIMIT))
_ACROSS = {"cylinder": "height", "line": "width"}
_FROM_A_CORNER = ("sphere", "cylinder")


class Blasting(Mode):
    """The selected creature casts it. The shape and size last from one blast to the next."""

    def __init__(self, state: ViewState) -> None:
        super().__init__(state)
        self._shape, self._feet = "sphere", 20
        self._across = {"cylinder": 40, "line": FEET_PER_CUBE}  # The height; the width.
        self._point: Point = (3, 3, 1)  # In half cubes: its origin, or a cone's or line's aim.
        self._target = 0  # The fighter on whom it was last put.
        self._caster = (0, "")  # Its id and name.
        self._aims: list[Aim] = []
        self._aimed_at: object = None  # What `_aims` answers.
        self._aims_cut_short = False
        self._aim_shown = -1
        self._asking: object = None  # The question that is being searched.

    def keymap(self) -> list[Key]:
        arrows = {key: partial(self._arrow, *way) for key, way in ARROWS.items()}
        depths = {"+": partial(self._rise, 1), "-": partial(self._rise, -1)}
        sizes = {"[": partial(self._resize, -1), "]": partial(self._resize, 1)}
        heights = {"{": partial(self._widen, -1), "}": partial(self._widen, 1)}
        targets = {
            "tab": partial(self._next_target, 1),
            "shift+tab": partial(self._next_target, -1),
        }
        moves = not (self._shape == "emanation" and self._on_map)  # An emanation can't be moved.
        return [
            Key({"enter": self._place}, "place it", "place"),
            Key({"a": self._aim}, "aim it; again, next best", "aim" * moves),
            Key({**arrows}, "move it, or turn a cone", "move" * moves),
            Key({**depths}, "raise, lower", "depth" * moves),
            Key({**sizes}, "5 ft less, more", "size"),
            Key({"s": self._next_shape}, "the next shape", "shape"),
            Key({**targets}, "put it on a creature", "on whom" * moves, "Tab"),
            Key({"c": self._toggle_corner}, "corner or centre of a cube", "centre" * moves),
            Key({**heights}, "cylinder height; line width", _ACROSS.get(self._shape, "")),
            Key({"x": self._clear}, "clear the blast in force", "clear"),
            Key({"escape": self.leave}, "place nothing", "back"),
        ]

    def enter(self) -> None:
        self.state.fighter()
        super().enter()
        self._asking = None
        caster = self.state.fighter()
        self._caster = (caster.id, caster.name)
        foes = {one for one in known_to(caster, self.state.stored) if one.team != caster.team}
        others = [f for f in self.state.stored.fighters if f.creature in foes and f.creature.fights]
        if self._on_map:
            others = [one for one in others if one.creature.placed]
            if caster.creature.placed:
                others.sort(key=lambda one: feet_between(caster.creature, one.creature))
        self._put_on((others or [caster])[0].id)

    def press(self, key: str) -> None:
        if key != "enter":
            self._asking = None
        super().press(key)

    def hear_dice(self) -> None:
        """Drops the blast if its caster is removed. Else another would become the caster."""
        if not self.state.find_again(*self._caster):
            self.leave()
            self.state.say(f"{self._caster[1]} has gone, so its blast is dropped.")

    def headline(self) -> Text:
        try:
            blast = self._blast()
        except (Refusal, RuleError) as refusal:
            return Text(plain(str(refusal)), theme.BAD)
        words = blasts.blast_words(blast)
        if isinstance(blast, Area) and blast.shape in AIMED_SHAPES:
            words += f" toward {point_name(self._point)}"
        line = Text.assemble((f" {plain(words)} ", theme.CAUTION), " ")
        return line.append_text(summary.caught_count(self.state.scene, blast, self.state.selected))

    def footnote(self) -> Text | None:
        blast = self.overlay().blast
        return summary.caught_names(self.state.scene, blast) if blast else None

    def overlay(self) -> Overlay:
        x, y, z = self._point
        cursor = (x // 2, y // 2, z // 2) if self._on_map else None
        try:
            return Overlay(self.state.selected, cursor, blast=self._blast())
        except (Refusal, RuleError):
            return Overlay(self.state.selected, cursor)

    def point(self, hit: Hit) -> None:
        self.dragging = True
        if hit.fighter and hit.depth is None:
            self._put_on(hit.fighter)
        else:
            self.drag(hit)

    def drag(self, hit: Hit) -> None:
        parts = zip(hit[:3], self._point, strict=True)
        self._go(*(now if at is None else 2 * at + now % 2 for at, now in parts))

    @property
    def _on_map(self) -> bool:
        return bool(self.state.scene.placed)

    def _blast(self) -> Area | DepthBlast:
        scene, shape = self.state.scene, self._shape
        at: Point | Creature = self._point
        toward = self._point if shape in AIMED_SHAPES else None
        if not self._on_map:
            given = Shape(shape, self._feet, None, None, *self._sizes())
            selected = scene.by_id.get(self.state.selected or 0)
            caster = selected.creature if selected else None
            return blasts.at_depth(given, self._point[2], scene.encounter.rules, caster)
        if shape in FROM_THE_CASTER:
            at = scene.by_id[self.state.fighter().id].creature
        return place(shape, self._feet, at, toward, *self._sizes(), rules=scene.encounter.rules)

    def _sizes(self) -> tuple[int | None, int | None]:
        """Its height and its width, where its shape has one."""
        feet = self._across.get(self._shape)
        return (None, feet) if self._shape == "line" else (feet, None)

    def _go(self, *point: int) -> None:
        if all(low <= at <= high for at, (low, high) in zip(point, _LIMITS, strict=True)):
            self._point = (point[0], point[1], point[2])
            self.state.panes.follow()

    def _arrow(self, across: int, down: int) -> None:
        x, y, z = self._point
        if self._on_map:
            self._go(x + 2 * across, y + 2 * down, z)
        else:
            self._rise(-down)

    def _rise(self, cubes: int) -> None:
        x, y, z = self._point
        self._go(x, y, z + cubes * (2 if self._on_map else 1))

    def _resize(self, steps: int) -> None:
        check_size("sphere", self._feet + FEET_PER_CUBE * steps)
        self._feet += FEET_PER_CUBE * steps

    def _widen(self, steps: int) -> None:
        if self._shape in self._across:
            most = MAX_WIDTH_FEET if self._shape == "line" else MAX_FEET
            feet = self._across[self._shape] + FEET_PER_CUBE * steps
            self._across[self._shape] = max(FEET_PER_CUBE, min(most, feet))

    def _next_shape(self) -> None:
        self._shape = SHAPES[(SHAPES.index(self._shape) + 1) % len(SHAPES)]
        self._snap(corner=self._shape in _FROM_A_CORNER)

    def _toggle_corner(self) -> None:
        self._snap(corner=not all(at % 2 for at in self._point))

    def _snap(self, corner: bool) -> None:
        self._go(*(at - at % 2 + corner for at in self._point))

    def _next_target(self, way: int) -> None:
        scene = self.state.scene
        if ids := [
            piece.id for piece in scene.placed or scene.pieces if not piece.creature.terrain
        ]:
            place = ids.index(self._target) + way if self._target in ids else 0
            self._put_on(ids[place % len(ids)])

    def _put_on(self, id: int) -> None:
        self._target = id
        creature = self.state.scene.by_id[id].creature
        self._go(*(point_of(creature) if creature.placed else (2, 2, 2 * creature.depth)))
        if self._on_map and self._shape in _FROM_A_CORNER:
            self._snap(corner=True)

    def _aim(self) -> None:
        state = self.state
        caster = state.fighter()
        question = (self._shape, self._feet, caster.creature, known_to(caster, state.stored))
        if question == self._aimed_at:
            self._show_aim(self._aim_shown + 1)
            return

        budget = Budget()

        def search() -> list[Aim] | RuleError:
            try:
                return best_aims(*question, budget)
            except RuleError as error:
                return error

        def found(aims: list[Aim] | RuleError) -> None:
            if self._asking is question and self in state.modes:  # Else it is no longer wanted.
                self._asking, self._aims_cut_short = None, budget.ran_out
                state.act(partial(self._take_aims, question, aims, state.input.awaited is question))
            state.input.release(question)

        self._asking = question
        state.say("Aiming...")
        state.searches.run(search, found)

    def _take_aims(self, question: object, aims: list[Aim] | RuleError, place: bool) -> None:
        if isinstance(aims, RuleError):
            raise aims
        self._aims, self._aimed_at = aims, question
        self._show_aim(0)
        if place:
            self._place()

    def _show_aim(self, index: int) -> None:
        caster = self.state.fighter().name
        if not self._aims and self._aims_cut_short:
            raise Refusal("The search was cut short, and found no aim. Place it by hand.")
        if not self._aims:
            raise Refusal(
                f"No {self._feet}-ft {self._shape} of {caster}'s catches a foe without an ally."
            )
        self._aim_shown = index % len(self._aims)
        aim = self._aims[self._aim_shown]
        point = aim.toward or aim.at
        self._point = point_of(point) if isinstance(point, Creature) else point
        self.state.panes.follow()
        self.state.say(
            "The search was cut short: there may be a better aim." * self._aims_cut_short
        )

    def _place(self) -> None:
        state = self.state
        if self._asking:  # Enter was typed ahead of the aim.
            state.input.awaited = self._asking
            state.say("Aiming... Keys wait for it; Ctrl-C drops them.")
            return
        blast = self._blast()
        state.do(partial(self._cast, blast))
        self.leave()
        in_force = state.scene.blast or blast
        caught = summary.caught_names(state.scene, in_force).plain
        state.say(f"Placed a {blasts.blast_words(blast)}.", caught)

    def _cast(self, blast: Area | DepthBlast, fight: Fight) -> Answer:
        height, width = self._sizes()
        cast = partial(fight.blast, blast.shape, blast.feet, height=height, width=width)
        if isinstance(blast, DepthBlast):
            return cast(depth=blast.half_depth / 2, by=blast.source.name if blast.source else None)
        point = blasts.point_words(self.state.stored, self._point)
        if blast.source:
            return cast(at=blast.source.name, toward=point if any(blast.aim) else None)
        return cast(at=point)

    def _clear(self) -> None:
        self.state.do(lambda fight: fight.blast(clear=True))
        self.leave()
