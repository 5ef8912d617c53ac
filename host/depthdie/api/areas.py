"""The verbs for areas: `blast`, `accept`, `areas`, `aim` and `mapless`."""

import shlex

from depthdie.api.base import Answer, Misuse, OpenEncounter, names_of, verb, whole
from depthdie.encounter import areas, blasts, explain, lasting, proposals, report, timers
from depthdie.encounter.area_words import area_line
from depthdie.encounter.blasts import Shape
from depthdie.encounter.effects import Spell
from depthdie.encounter.fields import words_for
from depthdie.encounter.model import Encounter
from depthdie.encounter.names import chosen, found
from depthdie.encounter.players import known_to
from depthdie.errors import Refusal
from depthdie.notation import counted, depth_name, listed, some
from depthdie.search.aim import best_aims
from depthdie.search.budget import Budget
from depthdie.search.volume import count_cubes, footprints
from shared_rules.areas import SHAPES, WALL, Area, DepthBlast
from shared_rules.mapless import Question

_MOST_NAMED = 30
_AIM_CUT_SHORT = (
    "The search was cut short, so there may be a better place. A smaller area, or a sphere with "
    "a short range, can be searched in full."
)


class Areas(OpenEncounter):
    @verb
    def blast(
        self,
        shape: str | None = None,
        feet: int | None = None,
        *,
        at: str | None = None,
        toward: str | None = None,
        height: int | None = None,
        width: int | None = None,
        depth: float | str | None = None,
        by: str | None = None,
        clear: bool = False,
        name: str | None = None,
        rounds: int | None = None,
        of: str | None = None,
        end: bool = False,
        secret: bool | None = None,
        once: bool = False,
    ) -> Answer:
        """Say who an area catches, and show it on their dice.

        A point is a cube, a creature, or two touching cubes joined by / for the point midway.
        An emanation spreads from a creature, and a cube is given by its lowest corner.

        With a name it lasts, and is remembered: next time, that name stands for its shape and size.
        """
        if clear:
            if shape or at or toward or name or depth is not None:
                raise Misuse("`clear` stands alone. For an area that lasts, use areas `remove`.")
            with self.store.change() as edit:
                blasts.clear_blast(edit)
            nothing = {"caught": [], "off_table": [], "cubes": 0}
            return Answer(nothing, edit.logged or ["No blast is in force."])
        with self.store.change() as edit:
            encounter = edit.encounter
            typed = Spell("", "", 0, whole(height), whole(width), whole(rounds), bool(once))
            spell = _spell(encounter, shape, whole(feet), name, typed)
            spell = spell if secret is None else spell._replace(secret=bool(secret))
            if (at is None) == (depth is None) or (toward and at is None):
                raise Misuse("Give either `at` POINT, or `depth` D alone.")
            if by and depth is None:
                raise Misuse("`by` goes with `depth`. With squares, give the caster for `at`.")
            lasts = bool(spell.name) and not spell.once
            if not lasts and (rounds is not None or of or end or spell.secret):
                raise Misuse("Only an area that lasts has rounds or is secret. Give it a `name`.")
            given = Shape(spell.shape, spell.feet, at, toward, spell.height, spell.width, depth, by)
            if spell.name:
                lasting.remember(encounter, spell)
            if lasts:
                if not found(encounter.table.areas, spell.name):  # Else it is only moved.
                    rounds, secret = spell.rounds, spell.secret
                owner = encounter.named(of) if of else None
                timer = timers.started(encounter, whole(rounds), owner, bool(end))
                area = lasting.place_area(edit, spell.name, given, timer, secret)
                blast, spared = area.shape, area.source or lasting.spared_by(encounter, given)
            else:
                blast, spared = blasts.read_shape(edit, given), None
                blasts.place_blast(edit, blast, spell.name)
        if isinstance(blast, Area):
            answer = _caught(blast, encounter, list(dict.fromkeys(edit.remarks)))
        else:
            answer = _by_depth(blast, encounter, spared)
        answer.lines[:0] = edit.logged * lasts
        return answer

    @verb
    def accept(self, name: str | None = None, *, notice: int | None = None) -> Answer:
        """Place a spell that a player has aimed from their seat.

        With no name, it is the one that has waited longest. `dismiss` turns them all down.
        """
        with self.store.change() as edit:
            blast = proposals.accept(edit, name, whole(notice))
        if isinstance(blast, Area):
            return _caught(blast, edit.encounter, [])
        return _by_depth(blast, edit.encounter, None)

    @verb
    def areas(self, *, remove: str | None = None, forget: str | None = None) -> Answer:
        """List the areas that last, with who is in each, and the remembered spells."""
        if remove is not None and forget is not None:
            raise Misuse("Give only one of `remove` and `forget`.")
        lines = []
        if remove is not None or forget is not None:
            with self.store.change() as edit:
                if remove is not None:
                    lasting.remove_area(edit, remove)
                if forget is not None:
                    lasting.forget(edit, forget)
            lines = edit.logged
        encounter = self.store.read()
        spells = [one._asdict() for one in encounter.table.spells]
        data = {"areas": report.areas_json(encounter), "spells": spells}
        return Answer(data, lines or _area_lines(encounter))

    @verb
    def aim(self, shape: str, feet: int, *, by: str, range: int | None = None) -> Answer:
        """Find the best places for an area: most foes, and no allies.

        One of the party knows nothing of hidden foes.
        """
        encounter, shape, feet = self.store.read(), shape.lower(), whole(feet)
        caster = encounter.named(by)
        known = known_to(caster, encounter)
        options, lines, budget = [], [], Budget()
        for aim in best_aims(shape, feet, caster.creature, known, budget, whole(range)):
            at, foes = blasts.point_words(encounter, aim.at), names_of(aim.foes)
            toward = aim.toward and blasts.point_words(encounter, aim.toward)
            options.append({"at": at, "toward": toward, "foes": foes, "allies": []})
            words = ["blast", shape, str(feet), "--at", at] + (
                ["--toward", toward] if toward else []
            )
            lines += [f"{counted(len(foes), 'foe')}: {listed(foes)}"]
            lines += [f"  depthdie {shlex.join(words)}"]
        unknown = explain.left_out(known)
        nothing = f"No {feet}-ft {shape} placed within the map catches a foe without an ally."
        if budget.ran_out:
            lines.append(_AIM_CUT_SHORT)
        lines = (lines or [nothing]) + explain.left_out_lines(unknown)
        return Answer({"options": options, "left_out": unknown} | explain.cut_short(budget), lines)

    @verb
    def mapless(
        self,
        shape: str,
        feet: int,
        *,
        density: str,
        size: str = "medium",
        targeted: bool = False,
        risk_allies: bool = False,
        d24: bool = False,
        present: int | None = None,
        odds: bool = False,
    ) -> Answer:
        """Roll how many foes an area catches, with no map.

        The roll holds: the same question gives the same number until the next round.
        """
        shape, density, size = (word.strip().lower() for word in (shape, density, size))
        question = Question(
            shape, whole(feet), density, size, targeted, risk_allies, d24, whole(present)
        )
        if odds:
            return _odds(question)
        with self.store.change() as edit:
            roll, fresh = blasts.held_roll(edit, question)
        caught, holds = question.caught(roll), "holds for" if fresh else "was rolled earlier in"
        words = (
            f"{counted(caught, 'foe')} caught: {question.dice} gave {roll}. "
            f"It {holds} round {edit.encounter.table.round}."
        )
        return Answer({"dice": question.dice, "roll": roll, "caught": caught}, [words])


