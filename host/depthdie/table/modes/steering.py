"""Moving the selected creature, by keys or by dragging. Each step adds to the desk's draft."""

from depthdie.errors import Refusal
from depthdie.notation import listed
from depthdie.table.desk import Desk
from depthdie.table.provisional import Draft
from depthdie.views import Hit
from depthdie.views.spots import find_spots
from shared_rules.space import Cube


class Steering:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._grabbed = Hit()
        self._on_release: int | None = None  # The segment that a click, if it is no drag, selects.

    def step(self, across: int, down: int) -> None:
        draft = self._draft(sideways=True)
        x, y = draft.square or self._desk.fighter().creature.at[:2]
        self._desk.propose(draft._replace(square=(x + across, y + down)))

    def swim(self, rise: int) -> None:
        self._rise(self._draft(), rise)

    def drift(self) -> None:
        self._rise(self._draft(floats=True), 1)

    def to_nearest_spot(self) -> None:
        desk = self._desk
        desk.settle()
        fighter, creatures = desk.fighter(), desk.stored.creatures
        if not fighter.creature.placed:
            raise Refusal(
                f"{fighter.name} has no square, so there is no telling where it would flank."
            )

        def search() -> Cube | None:
            return next(iter(find_spots(fighter.creature, creatures)), None)

        def go(cube: Cube | None) -> None:
            if desk.input.awaited is not search:
                return  # The GM has gone on without it.
            if cube is None:
                raise Refusal(f"There is no other free cube from which {fighter.name} would flank.")
            self._go(fighter.id, cube)

        desk.start_work(search, go, "Searching", hold=True)

    def grab(self, hit: Hit) -> bool:
        """Says whether it has hold of a creature. A click on a flank spot moves there."""
        desk = self._desk
        fighter = desk.stored.by_id.get(hit.fighter or 0)
        if fighter is None:
            spots = desk.spots.of(desk.scene, desk.selected)
            if there := [cube for cube in spots if _shows(hit, cube)]:
                desk.following.check_key(desk.fighter().name)
                depth = desk.fighter().creature.depth
                self._go(desk.fighter().id, min(there, key=lambda cube: abs(cube[2] - depth)))
            return False
        cubes = enumerate(fighter.creature.body or (), 1)
        segment = hit.segment or next((n for n, cube in cubes if _shows(hit, cube)), None)
        again = desk.selected == fighter.id
        self._on_release = segment if again and segment != desk.segment else None
        desk.select(fighter.id, segment if again and segment == desk.segment else None)
        self._grabbed = hit
        return True

    def drag(self, hit: Hit) -> None:
        """Over the plan it changes the square, and over the side view the depth."""
        desk, grabbed = self._desk, self._grabbed
        if desk.selected != grabbed.fighter:
            return
        creature, draft = desk.fighter().creature, Draft(desk.fighter().id, desk.segment)
        x, y, z = creature.at
        if hit.x and hit.y:
            held_x, held_y = (grabbed.x, grabbed.y) if grabbed.x and grabbed.y else (x, y)
            draft = draft._replace(square=(x + hit.x - held_x, y + hit.y - held_y))
        elif hit.depth is not None:
            draft = draft._replace(rise=hit.depth - (z if grabbed.depth is None else grabbed.depth))
        else:
            return
        if draft.square in (None, (x, y)) and not draft.rise:
            desk.draft = None
        elif draft != desk.draft:
            desk.propose(draft, settles=False)

    def drop(self) -> None:
        desk = self._desk
        if desk.draft:
            desk.settle()
        else:
            desk.select(desk.selected, self._on_release)

    def _go(self, id: int, cube: Cube) -> None:
        desk = self._desk
        desk.settle()
        if fighter := desk.stored.by_id.get(id):
            desk.propose(Draft(id, None, cube[:2], cube[2] - fighter.creature.depth), settles=False)
            desk.settle()

    def _draft(self, sideways: bool = False, floats: bool = False) -> Draft:
        """The move under way, if the next step can be a part of it; else a new one."""
        desk, draft = self._desk, self._desk.draft
        # A serpent's head leads its body sideways, but the whole of it rises: those are two moves.
        turns = draft and desk.fighter().creature.body and sideways != bool(draft.square)
        if draft and draft.floats == floats and not turns:
            return draft
        desk.settle()
        return Draft(desk.fighter().id, None if floats else desk.segment, floats=floats)

    def _rise(self, draft: Draft, by: int) -> None:
        desk, index = self._desk, (draft.segment or 1) - 1
        higher = draft._replace(rise=draft.rise + by)
        fighter, (answer, after) = desk.fighter(), higher.preview(desk.stored)
        if fighter.rises_to(after.by_id[fighter.id])[index] == draft.rise:
            if draft.floats and (above := listed(answer.data["blocked_by"])):
                raise Refusal(f"{fighter.name} can't float: it is directly under {above}.")
            raise Refusal(f"{fighter.name} is at the limit of depth.")
        desk.propose(higher)


def _shows(hit: Hit, cube: Cube) -> bool:
    """Whether a cell of the plan or the side view stands for that cube, among others."""
    told = [(part, at) for part, at in zip(hit[:3], cube, strict=True) if part is not None]
    return len(told) >= 2 and all(part == at for part, at in told)
