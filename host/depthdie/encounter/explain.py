"""Flanking verdicts as sentences, and the notes on what an answer leaves out."""

from depthdie.notation import cube_name, listed, point_name
from depthdie.search.budget import Budget
from shared_rules import flanking, threat
from shared_rules.creature import Creature
from shared_rules.flanking import SELF_FLANK_LENGTH, Verdict

_BECAUSE = {
    flanking.OPPOSITE_FACES: "both {threaten} it, and {line} passes through opposite faces of it",
    flanking.CROSSES_AXIS: "both {threaten} it, and {line} passes through its body and crosses its "
    "head-to-tail axis",
    flanking.TINY_INSIDE: "{who} is small enough to be inside its cube, and so flanks with any "
    "ally that threatens it",
    flanking.SELF_FLANK: "its head and its tail {both_threaten} it, from opposite cubes: "
    "{p} and {q}",
    flanking.CHAIN_AS_POST: "{who} is wrapped around it, so each of its cubes is a flanking post, "
    "and {p} is opposite {q}",
    threat.NO_SQUARE: "{who} has no square",
    threat.OFF_TABLE: "{who} is off the table, and so out of the fight",
    threat.TERRAIN: "{who} is terrain",
    threat.DOWN: "{who} is down",
    threat.NOT_FOES: "{who} is on the same team as {victim}",
    threat.NOT_THREATENING: "{who} is marked as not threatening",
    threat.OUT_OF_REACH: "{victim} is out of reach of {who}{reach}",
    threat.TOO_CLOSE: "{victim} is too close for the polearm of {who}",
    flanking.TOO_BIG: "{victim} is {size}, too big to flank",
    flanking.UNFLANKABLE: "{victim} is marked as unflankable",
    flanking.DIFFERENT_TEAMS: "they are on different teams",
    flanking.NOT_A_LONG_CHAIN: f"that takes a serpent of {SELF_FLANK_LENGTH} or more cubes",
    flanking.ONE_WEAPON: "it needs weapons at both ends to flank alone",
    flanking.ONE_END_ONLY: "{victim} is out of reach of one of its ends",
    flanking.NOT_TOUCHING: "{who} can reach {victim}, but must be next to it to flank",
    flanking.INSIDE_VICTIM: "{who} is in one of its cubes, and a flank is made from outside",
    flanking.NOT_OPPOSITE: "they are not opposite: {line} does not cross two opposite faces of it",
    flanking.MISSES_BODY: "they are not opposite: {line} misses its body",
    flanking.MISSES_AXIS: "{line} cuts its body, but misses the axis from its head to its tail",
}


def flank_words(verdict: Verdict) -> str:
    victim, first, second = verdict.victim.name, verdict.first.name, verdict.second.name
    if verdict.first is verdict.second:
        return f"{first} {'flanks' if verdict.flanks else 'does not flank'} {victim} alone"
    return f"{first} and {second} {'flank' if verdict.flanks else 'do not flank'} {victim}"


def why(verdict: Verdict) -> str:
    p, q = (cube_name(cube) if cube else "" for cube in (verdict.first_cube, verdict.second_cube))
    line, who = f"the line from {p} to {q}", verdict.who or verdict.first
    if verdict.ends:
        line = f"the line between their centres, from {' to '.join(map(point_name, verdict.ends))},"
    is_own_foe = verdict.victim in (verdict.first, verdict.second)
    because = ("a creature can't flank itself" if is_own_foe else _BECAUSE[verdict.reason]).format(
        victim=verdict.victim.name,
        size=verdict.victim.size.capitalize(),
        who=who.name,
        p=p,
        q=q,
        line=line,
        threaten="are next to" if who.rules.flanks_touch else "threaten",
        both_threaten="are both next to" if who.rules.flanks_touch else "both threaten",
        reach=_reach_words(who, verdict.victim) if verdict.reason == threat.OUT_OF_REACH else "",
    )
    if verdict.reason == threat.NO_SQUARE:
        flankers = listed(list(dict.fromkeys((verdict.first.name, verdict.second.name))))
        return f"There is no telling whether {flankers} can flank {verdict.victim.name}: {because}."
    return f"{'Yes' if verdict.flanks else 'No'}. {flank_words(verdict)}: {because}."


def cut_short(budget: Budget) -> dict[str, bool]:
    """The JSON key of an answer whose search stopped early. Other answers don't have it."""
    return {"cut_short": True} if budget.ran_out else {}


def left_out(creatures: list[Creature]) -> list[str]:
    """The names of those with no square."""
    return [creature.name for creature in creatures if not (creature.placed or creature.terrain)]


def left_out_lines(names: list[str]) -> list[str]:
    return [f"Left out, with no square: {listed(names)}."] if names else []


def _reach_words(attacker: Creature, victim: Creature) -> str:
    if attacker.body:
        ends = "head and tail" if attacker.both_ends else "head"
        return f", which reaches {attacker.reach_feet} ft from its {ends}"
    feet = threat.feet_between(attacker, victim)
    return f", which is {feet} ft away and reaches {attacker.reach_feet} ft"
