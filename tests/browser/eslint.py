"""Runs ESLint on the pages, and installs it first if need be: python -m tests.browser.eslint"""

import subprocess
import sys
from pathlib import Path

from tests.pico.system import BUILD, SetupError, making, require, run

ROOT, FOLDER = Path(__file__).parents[2], BUILD.with_name("eslint")
PACKAGES = ["eslint@9", "@eslint/js@9", "@eslint/css@0.14", "globals@17"]
PACKAGES += ["@mdn/browser-compat-data@8.1.9"]


def lint(*words, text=None):
    if not FOLDER.exists():
        require({"nodejs": "node", "npm": "npm"})
        with making(FOLDER) as folder:
            options = ["--no-package-lock", "--no-audit", "--ignore-scripts", "--prefix", folder]
            run("npm", "install", *options, *PACKAGES)
    command = [FOLDER / "node_modules/.bin/eslint", "-c", "tests/browser/eslint.config.mjs", *words]
    return subprocess.run(command, cwd=ROOT, input=text, capture_output=True, text=True)


if __name__ == "__main__":
    try:
        done = lint("host/depthdie/web/static", "host/depthdie/gm/static")
    except SetupError as error:
        sys.exit(str(error))
    sys.exit(done.returncode and done.stdout + done.stderr)
