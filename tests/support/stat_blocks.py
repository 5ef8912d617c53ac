"""One invented creature, the Kelp Strangler, in each form that `load` reads."""

import json

NAME = "Kelp Strangler"
VALUES = {"size": "huge", "con": 18, "ac": 16, "hp": 115, "reach": 20, "speed": 40, "init_bonus": 1}
TRAIT = "Weed hides it from any creature more than 30 feet away."
SCORES = {"str": 21, "dex": 12, "con": 18, "int": 4, "wis": 13, "cha": 6}
MODIFIERS = {ability: (score - 10) // 2 for ability, score in SCORES.items()}
FROND = "Melee Weapon Attack: +8 to hit, reach 20 ft., one target. Hit: 14 (2d8 + 5) damage."
MAW = "Melee Weapon Attack: +8 to hit, reach 5 ft., one target. Hit: 18 (3d8 + 5) damage."
SPORE = "Ranged Weapon Attack: +4 to hit, reach 60 ft., one target. Hit: 5 (1d8 + 1) damage."
ACTIONS = {"Maw": MAW, "Frond": FROND, "Spore": SPORE}
_ROW = " ".join(f"{score} ({MODIFIERS[one]:+d})" for one, score in SCORES.items())
_ATTACKS = "".join(f"{name}. {text}\n" for name, text in ACTIONS.items())
_MARKED = "".join(f"***{name}.*** {text}\n\n" for name, text in ACTIONS.items())
_TABLE = f"|STR|DEX|CON|INT|WIS|CHA|\n{'|:-:' * 6}|\n|{_ROW.replace(') ', ')|')}|"

TEXTS = {
    "2014": f"""{NAME}
Huge plant, unaligned
Armor Class 16 (natural armor)
Hit Points 115 (11d12 + 44)
Speed 50 ft., swim 40 ft.
STR DEX CON INT WIS CHA
{_ROW}
Saving Throws Str +8, Con +7
Cover. {TRAIT}
Actions
{_ATTACKS}""",
    "2024": f"""{NAME}
Huge Plant, Unaligned
AC 16 Initiative +1 (11)
HP 115 (11d12 + 44)
Speed 50 ft., Swim 40 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 21 +5 +8 Dex 12 +1 +1 Con 18 +4 +7
Int 4 −3 −3 Wis 13 +1 +1 Cha 6 −2 −2
Traits
Cover. {TRAIT}
Actions
Frond. Melee Attack Roll: +8, reach 20 ft. Hit: 14 (2d8 + 5) damage.
Spore. Ranged Attack Roll: +4, range 60 ft. Hit: 5 (1d8 + 1) damage.
""",
    "pf1": f"""{NAME} CR 8
XP 4,800
N Huge plant (aquatic)
Init +1; Senses low-light vision; Perception +12
DEFENSE
AC 16, touch 9, flat-footed 15 (+1 Dex, +7 natural, –2 size)
hp 115 (11d8+66)
Fort +11, Ref +4, Will +4
OFFENSE
Speed 50 ft., swim 40 ft.
Melee maw +11 (2d6+5), frond +6 (1d8+2)
Space 15 ft.; Reach 10 ft. (20 ft. with frond)
TACTICS
Base Statistics When it is dry, its statistics are AC 14, touch 9; hp 93; Str 17, Dex 12,
Con 14, Int 4, Wis 13, Cha 6.
STATISTICS
Str 21, Dex 12, Con 18, Int 4, Wis 13, Cha 6
Cover (Ex) {TRAIT}
""",
    "pf2": f"""{NAME} Creature 7
N Huge Aquatic Plant
Perception +1; wavesense 60 feet
Str +5, Dex +3, Con +4, Int -3, Wis +1, Cha -2
Items Large anchor
AC 16; Fort +17, Ref +12, Will +12
HP 115, regeneration 5; Weaknesses fire 5
Cover {TRAIT}
Speed 50 feet, swim 40 feet
Melee [one-action] maw +18, Damage 2d10+9 piercing
Melee [one-action] frond +18 (agile, reach 20 feet), Damage 2d6+9 bludgeoning
Ranged [one-action] spore +14 (range increment 60 feet), Damage 2d6 poison
""",
    "3.5": f"""{NAME}
Size/Type:\tHuge Plant (Aquatic)
Hit Dice:\t11d8+66 (115 hp)
Initiative:\t+1
Speed:\t50 ft. (10 squares), swim 40 ft.
Armor Class:\t16 (-2 size, +1 Dex, +7 natural), touch 9, flat-footed 15
Space/Reach:\t15 ft./10 ft. (20 ft. with frond)
Abilities:\tStr 21, Dex 12, Con 18, Int 4, Wis 13, Cha 6
Cover (Ex): {TRAIT}
""",
    "homebrewery": f"""{{{{monster,frame
## {NAME}
*Huge plant, unaligned*
___
**Armor Class** :: 16 (natural armor)
**Hit Points** :: 115 (11d12 + 44)
**Speed** :: 50 ft., [swim](https://example.org/swim) 40 ft.
___
{_TABLE}
___
***Cover.*** {TRAIT}
:
### Actions
{_MARKED}}}}}
\\page
""",
    "gm binder": "___\n"
    + "".join(
        f"> {line}\n"
        for line in f"""## {NAME}
*Huge plant, unaligned*
___
- **Armor Class** 16 (natural armor)
- **Hit Points** 115 (11d12 + 44)
- **Speed** 50 ft., swim 40 ft.
___
{_TABLE}
___
***Cover.*** {TRAIT}<!-- Melee Weapon Attack: +8 to hit, reach 90 ft. -->
### Actions
{_MARKED}""".splitlines()
    )
    + "\n## Its lair\nA root there has Melee Weapon Attack: +2 to hit, reach 45 ft.\n\n",
    "web page": f"""<!DOCTYPE html><html><head><title>AC 1</title></head><body>
    <h1>{NAME}</h1><p><i>Huge plant</i>, unaligned</p>
    <div><b>Armor&nbsp;Class</b> 16</div><div><b>Hit Points</b> 115 (11d12 + 44)</div>
    <div><b>Speed</b> 50 ft., swim 40 ft.</div>
    <table><tr><th>{"</th><th>".join(SCORES).upper()}</th></tr>
    <tr><td>{_ROW.replace(") ", ")</td><td>")}</td></tr></table>
    <p>{TRAIT}</p><p>{FROND}</p></body></html>
""",
}

_NAMED = [{"name": name, "desc": text} for name, text in ACTIONS.items()]
FIVE_E_TOOLS = {
    "name": NAME,
    "source": "REEF",
    "size": ["H"],
    "ac": [{"ac": 16, "from": ["natural armor"]}, {"ac": 11, "condition": "when dry"}],
    "hp": {"average": 115, "formula": "11d12 + 44"},
    "speed": {"walk": 50, "swim": {"number": 40, "condition": "(in kelp)"}},
    **SCORES,
    "cr": "6",
    "trait": [{"name": "Cover", "entries": [TRAIT]}],
    "action": [
        {"name": name, "entries": [f"{{@atk {kind}}} {{@hit 8}} to hit, reach {feet} ft. {{@h}}9."]}
        for name, kind, feet in (("Maw", "mw", 5), ("Frond", "mw", 20), ("Spore", "rw", 60))
    ],
}
PF2E_TOOLS = {
    "name": NAME,
    "source": "REEF",
    "level": 7,
    "traits": ["rare", "n", "huge", "plant"],
    "perception": {"std": 1},
    "abilityMods": MODIFIERS,
    "speed": {"walk": 50, "swim": 40},
    "attacks": [
        {"range": "Melee", "name": "frond", "traits": ["agile", "reach <20 feet>"]},
        {"range": "Ranged", "name": "spore", "traits": ["range increment <60 feet>"]},
    ],
    "abilities": {"top": [{"name": "Cover", "entries": [TRAIT]}]},
    "defenses": {"ac": {"std": 16}, "hp": [{"hp": 115}]},
}
PATHBUILDER = {
    "success": True,
    "build": {
        "name": "Tove",
        "class": "Druid",
        "level": 4,
        "size": 1,
        "attributes": {
            **{"ancestryhp": 6, "classhp": 8, "bonushp": 2, "bonushpPerLevel": 1},
            **{"speed": 25, "speedBonus": 10},
        },
        "abilities": {"dex": 12, "con": 16, "wis": 19},
        "proficiencies": {"perception": 4},
        "mods": {"Perception": {"Item Bonus": 1}},
        "acTotal": {"acTotal": 20},
    },
}
OPEN5E = {
    "name": NAME,
    "size": "Huge",
    "armor_class": 16,
    "hit_points": 115,
    "dexterity": 12,
    "constitution": 18,
    "speed_json": '{"walk": 50, "swim": 40}',
    "special_abilities_json": json.dumps([{"name": "Cover", "desc": TRAIT}]),
    "actions_json": json.dumps(_NAMED).replace("reach ", ""),
}
XML = (
    f"<monster><name>{NAME}</name><size>H</size><ac>16 (natural armor)</ac>"
    "<hp>115 (11d12+44)</hp><speed>walk 50 ft., swim 40 ft.</speed>"
    + "".join(f"<{ability}>{score}</{ability}>" for ability, score in SCORES.items())
    + f"<trait><name>Cover</name><text>{TRAIT}</text></trait>"
    + "".join(f"<action><name>{n}</name><text>{t}</text></action>\n" for n, t in ACTIONS.items())
    + "</monster>\n"
)
YAML = f"""name: {NAME}
size: Huge
ac: 16 (natural armor)
hp: 115
speed: 50 ft., swim 40 ft.
stats: {list(SCORES.values())}
saves:
  - con: 7
traits:
  - name: Cover
    desc: {TRAIT}
actions:
""" + "".join(f'  - name: {name}\n    desc: "{text}"\n' for name, text in ACTIONS.items())


def note(yaml):
    return f"```statblock\n{yaml}```\n"


TREES = {
    "5etools": json.dumps({"monster": [FIVE_E_TOOLS]}, indent=1),
    "pf2etools": json.dumps({"creature": [PF2E_TOOLS]}, indent=1),
    "open5e": json.dumps([{"model": "api.monster", "fields": OPEN5E}], indent=1),
    "fight club": f'<?xml version="1.0" encoding="UTF-8"?>\n<compendium>\n{XML}</compendium>\n',
    "obsidian": f"---\nsize: Small\nstatblock: inline\n---\n[[Kelp]]\n\n{note(YAML)}",
    "obsidian, in a callout": "".join(f"> {line}\n" for line in note(YAML).splitlines()),
    "obsidian, in front matter": f"---\nstatblock: true\n{YAML}---\n" + note(f"monster: {NAME}\n"),
    "yaml": YAML,
}
