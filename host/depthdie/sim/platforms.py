"""What differs between the microcontrollers, as MicroPython's ports for them have it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Platform:
    name: str
    machine: str
    pins: int
    i2c_defaults: tuple[tuple[int, int], ...]  # SDA and SCL of each bus.
    spi_defaults: dict[int, tuple[int, int, int]]  # SCK, MOSI and MISO of each bus.
    unique_id_bytes: int
    heap_bytes: int  # The ESP32s' figures are assumed.
    mpy_architecture: int
    flash_blocks: int
    program_bytes: int  # The smallest write to flash.
    input_bytes: int  # The size of stdin's buffer.
    interrupt_empties_input: bool
    write_stall_us: int  # How long a write waits for a host that is not reading.
    stalls_each_write: bool  # Otherwise it stalls once, then drops output until the host reads.
    write_us_per_byte: int  # The generic ESP32 builds copy all output to a UART.
    tick_us: int  # A wait in `poll` lasts whole ticks.
    mhz: int
    clocks_mhz: tuple[int, ...] = ()  # Those that `machine.freq` may set. Slower ones slow SPI too.
    # For `Setup.computing`. The cycles are as measured on the emulated Pico.
    step_cycles: int = 210
    collection_cycles: int = 2_500_000
    free_bytes: int = 150_000  # With the firmware loaded.


PLATFORMS = {
    "rp2040": Platform(
        name="rp2",
        machine="Simulated board with RP2040",
        pins=30,
        i2c_defaults=((4, 5), (6, 7)),
        spi_defaults={0: (18, 19, 16), 1: (10, 11, 8)},
        unique_id_bytes=8,
        heap_bytes=225_000,
        mpy_architecture=4,
        flash_blocks=352,
        program_bytes=256,
        input_bytes=511,
        interrupt_empties_input=True,
        write_stall_us=500_000,
        stalls_each_write=True,
        write_us_per_byte=0,
        tick_us=1000,
        mhz=125,
    ),
    "esp32c3": Platform(
        name="esp32",
        machine="Simulated board with ESP32C3",
        pins=22,
        i2c_defaults=((8, 9),),
        spi_defaults={1: (6, 7, 2)},
        unique_id_bytes=6,
        heap_bytes=180_000,
        mpy_architecture=11,
        flash_blocks=512,
        program_bytes=32,
        input_bytes=259,
        interrupt_empties_input=False,
        write_stall_us=200_000,
        stalls_each_write=False,
        write_us_per_byte=87,
        tick_us=10_000,
        mhz=160,
        clocks_mhz=(80, 160),
        free_bytes=30_000,
    ),
    "esp32s3": Platform(
        name="esp32",
        machine="Simulated board with Octal-SPIRAM with ESP32S3",
        pins=49,
        i2c_defaults=((8, 9), (8, 9)),
        spi_defaults={1: (12, 11, 13), 2: (36, 35, 37)},
        unique_id_bytes=6,
        heap_bytes=500_000,  # It may grow to 8 MB.
        mpy_architecture=10,
        flash_blocks=1536,
        program_bytes=32,
        input_bytes=259,
        interrupt_empties_input=True,
        write_stall_us=500_000,
        stalls_each_write=True,
        write_us_per_byte=87,
        tick_us=10_000,
        mhz=160,
        clocks_mhz=(80, 160, 240),
        collection_cycles=5_000_000,  # In PSRAM, it is taken to cost twice as much.
        free_bytes=8_000_000,
    ),
}


def mpy_number(platform: Platform, version: tuple[int, int, int]) -> int:
    """`sys.implementation._mpy` of that MicroPython version; 0 before 1.19, which had none."""
    if version < (1, 19):
        return 0
    sub_version = sum(version >= since for since in ((1, 20), (1, 22), (1, 23)))
    return platform.mpy_architecture << 10 | sub_version << 8 | 6
