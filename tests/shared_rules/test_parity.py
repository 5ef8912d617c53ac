import os
import subprocess
from pathlib import Path

import pytest

import shared_rules
from tests.shared_rules import parity


@pytest.mark.parametrize(
    ("scenes", "mode", "heap"), [(2000, "", "256k"), (40, "limits", "256k"), (80, "planning", "4m")]
)
def test_micropython_gives_the_same_answers(micropython, scenes, mode, heap):
    result = subprocess.run(
        [micropython, "-X", f"heapsize={heap}", parity.__file__, "1", str(scenes), mode],
        env={**os.environ, "MICROPYPATH": str(Path(shared_rules.__file__).parent.parent)},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stdout[-1000:] + result.stderr
    expected = parity.lines(1, scenes, mode == "limits", mode == "planning")
    for theirs, ours in zip(result.stdout.splitlines(), expected, strict=True):
        assert theirs == ours
