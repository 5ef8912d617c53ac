"""What an install has to change, worked out from what is on the board. No I/O.

New files are copied into a folder of their own and checked there, while the old firmware stays
whole. Then one rename makes main.py a script that moves them into place and, last, replaces itself.
A board that loses power in between runs that script at its next boot. So a die has all of its old
firmware or all of the new, and never a mixture.
"""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from depthdie.bundle import in_our_packages

MAIN = "main.py"
STAGING = "depthdie-new"
SWITCH = f"{STAGING}/switch"
SWITCH_HEAD = b"# depthdie: this finishes an install.\n"
FOLDER = ""  # Stands for a folder, where a file would have its digest.
_SPARE_BLOCKS = 6  # For littlefs to split a folder, and for the die's two saves and their folder.

_SWITCH_SCRIPT = """import os
def attempt(action, *paths):
    try:
        action(*paths)
    except OSError as error:
        if error.errno != 2:  # Missing: it was done before the power was cut.
            raise
for path in {stale!r}:
    attempt(os.remove, path)
for path in {moved!r}:
    attempt(os.rename, {staging!r} + path.replace("/", "+"), path)
if __name__ == "__main__":
    with open("main.py") as file:
        source = file.read()
    exec(source)
"""


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def staged(path: str) -> str:
    return f"{STAGING}/{path.replace('/', '+')}"


@dataclass(frozen=True)
class InstallPlan:
    changed: list[str]  # Files that are missing or wrong.
    stale: list[str]  # In our packages, but not of this firmware. Deepest first.
    leftovers: list[str]  # Left in the staging folder by an install that was cut off.
    folders: list[str]  # Folders to make.
    copies: dict[str, bytes]  # Files to write into the staging folder.

    @property
    def switches(self) -> bool:
        """Whether any file is to be replaced or removed."""
        return bool(self.changed or self.stale)

    def blocks_needed(self, block_bytes: int) -> int:
        if not self.switches:
            return 0
        # Each block gives a few bytes to littlefs's links, and a folder takes a pair of blocks.
        files = sum(len(content) // (block_bytes - 16) + 1 for content in self.copies.values())
        return files + 2 * len(self.folders) + _SPARE_BLOCKS


def make_plan(files: Mapping[str, bytes], found: Mapping[str, str]) -> InstallPlan:
    """`found` has the digest of each file, and FOLDER for each folder, by its path."""
    parents = {str(folder) for path in files for folder in PurePosixPath(path).parents} - {"."}
    changed = [path for path, content in files.items() if found.get(path) != digest(content)]
    stale = sorted(
        (path for path in found if in_our_packages(path) and path not in {*files, *parents}),
        reverse=True,
    )
    wanted = {}
    if changed or stale:
        moved = [*(path for path in changed if path != MAIN), MAIN]
        script = _SWITCH_SCRIPT.format(stale=stale, moved=moved, staging=STAGING + "/")
        wanted = {staged(path): files[path] for path in moved}
        wanted[SWITCH] = SWITCH_HEAD + script.encode()
        parents.add(STAGING)
    copies = {path: data for path, data in wanted.items() if found.get(path) != digest(data)}
    leftovers = [
        path
        for path in sorted(found, reverse=True)
        if path.startswith(STAGING + "/") and (path in copies or path not in wanted)
    ]
    return InstallPlan(changed, stale, leftovers, sorted(parents - found.keys()), copies)
