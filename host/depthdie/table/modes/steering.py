"""Moving the selected creature, by keys or by dragging. Each step adds to the draft move."""

from depthdie.encounter.move_record import Move
from depthdie.encounter.path import FLOAT, FORCED, OWN
from depthdie.encounter.preview import tried
from depthdie.errors import Refusal
from depthdie.notation import listed
from depthdie.table.state import ViewState
from depthdie.table.verbs import quoted_word
from depthdie.views import Hit
from depthdie.views.spots import find_spots
from shared_rules.space import Cube


class Steering:
    def __init__(self, state: ViewState) -> None:
        self._state = state
        self._grabbed = Hit()
        self._on_release: int | None = None  # The segment that a click, if it is no drag, selects.

    def step(self, across: int, down: int) -> None:
        draft = self._draft(sideways=True)
        x, y, _ = draft.way[0] if draft.way else self._state.fighter().creature.at
        self._state.propose(draft._replace(way=((x + across, y + down, None),), segment=None))

    def force(self) -> None:
        """Makes the move under way a forced one, or begins one. Again, it is the creature's own."""
        draft = self._state.draft
        draft = draft if draft and draft.why != FLOAT else self._draft()
        draft = draft._replace(why=OWN if draft.why == FORCED else FORCED)
        self._state.propose(draft, settles=bool(draft.way or draft.rise))
        if not (draft.way or draft.rise):
            self._state.say(f"The next move is {'a push' if draft.why == FORCED else 'its own'}.")

    def swim(self, rise: int) -> None:
        self._rise(self._draft(), rise)

    def drift(self) -> None:
        self._rise(self._draft(floats=True), 1)

    def to_nearest_spot(self) -> None:
        state = self._state
        state.settle()
        fighter, creatures = state.fighter(), state.stored.creatures
        if not fighter.creature.placed:
            raise Refusal(
                f"{fighter.name} has no square, so there is no telling where it would flank."
            )

        def search() -> Cube | None:
            return next(iter(find_spots(fighter.creature, creatures)), None)

        def go(cube: Cube | None) -> None:
            if state.input.awaited is not search:
                return  # The GM has stopped waiting, with Ctrl-C.
            if cube is None:
                raise Refusal(
                    f"Found no other cube from which {fighter.name} would flank a near foe. "
                    f"To look further, type :flanks --spots {quoted_word(fighter.name)}"
                )
            self._go(fighter.id, cube)

        state.start_work(search, go, "Searching", hold=True)

    def grab(self, hit: Hit) -> bool:
        """Returns whether a drag of a creature has begun. A click on a flank spot moves there."""
        state = self._state
        fighter = state.stored.by_id.get(hit.fighter or 0)
        if fighter is None:
            spots = state.spots.of(state.scene, state.selected)
            if there := [cube for cube in spots if _shows(hit, cube)]:
                state.follower.check_key(state.fighter().name)
                depth = state.fighter().creature.depth
                self._go(state.fighter().id, min(there, key=lambda cube: abs(cube[2] - depth)))
            return False
        cubes = enumerate(fighter.creature.body or (), 1)
        segment = hit.segment or next((n for n, cube in cubes if _shows(hit, cube)), None)
        again = state.selected == fighter.id
        self._on_release = segment if again and segment != state.segment else None
        state.select(fighter.id, segment if again and segment == state.segment else None)
        self._grabbed = hit
        return True

    def drag(self, hit: Hit) -> None:
        """Over the plan it changes the square, and over the side view the depth."""
        state, grabbed = self._state, self._grabbed
        if state.selected != grabbed.fighter:
            return
        why = FORCED if state.draft and state.draft.why == FORCED else OWN
        creature, draft = state.fighter().creature, Move(state.fighter().id, why=why)
        x, y, z = creature.at
        if hit.x and hit.y:
            held_x, held_y = (grabbed.x, grabbed.y) if grabbed.x and grabbed.y else (x, y)
            draft = draft._replace(way=((x + hit.x - held_x, y + hit.y - held_y, None),))
        elif hit.depth is not None:
            rise = hit.depth - (z if grabbed.depth is None else grabbed.depth)
            draft = draft._replace(rise=rise, segment=state.segment)
        else:
            return
        if draft.way in ((), ((x, y, None),)) and not draft.rise:
            state.draft = None
        elif draft != state.draft:
            state.propose(draft, settles=False)

    def drop(self) -> None:
        state = self._state
        if state.draft:
            state.settle()
        else:
            state.select(state.selected, self._on_release)

    def _go(self, id: int, cube: Cube) -> None:
        state = self._state
        state.settle()
        if id in state.stored.by_id:
            state.do(lambda fight: fight.make(Move(id, way=(cube,))))
            state.panes.follow()

    def _draft(self, sideways: bool = False, floats: bool = False) -> Move:
        """The move under way, if the next step can be a part of it; else a new one."""
        state, draft = self._state, self._state.draft
        # A serpent's head leads its body sideways, but the whole of it rises: those are two moves.
        turns = draft and state.fighter().creature.body and (draft.rise if sideways else draft.way)
        if draft and (draft.why == FLOAT) == floats and not turns:
            return draft
        state.settle()
        id = state.fighter().id
        return Move(id, why=FLOAT) if floats else Move(id, segment=state.segment)

    def _rise(self, draft: Move, by: int) -> None:
        state, index = self._state, (draft.segment or 1) - 1
        higher = draft._replace(rise=draft.rise + by)
        fighter, (outcome, _) = state.fighter(), tried(state.stored, higher)
        if fighter.rises_to(outcome.fighter)[index] == draft.rise:
            blockers = outcome.floated.blocked_by if outcome.floated else []
            if above := listed([one.name for one in blockers]):
                raise Refusal(f"{fighter.name} can't float: it is directly under {above}.")
            raise Refusal(f"{fighter.name} is at the limit of depth.")
        state.propose(higher)


def _shows(hit: Hit, cube: Cube) -> bool:
    """Whether a cell of the plan or the side view stands for that cube, among others."""
    told = [(part, at) for part, at in zip(hit[:3], cube, strict=True) if part is not None]
    return len(told) >= 2 and all(part == at for part, at in told)
