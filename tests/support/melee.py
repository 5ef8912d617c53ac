"""A real fight of 20, with long names, in one melee."""

from depthdie.api import Fight

# Name, size, cube and reach. The first five are the party.
MELEE = [
    ("Ila", "medium", "E5-4", 5),
    ("Bram Stonehelm", "medium", "G5-4", 5),
    ("Tove", "small", "F6-2", 5),
    ("Brother Odo", "medium", "F6-4", 5),
    ("Giant Sea Horse", "large", "C6-5", 5),
    ("Sahuagin Champion1", "medium", "F5-4", 5),
    ("Sahuagin Champion2", "medium", "F6-3", 5),
    ("Sahuagin Champion3", "medium", "E4-4", 5),
    ("Sahuagin Priestess1", "medium", "E6-4", 5),
    ("Sahuagin Priestess2", "medium", "H6-5", 5),
    ("Sahuagin Baron", "large", "H3-5", 10),
    ("Hunter Shark1", "large", "C3-4", 5),
    ("Hunter Shark2", "large", "G7-4", 5),
    ("Hunter Shark3", "large", "E7-6", 5),
    ("Young Bronze Dragon", "large", "F3-2", 10),
    ("Young Brass Dragon", "large", "D5-2", 10),
    ("Reef Shark1", "medium", "G4-5", 5),
    ("Reef Shark2", "medium", "D5-5", 5),
    ("Swarm of Quippers", "medium", "G6-3", 0),
    ("Giant Octopus", "large", "H5-3", 15),
]


def lay_melee(gm, squares=20):
    """Ila is active, flanks and is flanked. Tove and Odo flank from above and below."""
    with Fight(gm.path) as fight:
        for number, (name, size, cube, reach) in enumerate(MELEE):
            place = {"at": cube} if number < squares else {"depth": int(cube[2:])}
            team = "party" if number < 5 else "foes"
            fight.add(name, team=team, size=size, reach=reach, hp=30, speed=30, **place)
        numbers = ((name, 30 - (7 * number) % 20) for number, (name, *_) in enumerate(MELEE))
        fight.init(*(word for pair in numbers for word in pair))
