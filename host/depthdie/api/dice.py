"""The verbs `sync`, `devices`, `pair` and `unpair`, and the link that keeps the dice in step."""

from collections.abc import Callable, Sequence

from depthdie.api.base import Answer, Data, Misuse, OpenEncounter, answer_on_encounter, verb, whole
from depthdie.encounter import moves, pairing, report
from depthdie.encounter.model import Encounter
from depthdie.errors import Refusal, did_you_mean
from depthdie.link.faults import OTHER_FIRMWARE, fault_words
from depthdie.link.hub import FOUND, Event
from depthdie.link.live import LiveLink
from depthdie.link.port_lock import DEVICES, SYNC_ONCE, DieStatus, current_owner
from depthdie.link.runner import LinkRunner
from depthdie.link.watch import DiceWatch, OkWatcher
from depthdie.notation import depth_name

_NO_DICE = "No die answers. `depthdie doctor` finds out why; `depthdie sim` runs simulated ones."
_ALREADY = "That die is paired with it already."


class Dice(OpenEncounter):
    def link(self, ports: Sequence[str] = (), program: str = "api") -> LiveLink:
        """Returns a link that holds the ports until closed. Other verbs name it as `program`."""
        return LiveLink(self.store.path, ports, program)

    @verb
    def sync(self, *, ports: Sequence[str] = ()) -> Answer:
        """Exchange what is outstanding with the dice, both ways."""
        with LinkRunner(self.store.path, ports, SYNC_ONCE) as link:
            events = link.exchange()
            return self.dice_report(link.dice, events)

    def dice_report(self, dice: Sequence[DieStatus], events: Sequence[Event] = ()) -> Answer:
        """The answer that `sync` gives for these dice and events."""
        encounter = self.store.read()
        here = {die.id: _die_json(encounter, die) for die in dice if die.online}
        missing = [
            fighter.label(one.segment)
            for fighter in encounter.fighters
            for one in fighter.dice
            if one.device not in here
        ]
        news = [event for event in events if event.kind != FOUND]
        synced = sum(set(die["faults"]).isdisjoint(OTHER_FIRMWARE) for die in here.values())
        count = "1 die is" if synced == 1 else f"{synced} dice are"
        return Answer(
            {"devices": list(here.values()), "events": [e.text for e in news], "missing": missing},
            [
                *(e.text for e in news if not e.is_warning),
                f"{count} in step." if here else _NO_DICE,
            ],
            [e.text for e in news if e.is_warning]
            + [f"{who}'s die did not answer." for who in missing],
        )

    @verb
    def devices(self, *, ports: Sequence[str] = ()) -> Answer:
        """List the dice that answer, each with the depth that it shows."""
        remarks: list[str] = []
        with DiceWatch(self.store.path, ports, DEVICES, remarks.append, listen_only=True) as watch:
            dice = watch.online_dice(patient=True)
        encounter = self.store.read()
        places = [die.port + " (radio)" * (die.link == "radio") for die in dice]
        width = max(map(len, places), default=0)
        heading = "Battery  " * any(die.battery is not None for die in dice)
        lines = [f"{'Die':<8}{'Port':<{width}}  Depth  {heading}Creature" if dice else _NO_DICE]
        for die, place in zip(dice, places, strict=True):
            held = encounter.holder_of(die.id)
            whose = held[0].label(held[1].segment) if held else "(unpaired)"
            battery = ("" if die.battery is None else f"{die.battery}%  ").rjust(len(heading))
            depth = depth_name(die.depth)
            lines.append(f"{die.id:<8}{place:<{width}}  {depth:>5}  {battery}{whose}")
        faults = [f"Die {die.id}: {fault_words(fault)}." for die in dice for fault in die.faults]
        return Answer({"devices": [_die_json(encounter, d) for d in dice]}, lines, faults, remarks)

    @verb
    def pair(
        self,
        *names: str,
        device: str | None = None,
        segment: int = 1,
        keep_depth: bool = False,
        ports: Sequence[str] = (),
        say: Callable[[str], object] = print,
    ) -> Answer:
        """Give dice to creatures: press OK on a die for each name.

        The die takes the creature's name, Con and depth. A die that the creature had is freed.
        """
        segment, keep_depth = whole(segment), bool(keep_depth)
        fighters = [self.store.read().named(name) for name in names]
        for fighter in fighters:
            moves.check_segment(fighter, segment)
        if device is None:
            self._pair_by_ok(names, segment, keep_depth, ports, say)
            encounter = self.store.read()
            return Answer(lambda: report.encounter_json(encounter), [])
        if len(names) != 1:
            raise Misuse("`device` names one die, so give it one creature.")
        owner = current_owner(self.store.path)
        known = [one.device for fighter in self.store.read().fighters for one in fighter.dice]
        known += [die.id for die in owner.dice] if owner else []
        with self.store.change() as edit:
            pairing.pair(edit, names[0], device, segment, keep_depth)
        answer = answer_on_encounter(edit, _ALREADY)
        if device.lower() not in known and (hint := did_you_mean(device, known, cutoff=0.8)):
            remark = f"No die {device} has been heard from.{hint} `depthdie undo` takes this back."
            answer.remarks.append(remark)
        if edit.logged and not owner:
            later = "It will hear of this when `depthdie table` or `depthdie sync` runs."
            answer.lines.append(later)
        return answer

    @verb
    def unpair(self, *names: str, segment: int | None = None) -> Answer:
        """Free the dice of these creatures."""
        with self.store.change() as edit:
            pairing.unpair(edit, names, whole(segment))
        return answer_on_encounter(edit, "There was no die to free.")

    def _pair_by_ok(
        self,
        names: Sequence[str],
        segment: int,
        keep_depth: bool,
        ports: Sequence[str],
        say: Callable[[str], object],
    ) -> None:
        with DiceWatch(self.store.path, ports, "pair", say) as watch:
            dice = watch.online_dice(patient=True)
            if not dice:
                raise Refusal(_NO_DICE)
            presses, taken = OkWatcher(dice), set()
            for name in names:
                say(f"Press OK on the die for {self.store.read().named(name).label(segment)}...")
                while (device := presses.pressed(watch.online_dice())) is None or device in taken:
                    if device:
                        say("That one has just been paired. Press OK on another.")
                taken.add(device)
                say(self.pair(name, device=device, segment=segment, keep_depth=keep_depth).lines[0])
            watch.online_dice(patient=True)


def _die_json(encounter: Encounter, die: DieStatus) -> Data:
    held = encounter.holder_of(die.id)
    return {
        "id": die.id,
        "port": die.port,
        "creature": held[0].name if held else None,
        "depth": die.depth,
        "segment": held[1].segment if held and held[0].creature.body else None,
        "board": die.board,
        "firmware": die.firmware,
        "faults": list(die.faults),
        "link": die.link,
        "battery": die.battery,
    }
