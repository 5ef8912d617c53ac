"""The same long games on wireless dice, of which one is now and then plugged in.

Up to 60% of each die's frames are lost, doubled, late or damaged. The bridge restarts, Wi-Fi fails
to start, sends fail until a reset, and a spare bridge with no host comes and goes.
"""

from die.radio.relay import Relay
from tests.faults.bare_radio import KEY, BareAir, BareRadio
from tests.faults.cables import HARM_PER_BYTE, STEP_MS, CabledGame, NoisyCable
from tests.faults.campaign_game import CampaignGame
from tests.faults.game import RandomGame
from tests.faults.noise import Wire

BRIDGE = "bridge"
_HARM_SHARES = (0, 0.1, 0.1, 0.1, 0.3, 0.6)
_MOST_PLUGGED_IN = 2


class RadioCable(NoisyCable):
    """While it is pulled, the die is out of range."""

    def __init__(self, player, air, chance, tally):
        super().__init__(player, BRIDGE, chance, tally)
        self.harm_share = 0.1
        self._air = air
        self._radio = self._booted = None

    @property
    def radio(self):
        if self._booted is not self.player.die:
            self._radio, self._booted = BareRadio(self._air), self.player.die
        return self._radio

    def mend(self):
        super().mend()
        self.harm_share = self.radio.starts_to_fail = 0
        self.radio.is_stuck = False


class _ByRadio(CabledGame):
    def finish(self):
        self._to_bridge.harm_per_byte = self._from_bridge.harm_per_byte = 0
        super().finish()

    def _connect(self, player, number):
        if not number:
            self._air = BareAir(self._chance, self.tally)
            self._to_bridge, self._from_bridge = (Wire(self._chance, self.tally) for _ in "ab")
        return RadioCable(player, self._air, self._chance, self.tally)

    def _carry(self, port, data):
        if port == BRIDGE:
            self._to_bridge.write(data)
        else:
            super()._carry(port, data)

    def _step(self, elapsed_ms=STEP_MS):
        self._air.tick(elapsed_ms)
        for cable in self._cables:
            cable.radio.poller.tick(elapsed_ms)
        super()._step(elapsed_ms)

    def _serve(self, cable):
        player, radio = cable.player, cable.radio
        player.hello_fields = {"signal": radio.poller.signal} if cable.port == BRIDGE else {}
        if cable.port != BRIDGE:
            super()._serve(cable)
            return
        if radio.poller.needs_reset and not (player.die.gauge.moving or player.die.state.unsaved):
            self.tally["resets of a stuck die"] += 1
            player.cut_power()
            return
        radio.in_range, radio.harm_share = self.now >= cable.out_until, cable.harm_share
        self._serve_bridge()
        said = player.hear([])
        while received := radio.exchange(said):
            self._serve_bridge()
            said = player.hear([received])
        self._serve_bridge()

    def _serve_bridge(self):
        relay = self._air.relay
        if self.now >= self._host_down_until:
            self._from_bridge.write(b"".join(relay.to_host))
            relay.to_host.clear()
            for piece in self._from_bridge.read():
                self._hub.receive(BRIDGE, piece, self.now)
        for piece in self._to_bridge.read():
            relay.hear_host(piece)

    def _mishaps(self):
        super()._mishaps()
        air, luck = self._air, self._chance.random()
        radio = self._chance.choice(self._cables).radio
        if luck < 0.02:
            self.tally["dice whose Wi-Fi did not start"] += 1
            radio.starts_to_fail = self._chance.choice((1, 2, 5, 15))
        elif luck < 0.03:
            radio.is_stuck = bool(radio.poller.signal)  # It happens after many sends.
        elif luck < 0.035:
            air.bridge_is_stuck = True
        elif luck < 0.045:
            self.tally["spare bridges"] += not air.spare
            air.spare = None if air.spare else Relay("b00001", "xiao-c3", KEY, 6)

    def _change_ports(self, one, _):
        plugged = [cable for cable in self._cables if cable.port != BRIDGE]
        if self._chance.random() < 0.4:
            self.tally["bridge restarts"] += 1
            self._air.restart_bridge()
            self._to_bridge.pull()
            if self._chance.random() < 0.5:  # The system noticed.
                self._hub.detach(BRIDGE)
                self._hub.attach(BRIDGE)
        elif one in plugged or len(plugged) == _MOST_PLUGGED_IN:
            self.tally["dice unplugged"] += 1
            self._hub.detach(plugged[0].port)
            plugged[0].pull(self.now)
            plugged[0].port = BRIDGE
        else:
            self.tally["dice plugged in"] += 1
            one.radio.poller.leave()
            one.port = f"usb {one.player.id}"
            self._hub.attach(one.port)

    def _change_noise(self, cable):
        chance = self._chance
        cable.harm_share = chance.choice(_HARM_SHARES)
        wire = chance.choice((self._to_bridge, self._from_bridge))
        wire.harm_per_byte = chance.choice(HARM_PER_BYTE) / 10  # All the dice share it.


class RadioGame(_ByRadio, RandomGame):
    pass


class RadioCampaign(_ByRadio, CampaignGame):
    pass
