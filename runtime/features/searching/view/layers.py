"""Draws the map of each search, and where its searchers are going."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPen

from behaviours.engine.clock import FRAMES_A_SECOND
from runtime.features.searching.maps import SearchMap
from runtime.features.searching.occupancy import FULL, TRACE, WEIGHTS
from runtime.features.searching.traits import SearchTraits, goals_of
from runtime.snapshots.snapshot import Snapshot
from runtime.view.colours import tinted
from runtime.view.labels import Priority
from runtime.view.layer import EFFECTS, GROUND, Layer
from runtime.view.viewport import Viewport

_FAINTEST, _BOLDEST = 10, 105  # Of 255.


class SearchLayer(Layer):
    """The base of the layers of a search. They show the watched agent's team's; or if it has none, all."""

    switch = "searches"

    def is_wanted(self, world: Snapshot) -> bool:
        return SearchTraits.find(world) is not None

    def shown(self, view: Viewport) -> dict[str, SearchMap]:
        maps, team = SearchTraits.of(view.world).maps(), view.chosen and view.chosen.team
        return {team: maps[team]} if team and team in maps else dict(sorted(maps.items()))


class SearchMaps(SearchLayer):
    """The layer that shades each tile by how likely it is, beside the likeliest."""

    order = GROUND + 6

    def paint(self, view: Viewport) -> None:
        for found in self.shown(view).values():
            rows, columns = found.levels.shape
            image = QImage(found.levels.data, columns, rows, columns, QImage.Format.Format_Indexed8)
            image.setColorTable([tinted(view.colours.mark, alpha).rgba() for alpha in _alphas(found)])
            corners = (found.left, found.top), (found.left + columns, found.top + rows)
            view.painter.save()
            view.painter.setRenderHint(view.painter.RenderHint.SmoothPixmapTransform, False)
            view.painter.drawImage(QRectF(*map(view.camera.to_screen, corners)), image)
            view.painter.restore()


class SearchMarks(SearchLayer):
    """The layer that marks a search's start, its unsearched hiding places and its searchers' goals."""

    order = EFFECTS + 6

    def paint(self, view: Viewport) -> None:
        painter, camera, world, colour = view.painter, view.camera, view.world, view.colours.mark
        size = min(max(0.3 * camera.scale, 4.0), 10.0)
        for team, found in self.shown(view).items():
            alphas = _alphas(found)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            for thing, level in found.hidden.items():
                if level > TRACE and thing in world.entities:
                    painter.setPen(QPen(tinted(colour, alphas[level] * 255 // _BOLDEST), 3))
                    painter.drawEllipse(camera.to_screen(world.entities[thing].at), *[0.8 * camera.scale] * 2)
            for goal in goals_of(world, team):
                if agent := world.agents.get(goal.agent):
                    at = camera.to_screen(goal.at)
                    painter.setPen(QPen(tinted(view.colours.text, 130), 1, Qt.PenStyle.DotLine))
                    painter.drawLine(camera.to_screen(agent.at), at)
                    painter.setPen(QPen(QColor(view.colours.text), 1.5))
                    painter.drawEllipse(at, size, size)
            at, age = camera.to_screen(found.origin), (world.frame - found.began) // FRAMES_A_SECOND
            painter.setPen(QPen(QColor(view.colours.outline), 1.5))
            painter.setBrush(QColor(colour))
            painter.drawEllipse(at, 0.6 * size, 0.6 * size)
            left = f"{found.share_left:.0%} left"
            view.labels.caption(
                at, f"{team} search: {age} s, {left}", "", Priority.PLACE, gap=size, short=left
            )


def _alphas(found: SearchMap) -> list[int]:
    """By level."""
    peak = max(int(found.levels.max()), *found.hidden.values(), FULL // 2)
    alphas = _FAINTEST + (_BOLDEST - _FAINTEST) * np.minimum(WEIGHTS / WEIGHTS[peak], 1) ** 0.7
    return [0, *np.rint(alphas[1:]).astype(int).tolist()]
