"""Build MicroPython for the Raspberry Pi Pico from Debian's sources, installing none of them."""

import os
import platform
import shutil
from pathlib import Path

from tests.pico.system import BUILD, SetupError, making, run

LIBRARY_SUITE = "trixie"  # MicroPython 1.25 and 1.26 need its Pico SDK, and fail with forky's.
SUITE = os.environ.get("DEBIAN_SUITE") or LIBRARY_SUITE  # Where MicroPython itself comes from.
FIRMWARE = BUILD / f"micropython-{SUITE}"
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
PACKAGES = {
    "cmake": "cmake",
    "debian-archive-keyring": None,
    "dpkg-dev": "dpkg-source",
    "g++": "g++",
    "gcc-arm-none-eabi": "arm-none-eabi-gcc",
    "libnewlib-arm-none-eabi": None,
    "libstdc++-arm-none-eabi-newlib": None,
    "make": "make",
    "python3": "python3",
}
# Debian leaves out most of micropython-lib, which the port's own manifest asks for.
MANIFEST = 'freeze("$(PORT_DIR)/modules")\ninclude("$(MPY_DIR)/extmod/asyncio")\n'


def packages_to_build():
    if FIRMWARE.exists():
        return {}
    if not shutil.which("apt-get"):
        raise SetupError(
            "Building MicroPython needs Debian's apt. Elsewhere, get the RPI_PICO image from "
            "micropython.org and name it with UF2=FILE."
        )
    return PACKAGES


def build():
    """Leave firmware.bin and its symbols in FIRMWARE, unless they are there already."""
    if FIRMWARE.exists():
        return
    with making(FIRMWARE) as folder:
        work = folder / "work"
        print(f"Getting MicroPython's sources from Debian {SUITE}...", flush=True)
        source = _unpack(_download(work), work)
        print("Compiling MicroPython (once; a few minutes)...", flush=True)
        output = _compile(source, work)
        shutil.copy(output / "firmware.bin", folder)
        (folder / "symbols.txt").write_text(run("arm-none-eabi-nm", output / "firmware.elf"))
        shutil.rmtree(work)


def debian_mirrors():
    """The system's apt sources that may be Debian's archive. Its signature settles which is."""
    query = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Component: main"]
    found = run(*query, "Origin: Debian", "Label: Debian").split()
    if not found:  # Origins are known only after an `apt-get update`: go by the suite's name.
        for suite in (platform.freedesktop_os_release().get("VERSION_CODENAME"), "stable"):
            found += run(*query, "--no-release-info", f"Release: {suite}").split()
    return list(dict.fromkeys(uri.rstrip("/") for uri in found))


def _download(work):
    """Fetch with an apt state of our own, so that the system's package lists are not changed."""
    state, downloads = work / "apt", work / "downloads"
    for folder in (state / "lists/partial", state / "empty", downloads):
        folder.mkdir(parents=True)
    (state / "status").touch()
    apt = [
        "apt-get",
        f"-oDir::Etc::SourceList={state}/sources.list",
        f"-oDir::Etc::SourceParts={state}/empty",
        f"-oDir::State::Lists={state}/lists",
        f"-oDir::State::status={state}/status",
        f"-oDir::Cache={state}",
        "-oAcquire::Languages=none",
        "-oAcquire::Retries=3",
    ]
    failure = "apt's sources name no Debian mirror."
    for mirror in debian_mirrors():
        indexes = {("deb", LIBRARY_SUITE), ("deb-src", LIBRARY_SUITE), ("deb-src", SUITE)}
        (state / "sources.list").write_text(
            "".join(f"{kind} [signed-by={KEYRING}] {mirror} {s} main\n" for kind, s in indexes)
        )
        try:
            run(*apt, "update", "--error-on=any")
        except SetupError as error:
            failure = error
            continue
        for package in (f"micropython/{SUITE}", f"mbedtls/{LIBRARY_SUITE}"):
            run(*apt, "source", "--download-only", package, cwd=downloads)
        run(*apt, "download", "pico-sdk-source", "tinyusb-source", cwd=downloads)
        return downloads
    raise SetupError(
        f"{failure}\nDebian {SUITE}'s sources can't be had. Check the network and apt's sources, "
        "or name a MicroPython image for RPI_PICO with UF2=FILE."
    )


def _unpack(downloads, work):
    source = work / "micropython"
    libraries = source / "lib"
    run("dpkg-source", "-x", next(downloads.glob("micropython_*.dsc")), source)
    for name in ("mbedtls", "pico-sdk", "tinyusb"):
        shutil.rmtree(libraries / name, ignore_errors=True)
    run("dpkg-source", "-x", next(downloads.glob("mbedtls_*.dsc")), libraries / "mbedtls")
    for name in ("pico-sdk", "tinyusb"):
        run("dpkg-deb", "-x", next(downloads.glob(f"{name}-source_*.deb")), work / name)
        (work / name / "usr/src" / name).rename(libraries / name)
    (libraries / "micropython-lib").mkdir(exist_ok=True)
    (libraries / "micropython-lib/README.md").touch()  # cmake only tests that it exists.
    return source


def _compile(source, work):
    output, manifest = work / "output", work / "manifest.py"
    manifest.write_text(MANIFEST)
    make = ["nice", "make", f"-j{os.cpu_count()}", "-C"]
    run(*make, source / "mpy-cross")
    run(
        *("nice", "cmake", "-S", source / "ports/rp2", "-B", output),
        "-DMICROPY_BOARD=RPI_PICO",
        "-DPICO_NO_PICOTOOL=1",
        f"-DMICROPY_FROZEN_MANIFEST={manifest}",
    )
    run(*make, output)
    return output
