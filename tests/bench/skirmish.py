"""A fight as GMs have them: long names, mixed sizes, melees, conditions and areas."""

import random

from depthdie.api import Fight
from depthdie.notation import cube_name

KINDS = {
    "Sahuagin Champion": "medium",
    "Hunter Shark": "large",
    "Merrow Harpooner": "large",
    "Swarm of Quippers": "medium",
    "Steam Mephit": "small",
}
PARTY = ("Ila", "Bram Stonehelm", "Tove", "Brother Odo", "Coral")


def skirmish(path, count, seed=0):
    """Ila's turn is running, and the first foe is Sahuagin Champion1."""
    chance, side = random.Random(f"{count} {seed}"), round(2.2 * count**0.5)
    kinds, rows = list(KINDS), ["name,team,size,at,hp,speed,ac,init,notes"]
    for number in range(count):
        kind, is_foe = kinds[number % len(kinds)], number >= len(PARTY)
        name = f"{kind}{number // len(kinds)}" if is_foe else PARTY[number]
        team = "foes" if is_foe and number % 7 else "party"
        x, y, z = 3 + chance.randrange(side), 3 + chance.randrange(side), -chance.randrange(6)
        size, init = KINDS[kind] if is_foe else "medium", chance.randrange(25) if number else 30
        cube = cube_name((x, y, z))
        rows.append(f"{name},{team},{size},{cube},9000,30,14,{init},{'It bites. ' * 60}")
    file = path.with_suffix(".csv")
    file.write_text("\n".join(rows))
    with Fight(path) as fight:
        fight.load(file)
        fight.init()
        fight.blast("emanation", 15, at="Odo", name="Spirit Guardians", rounds=1000)
        fight.blast("sphere", 20, at="H8-3/I9-2", name="Cloudkill", rounds=1000)
        fight.mark("Hunter Shark", "frightened", rounds=1000)
    return path
