"""What the set-up needs from the machine: programs, Debian packages and a folder to work in."""

import os
import shlex
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build" / "pico"


class SetupError(Exception):
    """The set-up can't go on. The message gives the cause and the way out."""


def run(*command, cwd=None):
    """Run a program and return its output, which is shown only if it fails."""
    words = [str(word) for word in command]
    # A calling make's variables and job server are not meant for the builds that we start.
    env = {name: value for name, value in os.environ.items() if not name.startswith("MAKE")}
    env["DEBIAN_FRONTEND"] = "noninteractive"
    env["GIT_CEILING_DIRECTORIES"] = str(BUILD)  # Or MicroPython takes our commit for its version.
    done = subprocess.run(
        words, cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        last_lines = done.stdout.splitlines()[-10:] + done.stderr.splitlines()[-20:]
        raise SetupError("\n".join([f"This failed: {shlex.join(words)}", *last_lines]))
    return done.stdout


@contextmanager
def making(folder):
    """Give an empty folder that becomes `folder` once the work in it has succeeded."""
    partial = folder.with_name(folder.name + ".partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    yield partial
    partial.rename(folder)


def require(packages):
    """Install missing Debian packages. Each maps to a program that it provides, or to None."""
    missing = [
        package
        for package, program in packages.items()
        if not (shutil.which(program) if program else _is_installed(package))
    ]
    if not missing:
        return
    names = " ".join(missing)
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        raise SetupError(
            f"These tests need packages that are not installed. On Debian, run:\n"
            f"  sudo apt-get update && sudo apt-get install --no-install-recommends {names}"
        )
    print(f"Installing {names}...", flush=True)
    # A broken third-party source fails the update, yet Debian's own lists still arrive.
    subprocess.run(["apt-get", "update"], capture_output=True, check=False)
    run("apt-get", "install", "--yes", "--no-install-recommends", *missing)


def _is_installed(package):
    query = ["dpkg-query", "--show", "--showformat=${db:Status-Status}", package]
    return subprocess.run(query, capture_output=True, text=True).stdout == "installed"
