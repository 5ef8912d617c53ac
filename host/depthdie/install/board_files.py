"""Updates a board's files, in the order that plan.py explains."""

import base64
import json
from collections.abc import Callable, Mapping, Sequence
from importlib import resources
from typing import Any

from depthdie.bundle import LIBRARY, MARK, MARK_WITHIN_BYTES, PACKAGES
from depthdie.errors import Refusal
from depthdie.install.plan import (
    FOLDER,
    MAIN,
    STAGING,
    SWITCH,
    SWITCH_HEAD,
    InstallPlan,
    digest,
    make_plan,
)
from depthdie.install.repl import BoardError, RawRepl

_CHUNK_BYTES = 3072
_SETTINGS = "board.json"
_FIRMWARE = LIBRARY + "die"

# Asks whether other people's files may be renamed, given {name: backup}. It raises to refuse.
Consent = Callable[[Mapping[str, str]], None]
Progress = Callable[[int, int], None]  # Bytes copied, and bytes in all.


class BoardFiles:
    def __init__(self, repl: RawRepl) -> None:
        self._repl = repl
        helpers = resources.files(__package__).joinpath("on_board.py").read_text()
        repl.run(helpers + "from binascii import a2b_base64\nos.chdir('/')")

    def settings(self) -> dict[str, Any]:
        """The board's `board.json`; empty if it is neither a die nor a bridge."""
        try:
            settings = json.loads(self._repl.value(f"head({_SETTINGS!r},1024)"))
            return settings if {"name", "buttons"} <= settings.keys() else {}
        except (ValueError, AttributeError):
            return {}

    def update(
        self, files: Mapping[str, bytes], consent: Consent, progress: Progress
    ) -> tuple[InstallPlan, dict[str, str]]:
        """Returns the plan that it carried out, and {name: backup} for the files it renamed."""
        try:
            return self._update(files, consent, progress)
        except BoardError as error:
            if not error.flash_full:
                raise
            if not self._is_switching():  # A die needs the room back for its saves.
                self._repl.run(f"for p in listing({STAGING!r}):os.remove({STAGING + '/'!r}+p)")
            raise self._full("") from None

    def _update(
        self, files: Mapping[str, bytes], consent: Consent, progress: Progress
    ) -> tuple[InstallPlan, dict[str, str]]:
        run = self._repl.run
        if self._is_switching():
            self._switch()  # Finish an earlier install first, or it could move half-written files.
        theirs = self._in_the_way()
        if theirs:
            consent(theirs)
        found, leaving = self._installed_digests(files), tuple(f"{name}/" for name in theirs)
        plan = make_plan(files, {p: d for p, d in found.items() if not f"{p}/".startswith(leaving)})
        if plan.leftovers:
            run(f"for p in {plan.leftovers!r}:os.remove(p)")
        self._check_room(plan)
        # Rename before copying: if their program set a watchdog, it won't run after the reset.
        run(f"for p in {list(theirs.items())!r}:os.rename(*p)")
        run(f"for p in {plan.folders!r}:os.mkdir(p)")
        if plan.switches:
            self._copy(plan.copies, progress)
            run(f"os.rename({SWITCH!r},{MAIN!r})")
            self._switch()
            left = make_plan(files, self._installed_digests(files))
            if left.switches:
                raise self._not_as_sent((left.changed + left.stale)[0])
        if plan.switches or STAGING in found:
            run(f"os.rmdir({STAGING!r})")
        return plan, theirs

    def _in_the_way(self) -> dict[str, str]:
        """Others' files that ours would replace, or that would be imported in place of ours."""
        main, top, library, firmware = self._repl.value(
            f"(head({MAIN!r},{MARK_WITHIN_BYTES}),listing('/'),"
            f"listing({LIBRARY!r}),listing({_FIRMWARE!r}))"
        )
        suspects = [MAIN] if main and MARK not in main else []
        if MARK not in main:
            if not self.settings():
                suspects.append(_SETTINGS)
            if firmware and not {"loop.py", "loop.mpy"} & set(firmware):
                suspects.append(_FIRMWARE)
        for package in PACKAGES:
            suspects += [package.removeprefix(LIBRARY) + end for end in ("", ".py", ".mpy")]
        names = [*top, *(LIBRARY + name for name in library)]
        return {name: _free_name(name, names) for name in suspects if name in names}

    def _installed_digests(self, files: Mapping[str, bytes]) -> dict[str, str]:
        """Digests of the firmware's files only, since the rest of the board may hold megabytes."""
        found = self._digests([*(path for path in files if "/" not in path), *PACKAGES, STAGING])
        library = LIBRARY.rstrip("/")
        return found | ({library: FOLDER} if library in self._repl.value("listing('/')") else {})

    def _digests(self, paths: Sequence[str]) -> dict[str, str]:
        return dict(self._repl.literal(f"[{self._repl.run(f'print_digests(*{paths!r})')}]"))

    def _check_room(self, plan: InstallPlan) -> None:
        block_bytes, _, _, free_blocks = self._repl.value("tuple(os.statvfs('/'))[:4]")
        lacking = plan.blocks_needed(block_bytes) - free_blocks
        if lacking > 0:
            raise self._full(f": the firmware needs {lacking * block_bytes // 1024} KB more")

    def _copy(self, copies: Mapping[str, bytes], progress: Progress) -> None:
        total, done = sum(map(len, copies.values())), 0
        progress(done, total)
        for path, content in copies.items():
            code = f"f=open({path!r},'wb')\n"
            for start in range(0, len(content) or 1, _CHUNK_BYTES):
                chunk = content[start : start + _CHUNK_BYTES]
                code += f"f.write(a2b_base64({base64.b64encode(chunk).decode()!r}))"
                if start + _CHUNK_BYTES >= len(content):
                    code += "\nf.close()"
                self._repl.run(code)
                code, done = "", done + len(chunk)
                progress(done, total)
        found = self._digests([STAGING])
        for path, content in copies.items():
            if found.get(path) != digest(content):
                raise self._not_as_sent(path.removeprefix(STAGING + "/").replace("+", "/"))

    def _is_switching(self) -> bool:
        """Whether main.py is the script that moves the new files into place."""
        return bool(self._repl.value(f"head({MAIN!r},{len(SWITCH_HEAD)})") == SWITCH_HEAD)

    def _switch(self) -> None:
        # `head` closes the file. The garbage collector could close it in the middle of a rename.
        self._repl.run(f"exec(head({MAIN!r},-1),{{'__name__':'switch'}})")

    def _full(self, detail: str) -> Refusal:
        port = self._repl.port
        return Refusal(
            f"The flash of the board on {port} is full{detail}. See what is on it with `mpremote "
            f"connect {port} fs ls`, delete something with `fs rm NAME`, and run this again."
        )

    def _not_as_sent(self, path: str) -> Refusal:
        return Refusal(
            f"{path} on {self._repl.port} does not read back as it was sent. Run this again; if it "
            "happens twice, try another cable, then another board."
        )


def _free_name(name: str, taken: Sequence[str]) -> str:
    names = (f"{name}.bak{number or ''}" for number in range(len(taken) + 1))
    return next(backup for backup in names if backup not in taken)
