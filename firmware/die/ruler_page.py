"""The distance to another miniature, from its depth and the squares across the mat."""

from die.form import Field, FormPage, own_layers
from die.gauge import Gauge
from die.page import PageMemory
from die.scene import LocalScene
from die.views import PageView, signed
from shared_rules.depth import DEPTH_LIMIT
from shared_rules.space import feet_apart


class RulerPage(FormPage):
    def __init__(self, gauge: Gauge, scene: LocalScene, memory: PageMemory) -> None:
        self._gauge = gauge
        self._scene = scene
        depth = Field("Depth", range(-DEPTH_LIMIT, DEPTH_LIMIT + 1), gauge.depth, signed)
        super().__init__("Ruler", memory, [depth, Field("Across", range(100), 3)])

    def view(self) -> PageView:
        depth, across = [field.value for field in self.fields]
        gap = min(abs(depth - layer) for layer in own_layers(self._scene, self._gauge.depth))
        return PageView(
            self.name,
            self.rows(),
            self.cursor,
            "%d ft" % feet_apart(across, gap, self._scene.rules),
        )
