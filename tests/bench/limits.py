"""Verbs on legal input at the limits, each as a whole process."""

import shutil
import subprocess
import sys
import time

from depthdie.api import Fight
from depthdie.encounter.areas import MAX_AREAS
from tests.bench import limit_scenes
from tests.bench.campaign import with_areas
from tests.bench.measure import DEPTHDIE, Figure, verb

MOST_SECONDS, MOST_MB = 5, 500
EVERYBODY = " ".join(f"F{number}" for number in range(1000))
CONE = "blast cone 1000 --at F0 --toward A1+9"
EMANATION = "blast emanation 1000 --at F0"
# The scene, with its rules if not the default, and any areas.
# Then verbs, of which only the last is timed.
CASES = [
    ("reef", "add Far --at CA100 --size immense --span 64x64x64", "aim cone 30 --by Ila"),
    ("four serpents", "flanks --spots F0"),
    ("packed", "aim sphere 1000 --by F0"),
    ("300 fine", "flanks"),
    ("packed foes", "aim sphere 1000 --by F0"),
    ("spread foes", "aim sphere 1000 --by F0"),
    ("serpent foes: 5e", "aim sphere 1000 --by F0"),
    ("packed foes", "aim cone 1000 --by F0"),
    ("giant foes: 5e", "aim cone 1000 --by F0"),
    ("serpent foes: 5e", "aim cone 1000 --by F0"),
    ("stacked", "flanks"),
    ("long names", "flanks --json"),
    ("long reach: d20", "flanks"),
    ("fine giants: 5e", "flanks --json"),
    ("heaped giants: pf2e", "flanks"),
    ("tangled serpents", "flanks"),
    ("four diagonal serpents", "flanks --spots F0"),
    ("colossal", "flanks --spots F0 --json"),
    ("fine giants", "flanks --spots F0"),
    ("serpent foes: 5e", "flanks --spots F0"),
    ("serpents with polearms", "flanks --why F0 F2"),
    ("serpents with polearms", "move F0 ZA900 --json"),
    ("serpents with polearms", "float F0 9"),
    ("long reach: 5e", "move F0 A1 --json"),
    ("heaped giants", "up F0"),
    ("four serpents", EMANATION),
    ("tangled serpents", "blast emanation 5 --at F0"),
    ("tangled serpents", CONE),
    ("giants", "show"),
    ("giants", "show --json"),
    ("four giants", "show --json"),
    ("terrain", "show"),
    ("serpents", CONE, "show"),
    ("serpents", EMANATION, "show --svg {folder}/picture.svg"),
    ("tangled serpents", f"hit {EVERYBODY} 3", "undo"),
    ("tangled serpents", "export {folder}/all.toml", "load {folder}/all.toml"),
    ("giants", "remove --team foes", "add Raft --count 50 --spread --at A1+90 --span 64x64x1"),
    ("packed: 5e: areas", "move F0 A1 ZZ999 A1"),
    ("packed: 5e: areas", "show --svg {folder}/picture.svg"),
    ("tangled serpents: d20: areas", "show"),
    ("tangled serpents: d20: areas", "move F0 A1 --json"),
    ("tangled serpents", "open Other --new", "open Fight"),
    ("loose", f"carry {EVERYBODY}", "move F0 A1 ZZ999"),
]
# A child starts with its parent's peak of memory. So a small process stands between the two.
_PEAK_KB = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL,"
    "check=True); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def _scene(folder, title):
    path = folder / f"{title}.db".replace(":", "")
    if not path.exists() and title == "reef":
        with Fight(path) as fight:
            fight.load("example:reef")
    elif not path.exists() and title.endswith(": areas"):
        with_areas(shutil.copy(_scene(folder, title.removesuffix(": areas")), path), MAX_AREAS, 100)
    elif not path.exists():
        name, *rules = title.split(": ")
        limit_scenes.make(name, path, *rules)
    return path


def _measured(folder, title, lines):
    """The verb's time in seconds, and its peak memory in MB."""
    trial = shutil.copy(_scene(folder, title), folder / "trial.db")
    *before, timed = (line.format(folder=folder) for line in lines)
    for line in before:
        verb(trial, line)()
    words = sys.executable, "-c", _PEAK_KB, DEPTHDIE, "--encounter", trial, *timed.split()
    started = time.perf_counter()
    peak = subprocess.run(words, capture_output=True, check=True)
    return time.perf_counter() - started, int(peak.stdout) / 1024


def figures(folder):
    peaks = []
    for title, *lines in CASES:
        seconds, peak = _measured(folder, title, lines)
        peaks.append(peak)
        typed = lines[-1].replace("{folder}/", "")
        yield Figure(f"`{typed}` on {title} ({peak:.0f} MB)", seconds, MOST_SECONDS, "s", 1)
    yield Figure("The most memory that any of those took", max(peaks), MOST_MB, "MB", 1)
