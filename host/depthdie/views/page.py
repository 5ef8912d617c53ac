"""The page that `show` prints."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.text import Text

from depthdie.encounter import blasts, game, report
from depthdie.encounter.area_words import area_line
from depthdie.encounter.explain import flank_words
from depthdie.encounter.model import Encounter
from depthdie.encounter.report import turn_words
from depthdie.link.port_lock import Owner
from depthdie.notation import counted, depth_name, some
from depthdie.views import theme
from depthdie.views.canvas import View
from depthdie.views.layout import Frame
from depthdie.views.legend import legend
from depthdie.views.plan import plan_view
from depthdie.views.roster import roster_view
from depthdie.views.scene import Overlay, Piece, Scene
from depthdie.views.side import side_view
from shared_rules.areas import Area
from shared_rules.rule_sets import ENDLESS_BLUE

_GUTTER = 3
_MOST_LISTED = 12
_LINES = {theme.TOP_LINE: "table top", theme.BOUND_LINE: "last layer on the table"}
_HOW_TO_BEGIN = (
    "The encounter is empty. To begin, try one of:",
    "  depthdie load example:reef",
    "  depthdie load ambush.toml",
    "  depthdie add Ila --team party --con 12 --at C4-3",
)


def page(
    encounter: Encounter, notices: Sequence[str], owner: Owner | None, width: int, across: int = 0
) -> Iterator[Text]:
    """The lines to print. Warnings come last, so that they stay in sight on a short screen.

    Pictures and the roster are cut to `width`. Sentences are whole, for the terminal to wrap.
    """
    scene = Scene(encounter)
    overlay = Overlay(blast=scene.blast)
    creatures = sum(not piece.creature.terrain for piece in scene.pieces)
    count = f", {counted(creatures, 'creature')}" if creatures else ""
    rules = "" if encounter.rules is ENDLESS_BLUE else f". {game.rules_words(encounter.table)}"
    title = f"{report.fight_title(encounter.table)}Round {encounter.table.round}"
    yield Text.assemble((title, theme.STRONG), count, rules)
    yield Text()
    if scene.pieces:
        pictures = list(_pictures(scene, overlay, width, across))
        drawn = "".join(line.plain for line in pictures)
        lines = [Text(f"{mark} {words}") for mark, words in _LINES.items() if mark in drawn]
        yield from (*pictures, Text())
        yield from _flowed([*legend(scene, overlay), *lines], width)
        yield Text()
        frame = Frame(width, len(scene.pieces) + 2)
        yield from roster_view(scene, frame, overlay, owner and owner.dice).lines
    else:
        yield from map(Text, _HOW_TO_BEGIN)
    yield Text()
    areas = (area_line(encounter, one.area, list(one.inside.values())) for one in scene.patches)
    for sentence in (
        *_flanks(scene),
        *_blast(scene, overlay),
        *areas,
        *_dice(encounter, owner),
    ):
        yield Text(sentence)
    if encounter.running:
        yield Text(_turn(encounter), theme.STRONG)
    for warning in (*_warnings(encounter), *notices):
        yield Text(f"! {warning}", theme.CAUTION)
    if notices:
        yield Text("`depthdie dismiss` clears the notices.")


def _pictures(scene: Scene, overlay: Overlay, width: int, across: int) -> Iterator[Text]:
    frame = Frame(width)
    side = side_view(scene, frame, overlay, across)
    if not scene.placed:
        yield from _titled("DEPTHS", side, width)
        return
    plan = plan_view(scene, frame, overlay)
    left, right = _titled("FROM ABOVE", plan, width), _titled("FROM THE SIDE", side, width)
    indent = max(line.cell_len for line in left) + _GUTTER
    if indent + max(line.cell_len for line in right) > width:
        yield from (*left, Text(), *right)
        return
    if plan.height < side.height:
        squarer = plan_view(scene, Frame(plan.width, side.height, fill=True), overlay)
        left = _titled("FROM ABOVE", squarer, width)
    for first, second in zip_longest(left, right, fillvalue=Text()):
        yield Text.assemble(first, " " * (indent - first.cell_len), second)


def _titled(title: str, view: View, width: int) -> list[Text]:
    lines = [Text(theme.cropped(title, width), theme.STRONG)]
    lines += view.lines if view.lines[0].plain.strip() else view.lines[1:]  # A ladder has no ruler.
    if view.hidden:
        lines.append(Text(theme.cropped(f"No room for {len(view.hidden):,}: see the list.", width)))
    return lines


def _flowed(entries: Iterable[Text], width: int) -> Iterator[Text]:
    line = Text()
    for entry in entries:
        entry.truncate(width)
        if line and line.cell_len + _GUTTER + entry.cell_len > width:
            yield line
            line = Text()
        line = Text.assemble(line, " " * _GUTTER if line else "", entry)
    yield line


def _turn(encounter: Encounter) -> str:
    following = encounter.up_next
    if following is None or following == encounter.active:
        return turn_words(encounter)
    return f"{turn_words(encounter)} {following.name} is next."


def _flanks(scene: Scene) -> Iterator[str]:
    if scene.too_crowded:
        yield "It is too crowded to mark every flank. Ask about one: depthdie flanks NAME"
    yield from (f"{flank_words(flank)}." for flank in scene.flanks[:_MOST_LISTED])
    if len(scene.flanks) > _MOST_LISTED:
        yield f"`depthdie flanks` lists all {len(scene.flanks):,} flanks."
    if unknown := [piece for piece in scene.unplaced if piece.creature.fights]:
        who = f" for {_names(unknown)}" if scene.placed else ""
        yield f"With no squares, flanks are not known{who}."


def _blast(scene: Scene, overlay: Overlay) -> Iterator[str]:
    if not overlay.blast:
        return
    blast = f"A {blasts.blast_words(overlay.blast)}"
    names = _names(scene.by_id[id] for id in sorted(scene.caught(overlay.blast)))
    if not isinstance(overlay.blast, Area):
        yield f"{blast} may catch {names}." if names else f"{blast} reaches nobody's depth."
    elif unknown := _names(p for p in scene.unplaced if not p.creature.terrain):
        yield f"{blast} catches {names or 'nobody who has a square'}."
        yield f"With no squares, it is not known whether it catches {unknown}."
    else:
        yield f"{blast} catches {names or 'nobody'}."


def _names(pieces: Iterable[Piece]) -> str:
    return some([piece.fighter.name for piece in pieces], _MOST_LISTED - 1)


def _dice(encounter: Encounter, owner: Owner | None) -> Iterator[str]:
    if owner is None:
        if any(fighter.dice for fighter in encounter.fighters):
            yield "Nothing is reading the dice, so depths may be stale. Run `depthdie table`."
        else:
            yield "Nothing is reading the dice. `depthdie table` or `depthdie sync` does."
        return
    yield f"{owner} is reading the dice{':' if owner.dice else ', and has found none.'}"
    for die in owner.dice:
        holder = encounter.holder_of(die.id)
        whose = holder[0].label(holder[1].segment) if holder else "not paired"
        state = "is asleep" if die.asleep else "is not answering"
        if die.online:
            state = f"shows {depth_name(die.depth)}"
            state += "" if die.battery is None else f", battery {die.battery}%"
        faults = f" Fault: {', '.join(die.faults)}." if die.faults else ""
        yield f"  {die.id} ({whose}) on {die.port} {state}.{faults}"


def _warnings(encounter: Encounter) -> list[str]:
    """Every pull check is given, since each needs a roll."""
    warnings = report.warnings(encounter)
    most = _MOST_LISTED * 2 + sum(fighter.pull_check for fighter in encounter.fighters)
    if len(warnings) > most:
        warnings[most - 1 :] = [f"There are {len(warnings) - most + 1:,} more warnings."]
    return warnings
