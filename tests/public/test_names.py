import importlib
from pathlib import Path

import pytest

from tests.public.names import arguments, flags, members

RELEASES = sorted(Path(__file__).parent.glob("*.txt"))


def still_takes(old, new):
    """Whether every call that fitted the old arguments fits the new."""
    bare = [[word.rstrip("=") for word in words] for words in (old, new)]
    by_place = [
        words[: next((i for i, w in enumerate(words) if w[0] == "*"), 99)] for words in bare
    ]
    return (
        by_place[1][: len(by_place[0])] == by_place[0]
        and all(word in new or word + "=" in new or word == "*" for word in old)
        and all(word in old or word[-1] == "=" or word[0] == "*" for word in new)
    )


def holds(line):
    path, *old = line.split()
    if ":" not in path:
        return set(old) <= set(flags(path))
    module, _, name = path.partition(":")
    name, _, member = name.partition(".")
    module = importlib.import_module(module)
    if not hasattr(module, name) or (member and member not in members(getattr(module, name))):
        return False
    thing = getattr(module, name)
    return still_takes(old, arguments(getattr(thing, member, None) if member else thing))


@pytest.mark.parametrize("release", RELEASES, ids=lambda file: file.stem)
def test_all_that_a_release_made_public_is_still_there(release):
    lines = release.read_text().splitlines()
    assert len(lines) > 500
    assert [line for line in lines if not holds(line)] == []


@pytest.mark.parametrize(
    "line",
    [
        "depthdie.notation:gone",
        "depthdie.encounter.store:Store.gone",
        "depthdie.notation:listed words last= gone=",
        "depthdie.notation:listed last words",
        "depthdie.notation:counted count noun=",
        "depthdie.notation:counted count",
        "up --json --gone",
    ],
)
def test_a_break_would_be_seen(line):
    assert not holds(line)
