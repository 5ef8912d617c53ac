"""The verbs `fights` and `open`."""

from depthdie.api.base import Answer, Misuse, OpenEncounter, answer_on_encounter, verb
from depthdie.encounter import campaign
from depthdie.notation import listed


class Campaign(OpenEncounter):
    @verb
    def fights(self, *, rename: str | None = None, delete: str | None = None) -> Answer:
        """List the campaign's fights, rename the open one, or delete another."""
        if rename is not None and delete is not None:
            raise Misuse("Give only one of `rename` and `delete`.")
        lines = []
        if rename is not None or delete is not None:
            with self.store.change() as edit:
                if rename is not None:
                    campaign.rename(edit, rename)
                if delete is not None:
                    campaign.delete(edit, delete)
            lines = edit.logged
        table = self.store.read().table
        data = {"fights": [one.name for one in table.fights], "open": table.name}
        names = listed([one.name + " (open)" * one.is_open for one in table.fights])
        return Answer(data, lines or [f"Fights: {names}."])

    @verb
    def open(self, name: str, *, new: bool = False) -> Answer:
        """Go on with a fight where it was left, or start a new one.

        The party comes along, with its hit points, conditions and dice.
        """
        with self.store.change() as edit:
            (campaign.open_new if new else campaign.open_saved)(edit, name)
        return answer_on_encounter(edit, f"{edit.encounter.table.name} is open already.")
