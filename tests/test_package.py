"""What `pip install` gives, away from the checkout."""

import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_runs_the_demo_and_takes_no_generic_name(tmp_path, micropython):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        names = wheel.namelist()
    tops = {name.split("/")[0] for name in names if ".dist-info/" not in name}
    assert tops == {"depthdie", "shared_rules"}
    assert {"depthdie/web/static/seat.html", "depthdie/gm/static/gm.html"} <= set(names)
    assert not [name for name in names if name.endswith(".pyc")]

    # -S skips the .pth file that points at the checkout; the libraries are named by hand.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    demo = subprocess.run(
        [sys.executable, "-S", "-m", "depthdie", "demo"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert (demo.returncode, demo.stderr) == (0, "")
    assert "Ila and Bram flank Shark" in demo.stdout
