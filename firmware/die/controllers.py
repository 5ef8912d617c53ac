"""How each panel's controller is set up. It is unloaded once `Panel` has read its entry."""

# (controller, width): first column, set-up, upright, flipped. docs/boards.md has the sources.
# Set-up: clock, multiplex, offset, start line, COM pins, precharge, VCOM, panel supply, page mode.
CONTROLLERS = {
    ("ssd1306", 128): (0, "d580 a83f d300 40 da12 d9f1 db30 8d14 2002", "a1 c8", "a0 c0"),
    ("ssd1306", 72): (28, "d580 a827 d300 40 da12 d922 db20 8d14 ad30 2002", "a1 c8", "a0 c0"),
    ("ssd1306", 64): (32, "d580 a82f d300 40 da12 d922 db00 8d14 2002", "a1 c8", "a0 c0"),
    ("sh1106", 128): (2, "d580 a83f d300 40 da12 d91f db40 ad8b", "a1 c8", "a0 c0"),
    ("sh1107", 128): (0, "d551 a83f dc00 d922 db35 ad8a 20", "a0 c8 d320", "a1 c0 d360"),
}
