"""A screen is a list of tiles that cover it, the most urgent first. These are only types."""

from collections.abc import Callable
from typing import Any

Region = tuple[int, int, int, int]  # x, y, width, height
Content = tuple[Any, ...]  # All that the tile's pixels depend on.
# Draws a content on its cleared area, given the content that was there (None if unknown).
# It may return the part of the area that can have changed.
Draw = Callable[[Region, Content, Content | None], Region | None]
Tile = tuple[Region, Draw, Content]
