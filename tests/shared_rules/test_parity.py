import os
import subprocess
from pathlib import Path

import pytest

import shared_rules
from tests.shared_rules import parity


@pytest.mark.parametrize(("scenes", "mode"), [(2000, ""), (40, "limits")])
def test_micropython_gives_the_same_answers(micropython, scenes, mode):
    result = subprocess.run(
        [micropython, "-X", "heapsize=256k", parity.__file__, "1", str(scenes), mode],
        env={**os.environ, "MICROPYPATH": str(Path(shared_rules.__file__).parent.parent)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stdout[-1000:] + result.stderr
    expected = parity.lines(1, scenes, mode == "limits")
    for theirs, ours in zip(result.stdout.splitlines(), expected, strict=True):
        assert theirs == ours
