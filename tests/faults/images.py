"""Changes a simulated die's flash directly, while its clock is frozen."""

from contextlib import contextmanager

from littlefs import UserContext

from depthdie.sim.guest.nor import BLOCK_BYTES
from depthdie.sim.image import FlashImage, mount
from depthdie.sim.platforms import PLATFORMS


def reflash(die, image):
    die.flash_path.write_bytes(image)
    die.cut()


def saves(die):
    image = FlashImage(die.flash_path, PLATFORMS[die.board.chip].program_bytes)
    return [image.read(name) or b"" for name in ("saves/state-a", "saves/state-b")]


@contextmanager
def flash_of(die):
    """Yields the die's littlefs. The die boots afresh afterwards."""
    device = UserContext(buffer=bytearray(die.flash_path.read_bytes()))
    blocks = len(device.buffer) // BLOCK_BYTES
    yield mount(device, blocks, PLATFORMS[die.board.chip].program_bytes, formats=False)
    reflash(die, device.buffer)