def _spell(
    encounter: Encounter, shape: str | None, feet: int | None, name: str | None, typed: Spell
) -> Spell:
    """The area that the GM means. With no size, it is a remembered one, changed by `typed`."""
    name = "" if name is None else words_for("name")(name)
    spells, is_a_shape = encounter.table.spells, (shape or "").lower() in (*SHAPES, WALL)
    if shape and is_a_shape and feet is not None:
        was_secret = (old := found(spells, name)) is not None and old.secret and not typed.once
        return typed._replace(name=name, shape=shape.lower(), feet=feet, secret=was_secret)
    if not (shape or name) or (is_a_shape and not found(spells, shape or "")):
        raise Misuse("Give a shape and its size in feet, such as: blast sphere 20 `at` C4")
    shapes = f"The shapes are {listed([*SHAPES, WALL])}."
    try:
        known = chosen(spells, shape or name, "shape or spell", shapes)
    except Refusal as refusal:
        raise Misuse(str(refusal)) from refusal
    changes = typed._replace(name=name if shape else "", feet=feet or 0)._asdict()
    spell = known._replace(**{key: value for key, value in changes.items() if value})
    return spell._replace(once=False) if typed.rounds and not typed.once else spell


def _area_lines(encounter: Encounter) -> list[str]:
    now = areas.areas_now(encounter)
    lines = [area_line(encounter, one, areas.inside(encounter, one)) for one in now] or [
        "No area is in force. `depthdie blast` with --name places one."
    ]
    spells = [f"{one.name} ({one.shape} {one.feet})" for one in reversed(encounter.table.spells)]
    return lines + [f"Remembered: {some(spells, _MOST_NAMED)}."] * bool(spells)


