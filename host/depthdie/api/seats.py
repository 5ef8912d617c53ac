"""The verb `seat`, and the players' links."""

from depthdie.api.base import Answer, Misuse, OpenEncounter, verb
from depthdie.encounter import seats
from depthdie.encounter.model import PARTY
from depthdie.encounter.seats import SCREEN, Seat
from depthdie.errors import Refusal
from depthdie.link.port_lock import current_owner
from depthdie.notation import counted

_HOW_TO_SERVE = "Start `depthdie play --lan` or `depthdie table --serve --lan`."


class Seats(OpenEncounter):
    @verb
    def seat(
        self,
        name: str | None = None,
        *,
        screen: bool = False,
        all: bool = False,
        revoke: bool = False,
    ) -> Answer:
        """Give the link to a creature's seat, or to the screen.

        Whoever has a seat's link can move that creature. Only the party's outlast the fight.
        """
        if (name is not None) + bool(screen) + bool(all) != 1:
            raise Misuse("Name one creature, or give `screen`. `revoke` also takes `all`.")
        if revoke:
            return self._revoke(name, bool(all))
        if all:
            raise Misuse("`all` goes only with `revoke`.")
        encounter = self.store.read()
        fighter = None if name is None else encounter.named(name)
        if fighter and fighter.creature.terrain:
            raise Refusal(f"{fighter.name} is terrain, which has no seat.")
        [(address,)] = self.store.query("SELECT address FROM encounter")
        if not address:
            raise Refusal(f"The players' pages are not being served. {_HOW_TO_SERVE}")
        [secret] = seats.secrets_of(encounter, [Seat.of(fighter, encounter) if fighter else SCREEN])
        url = f"{address}{secret}/"
        whose = f"{fighter.name}'s seat" if fighter else "The screen"
        data = {"name": fighter and fighter.name, "url": url}
        return Answer(data, [f"{whose}: {url}"], self._why_unreachable(address))

    def links(self, address: str, team: str = PARTY) -> Answer:
        """For a server that starts at `address`: the screen's link, and those of a team's seats."""
        with self.store.change() as edit:
            edit.db.execute("UPDATE encounter SET address = ?", (address,))  # For `seat`.
        encounter = edit.encounter
        seated = {one.name: Seat.of(one, encounter) for one in seats.seated(encounter, team)}
        secrets = seats.secrets_of(encounter, [SCREEN, *seated.values()])
        url, *others = (f"{address}{secret}/" for secret in secrets)
        urls = dict(zip(seated, others, strict=True))
        lines = [f"The screen: {url}", *(f"{name}'s seat: {at}" for name, at in urls.items())]
        nobody = f"Nobody is of the team {team!r} yet. `depthdie seat NAME` gives anyone a seat."
        return Answer({"url": url, "seats": urls}, lines, remarks=[] if urls else [nobody])

    def _revoke(self, name: str | None, every: bool) -> Answer:
        encounter = self.store.read()
        count = seats.revoke(encounter, None if every else SCREEN.name if name is None else name)
        if name is not None and not count:  # It may be a tag, or the start of a name.
            count = seats.revoke(encounter, encounter.named(name).name)
        done = f"Revoked {counted(count, 'link')}. `depthdie seat` gives a new one."
        return Answer({"revoked": count}, [done if count else "There was no link to revoke."])

    def _why_unreachable(self, address: str) -> list[str]:
        owner = current_owner(self.store.path)
        if not owner or not ("serve" in owner.verb or owner.verb == "play"):
            return [f"Nothing answers there now. {_HOW_TO_SERVE}"]
        if address.startswith("http://127."):
            return ["Only this computer can open it. For phones, serve with --lan."]
        return []
