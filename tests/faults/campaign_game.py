"""Three fights with riders and victims, played by turns, and held against the campaign's ledger."""

from tests.faults.cables import CabledGame
from tests.faults.campaign_gm import DICE, CampaignGm
from tests.faults.campaign_ledger import CampaignLedger

_EXTRA_MOVES = 4000


class CampaignGame(CabledGame):
    def __init__(self, path, seed):
        super().__init__(path, seed, CampaignLedger(), DICE)
        self._gm = CampaignGm(self._gms_store, self.ledger, self._chance, self._dice)
        self.tally.clear()  # Setting up counts for nothing.
        self._start_host()

    def play(self, count, wanted=()):
        """Plays that many moves, and more while one of the things `wanted` has not come up."""
        chance = self._chance
        while self.tally["moves"] < count + _EXTRA_MOVES * bool(self.lacking(wanted)):
            if chance.random() < 0.4:  # There are fewer dice to share them than in the long fight.
                self._mishaps()
            if self.now >= self._asleep_until and chance.random() < 0.25:
                self._gm.act()
            self._audit()
            for cable in self._cables:
                if chance.random() < 0.2:
                    cable.player.play(self.now)
            if chance.random() < 0.05:
                self._press_together()
            self._step()
            if chance.random() < 0.002:  # With no turn order, that ends every turn.
                for _ in range(37):
                    self._step(5000)

    def finish(self):
        super().finish()
        self._audit()
        fight = self.ledger.fight
        for player in (cable.player for cable in self._cables):
            post = fight.dice.get(player.id)
            assert player.token == (post and post.token), "a die did not follow the fight"
            assert not post or player.die.view().depth == fight.depths[post.name], (
                "wrong depth shown"
            )

    def _press_together(self):
        """The dice of all who move as one are pressed for the same move."""
        fight, rise = self.ledger.fight, self._chance.choice((-3, -1, 1, 3))
        together = fight.load(fight.leader(self._chance.choice(list(fight.depths))))
        for player in (cable.player for cable in self._cables):
            if player.id in fight.dice and fight.dice[player.id].name in together:
                player.swim(rise)

    def _take_ack(self, move, seen, newest):
        made = self._store.entries(-1, after=newest)
        news = self.ledger.acknowledged(move, seen, {entry.kind: entry for entry in made})
        told = " ".join(entry.text for entry in made if entry.kind == "notice")
        assert not news or news in told, f"the GM was not told: {news}"
        self._audit()

    def _audit(self):
        encounter, fight = self._store.read(), self.ledger.fight
        fighters, by_id = encounter.fighters, encounter.by_id
        said = " ".join(event.text for event in self._hub.events)
        self._hub.events.clear()
        assert "can't explain" not in said, "a die's depth was not explained"
        assert encounter.table.name == fight.name, "wrong fight"
        depths = {one.name: one.creature.depth for one in fighters}
        assert depths == fight.depths, "wrong depth"
        carried = {one.name: by_id[one.carrier] for one in fighters if one.carrier}
        assert {name: by.name for name, by in carried.items()} == fight.carriers, "wrong carrier"
        assert all(one.anchors == carried.get(one.name, one).anchors for one in fighters)
        dice = {die.device: (one.name, die.token) for one in fighters for die in one.dice}
        assert dice == {die: (post.name, post.token) for die, post in fight.dice.items()}, (
            "wrong dice"
        )
        fight.active = encounter.active and encounter.active.name
        self.ledger.turns.setdefault(encounter.table.turn, (encounter.table.turn, fight.active))
