from depthdie.encounter.fields import read_sheet
from depthdie.encounter.model import Encounter, Table
from depthdie.encounter.sheet import build
from depthdie.views import Scene
from tests.host.files.reading import read_file


def encounter_of(fighters):
    return Encounter("e", Table(), {i: one._replace(id=i) for i, one in enumerate(fighters, 1)})


def scene_of(**creatures):
    """Such as `scene_of(Ila="at=C4-3 team=party")`. Ids count from 1."""
    sheets = (
        {"name": name, **dict(field.split("=") for field in typed.split())}
        for name, typed in creatures.items()
    )
    return Scene(encounter_of(build(read_sheet(sheet)) for sheet in sheets))


def reef():
    return Scene(encounter_of(read_file("example:reef").fighters))


def drawn(view):
    return [line.plain.rstrip() for line in view.lines]


def hits(view):
    """Each terminal cell's character and what it stands for. For views with no wide characters."""
    return [
        (character, hit)
        for y, line in enumerate(view.lines)
        for x, character in enumerate(line.plain)
        if (hit := view.hit(x, y))
    ]


def with_table(scene, **fields):
    encounter = scene.encounter.copy()
    encounter.table = encounter.table._replace(**fields)
    return Scene(encounter)


def turn_of(scene, name):
    fighter = scene.encounter.named(name)
    return with_table(scene, active=fighter.id, rank=fighter.rank)
