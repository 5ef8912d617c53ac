"""What the roster says of a creature and of its dice, in full and in short."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style

from depthdie.encounter.model import Fighter
from depthdie.encounter.report import condition_words
from depthdie.encounter.riders import hold_words
from depthdie.encounter.timers import rounds_left
from depthdie.link.port_lock import DieStatus
from depthdie.notation import depth_name
from depthdie.views import theme
from depthdie.views.scene import Overlay, Piece, Scene
from shared_rules.areas import Area, DepthBlast
from shared_rules.depth import FLOOR, SURFACE, bound_passed
from shared_rules.wire.messages import BATTERY_FLAT, BATTERY_LOW

Word = tuple[str, Style]
_SHORT_WORD = 5
_PAGE_COLOURS = {theme.ALARM: theme.RED, theme.CAUTION: theme.GOLD, theme.GOOD: theme.GREEN}


class StateLabel(NamedTuple):
    words: str
    short: str  # Empty for one that is left out when room is short.
    style: Style
    mark: str = ""  # On the players' screen it stands for the words, and a key explains it.

    @property
    def colour(self) -> str:
        """For the pages, which have no background behind it."""
        own = self.style.color
        return _PAGE_COLOURS.get(self.style, own.name if own else "")


# Their marks are those of the players' picture.
FLANKED = StateLabel("flanked", theme.FLANKED, theme.BAD, "►◄")
FLANKING = StateLabel("flanking", "flanks", theme.GOOD, "→")


def blast_state(blast: Area | DepthBlast | None) -> StateLabel:
    """The label for those in `Scene.caught`. A blast that has only a depth may miss them."""
    if isinstance(blast, DepthBlast):
        return StateLabel("blast may catch", theme.MAY_CATCH, theme.CAUTION)
    return StateLabel("caught", theme.CAUGHT, theme.ALARM)


def states_of(scene: Scene, piece: Piece, overlay: Overlay, caught: bool) -> list[StateLabel]:
    """A creature's labels, the most urgent first."""
    fighter, creature, table = piece.fighter, piece.creature, scene.encounter.table
    hidden = [StateLabel("hidden", theme.HIDDEN, theme.STRONG)] if fighter.hidden else []
    if creature.terrain:
        return [StateLabel("terrain", theme.TERRAIN.mark, theme.FAINT), *hidden]
    bound = bound_passed(creature.low[2], creature.high[2], table.floor, table.surface)
    urgent = (
        ("PULL", "PULL", theme.CAUTION, fighter.pull_check),
        ("OFF TABLE", "OFF", theme.ALARM, creature.off_table),
        ("BELOW FLOOR", "FLOOR", theme.CAUTION, bound == FLOOR),
        ("ABOVE SURFACE", "SURF", theme.CAUTION, bound == SURFACE),
        (*blast_state(overlay.blast)[:3], caught),
        ("dying", "dying", theme.ALARM, fighter.dying),
        ("down", theme.DOWN, theme.STRONG, fighter.health == "down"),
        ("disabled", "0hp", theme.CAUTION, fighter.health == "disabled"),
    )
    states = [StateLabel(words, short, style) for words, short, style, applies in urgent if applies]
    if piece.id in scene.flanked:
        states.append(FLANKED)
    states += hidden + _effects(scene, fighter)
    if piece.id in scene.flanking:
        states.append(FLANKING)
    if overlay.segment and piece.id == overlay.selected:
        depth = depth_name(fighter.anchors[overlay.segment - 1][2])
        states.append(
            StateLabel(f"#{overlay.segment} at {depth}", f"#{overlay.segment}", theme.STRONG)
        )
    if fighter.progress.path and (feet := fighter.feet_moved):
        speed = "" if fighter.speed is None else f"/{fighter.speed}"
        states.append(StateLabel(f"{feet}{speed} ft", f"{feet}ft", theme.STRONG))
    if piece.id in scene.surrounded and creature.fights:
        states.append(StateLabel("surrounded", "", theme.BAD))
    if creature.body and not creature.placed:
        depths = " ".join(depth_name(cube[2]) for cube in creature.body)
        states.append(StateLabel(f"depths {depths}", "", theme.FAINT))
    return states


def _effects(scene: Scene, fighter: Fighter) -> list[StateLabel]:
    """Its conditions, the areas that it is in, and its carrier."""
    states = []
    for condition, words in zip(fighter.conditions, condition_words(fighter), strict=True):
        rounds = rounds_left(condition.timer)
        short = condition.name[:_SHORT_WORD].strip() + (f":{rounds}" if rounds else "")
        states.append(StateLabel(words, short, theme.NOTED))
    for area, mark, _, style, inside in scene.patches:
        if fighter.id in inside:
            doubt = "" if area.is_sure else "?"
            states.append(
                StateLabel(f"in {area.name}{doubt}", f"in:{mark}{doubt}", style, f"({mark}{doubt})")
            )
    if carrier := scene.by_id.get(fighter.carrier or 0):
        how = hold_words(fighter, carrier.fighter)
        short = f"{how.split()[0]}:{carrier.tag}"
        states.append(StateLabel(f"{how} {carrier.fighter.name}", short, theme.STRONG))
    return states


def fitted(states: Sequence[StateLabel], room: int) -> list[Word]:
    """Shortens them from the least urgent on, until they fit."""
    for whole in range(len(states), -1, -1):
        words = [(state.words, state.style) for state in states[:whole]]
        words += [(state.short, state.style) for state in states[whole:] if state.short]
        if width_of(words) <= room:
            break
    return words or [(state.words, state.style) for state in states[:1]]


def width_of(words: Sequence[Word]) -> int:
    return cell_len(" ".join([word for word, _ in words])) if words else 0


def die_state(fighter: Fighter, statuses: Mapping[str, DieStatus] | None) -> StateLabel | None:
    """The label for the worst of its dice. `statuses` is None when nothing is reading them."""
    if not fighter.dice:
        return None
    if statuses is None:
        return StateLabel("yes", "", theme.FAINT)
    dice = [statuses[one.device] for one in fighter.dice if one.device in statuses]
    faults = {fault for die in dice for fault in die.faults}
    if BATTERY_FLAT in faults:
        return StateLabel("FLAT", "FLAT", theme.BAD)
    if len(dice) < len(fighter.dice) or not all(die.online or die.asleep for die in dice):
        return StateLabel("LOST", "LOST", theme.BAD)
    if not all(die.online for die in dice):
        return StateLabel("asleep", "zzz", theme.CAUTION)
    if faults - {BATTERY_LOW}:
        return StateLabel("FAULT", "FAULT", theme.BAD)
    for pairing, die in zip(fighter.dice, dice, strict=True):
        if die.depth != fighter.anchors[pairing.segment - 1][2]:
            pressed = f"→{depth_name(die.depth)}"
            return StateLabel(pressed, pressed, theme.STRONG)
    battery = min((die.battery for die in dice if die.battery is not None), default=None)
    if faults:
        return StateLabel(f"LOW {battery}%", "BATT", theme.CAUTION)
    return StateLabel("ok" if battery is None else f"ok {battery}%", "", theme.GOOD)
