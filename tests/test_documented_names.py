"""The verbs, flags and Python names that the manual shows all exist."""

import inspect
import pkgutil
import re
from operator import attrgetter
from pathlib import Path

import click
import pytest

from depthdie.api import Fight
from depthdie.cli import main
from depthdie.sim import Setup, Simulator

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / name).read_text("utf-8")


def first_cells(text, heading):
    """The code in the first column of each table that has that heading there."""
    tables = re.findall(rf"^\| {heading} \|.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    cells = re.findall(r"^\| (.*?) \|", "".join(tables), re.MULTILINE)
    found = re.findall("`(.*?)`", " ".join(cells))
    assert found, heading
    return found


def command_of(verb):
    command = main.get_command(click.Context(main), verb)
    assert command, verb
    return command


def test_each_verb_has_its_flags():
    shown = first_cells(page("commands.md"), "Command")
    shown += [f"sim {flag}" for flag in first_cells(page("simulator.md"), "Option")]
    for line in shown:
        command = command_of(line.split()[0])
        flags = {flag for one in command.params for flag in (*one.opts, *one.secondary_opts)}
        assert set(re.findall(r"--[a-z0-9-]+", line)) <= flags, line


def test_each_method_of_a_fight_takes_its_arguments():
    methods = page("api.md").partition("## Methods")[2].partition("\n## ")[0]
    calls = re.findall(r"`(\w+)\((.*?)\)`", methods)
    assert calls
    for name, arguments in calls:
        method = inspect.getfullargspec(inspect.unwrap(getattr(Fight, name)))
        taken = method.args + method.kwonlyargs
        if method.varkw:  # Those are named after its flags.
            taken += [one.name for one in command_of(name).params]
        assert set(re.findall(r"(\w+)=", arguments)) <= set(taken), name


@pytest.mark.parametrize("name", ["api.md", "simulator.md"])
def test_each_name_can_be_imported(name):
    text = page(name)
    paths = re.findall(r"`(depthdie\.[\w.]+)`", text)
    for module, names in re.findall(r"^from (depthdie\S*) import (.*)", text, re.MULTILINE):
        paths += [f"{module}.{one}" for one in names.split(", ")]
    assert paths
    for path in paths:
        pkgutil.resolve_name(path)


def test_the_simulator_has_its_attributes():
    with Simulator(frozen=True, radio=True) as sim:
        for heading, owner in {"SimDie": sim.dice[0], "Setup": Setup(), "Simulator": sim}.items():
            for code in first_cells(page("simulator.md"), f"`{heading}`"):
                attrgetter(re.match(r"[\w.]+", code)[0])(owner)
