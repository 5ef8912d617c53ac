"""The page's lines. Where the API's sentences name a command, these name its button."""

import re
from collections.abc import Iterable, Sequence

from depthdie.api import Answer
from shared_rules.creature import Creature
from shared_rules.flanking import Verdict

Line = tuple[str, str]  # Its words, and its style: a class of the style sheet.

_INSTEAD = {
    r" ?`depthdie \w+` lists (them|the changes)[^.']*\.?": "",
    r"Give some, as in `[^`]*`, or roll them with `[^`]*`": "Add a creature first",
    r"`depthdie add`": "“Add by hand”",
    r"`depthdie areas --remove`": "“End” in Areas",
    r"`depthdie both`": "“Both count”",
    r"`depthdie drop`": "“Let go” of",
    r"`depthdie init --roll`": "“Roll initiative”",
    r"`depthdie load -`": "the box in Prepare",
    r"`depthdie next --round`": "“New round” in Table",
    r"`depthdie seat`": "“Show code”",
    r"`depthdie set`": "“Edit”",
    r"`depthdie fall [^`]*`": "“Fall”",
    r"`(?:depthdie )?(fall|heal|hit|redo|remove|undo)`": lambda m: f"“{m[1].title()}”",
    r"--and-later": "“Undo back to here”",
    r"pick it with a count, as in NAME:1": "give it a count",
    r"--forced": "“Push”",
    r"serve with --lan": "click “Let phones in”",
    r"as in --sheet .*, or choose": "or choose",
    r"--pick(?:, such as --pick \"[^\"]*\")?": "counts",
}


def on_the_page(text: str) -> str:
    for pattern, instead in _INSTEAD.items() if re.search("`|--|NAME", text) else ():
        text = re.sub(pattern, instead, text)  # type: ignore[call-overload]
    return text


def styled(texts: Iterable[str], style: str = "") -> list[Line]:
    return [(on_the_page(text), "aligned" if "  " in text else style) for text in texts if text]


def lines_of(answer: Answer) -> list[Line]:
    return (
        styled(answer.lines) + styled(answer.warnings, "danger") + styled(answer.remarks, "faint")
    )


def flank_names(own: Creature, flanks: Sequence[Verdict]) -> tuple[list[str], list[str]]:
    """Those that it flanks, and those that flank it, each once."""
    victims = (one.victim.name for one in flanks if one.victim is not own)
    flankers = (by.name for one in flanks if one.victim is own for by in (one.first, one.second))
    return list(dict.fromkeys(victims)), list(dict.fromkeys(flankers))
