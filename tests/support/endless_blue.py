"""The rules' constructors, under Endless Blue unless a test gives other `rules`."""

from functools import partial

from shared_rules import areas, creature
from shared_rules.rule_sets import ENDLESS_BLUE

Creature = partial(creature.Creature, rules=ENDLESS_BLUE)
place = partial(areas.place, rules=ENDLESS_BLUE)