def _caught(area: Area, encounter: Encounter, remarks: list[str]) -> Answer:
    caught, off_table = blasts.caught_by(area, encounter)
    unknown, cubes = explain.left_out(encounter.creatures), count_cubes(area)
    lines = [f"A {blasts.blast_words(area)} fills {counted(cubes, 'cube')}."]
    for team in dict.fromkeys(creature.team for creature in caught):
        lines.append(f"Caught, of {team}: {listed(names_of(c for c in caught if c.team == team))}.")
    lines += [] if caught else ["Nobody is caught."]
    lines += [f"Inside it, but off the table: {listed(names_of(off_table))}."] if off_table else []
    if corner := blasts.best_corner(area, encounter):
        usual = count_cubes(Area("sphere", area.feet, corner, rules=area.rules))
        lines.append(
            f"The printed template starts at a corner, and fills {usual}: "
            f"depthdie blast sphere {area.feet} --at {blasts.point_words(encounter, corner)}"
        )
    data = {"caught": names_of(caught), "off_table": names_of(off_table), "cubes": cubes}
    return Answer(
        data | {"left_out": unknown}, lines + explain.left_out_lines(unknown), (), remarks
    )


def _by_depth(blast: DepthBlast, encounter: Encounter, source: int | None) -> Answer:
    """The answer for a blast with no square. `caught` are those at a depth that it reaches."""
    others = {id: one for id, one in encounter.by_id.items() if id != source}
    encounter = Encounter(encounter.id, encounter.table, others)
    creatures, covered = [one for one in encounter.creatures if not one.terrain], []
    lines = [f"A {blasts.blast_words(blast)} covers, at the depth of each creature:"]
    width = max(map(len, names_of(creatures)), default=0)
    for one, squares in zip(creatures, blasts.squares_at_depths(blast, creatures), strict=True):
        covered.append({"name": one.name, "depth": one.depth, "squares": squares})
        words = counted(squares, "square") if squares else "clear"
        where = " (off the table)" if one.off_table else ""
        lines.append(f"  {one.name:<{width}} {depth_name(one.depth):>4}  {words}{where}")
    caught, off_table = map(names_of, blasts.caught_by(blast, encounter))
    data = {"caught": caught, "off_table": off_table, "cubes": sum(footprints(blast).values())}
    lines.append(
        f"It may catch {listed(caught)}." if caught else "Nobody is at a depth that it reaches."
    )
    return Answer(data | {"footprints": covered}, lines)


def _odds(question: Question) -> Answer:
    chances = question.odds()
    mean = sum(caught * top / bottom for caught, (top, bottom) in chances.items())
    lines = [f"{question.dice} catches {mean:.1f} on average.", "Caught  Chance"]
    fractions = {}
    for caught, (top, bottom) in chances.items():
        fractions[str(caught)] = fraction = f"{top}/{bottom}" if bottom > 1 else "1"
        lines.append(f"{caught:>6}  {fraction:<6}{top / bottom:>5.0%}")
    return Answer({"dice": question.dice, "odds": fractions}, lines)
