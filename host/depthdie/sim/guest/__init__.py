"""The simulated board that the firmware runs on, inside each die's own process.

These modules run on MicroPython and on CPython alike, except those named for one of them, so
they import nothing of `depthdie`, and nothing that MicroPython lacks.
"""
