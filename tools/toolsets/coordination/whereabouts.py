"""A point as people on site name it: by its storey and the nearest grid crossing."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from ...core.results import Json
from ...revit.geometry import Box
from ...revit.units import rounded

_WALL_MM = 300  # Slabs often stop at the faces of a wall, and many clashes are inside one.
_TILE_MM = 10_000

Spans = Sequence[Sequence[float]]  # Each a bottom and a top.


class Storey(NamedTuple):
    """A level, and what NextFloor.cs says of it."""

    height: float
    name: str
    is_story: bool = True
    area: float = 0
    next_floor: str | None = None
    highest_candidate: str | None = None
    slabs: Sequence[Box] = ()


class Whereabouts:
    """From the models of ClashContext.cs, the host first. A host with no grids uses a link's."""

    def __init__(self, models: Sequence[Json]) -> None:
        self._on_a_level: float = models[0]["onALevelMm"]  # This little under one is on it.
        storeys = (Storey(*level) for level in models[0]["levels"])
        self._storeys = {one.name: one for one in sorted(storeys, key=lambda one: one.height)}
        self._lids = {name: self._highest_lid(one) for name, one in self._storeys.items()}
        self._slabs_by_tile: dict[tuple[int, int], list[tuple[str, Box]]] = {}
        self._crossings = next(filter(None, (dict(_crossings(m["grids"])) for m in models)), {})

    def _floors_at(self, point: Sequence[float]) -> dict[str, float]:
        """The levels with a slab over or under the point, and how far from it in plan."""
        x, y = point[:2]
        middle = (round(x / _TILE_MM) * _TILE_MM, round(y / _TILE_MM) * _TILE_MM)
        if middle not in self._slabs_by_tile:
            self._slabs_by_tile[middle] = [
                (one.name, box)
                for one in self._storeys.values()
                for box in one.slabs
                if _gap(box, *middle) <= _TILE_MM / 2 + _WALL_MM
            ]
        gaps = ((_gap(box, x, y), name) for name, box in self._slabs_by_tile[middle])
        return {name: gap for gap, name in sorted(gaps, reverse=True) if gap <= _WALL_MM}

    def level(self, point: Sequence[float]) -> str | None:
        """The main storey at its height. Indoors, the one of those there whose floor it is over."""
        storeys, height = self._storeys.values(), point[2] + self._on_a_level
        below = [one for one in storeys if one.height <= height]
        if not below:
            return next(iter(self._storeys), None)
        around = [one for one in below if height < self._height_of(self.top(one.name))]
        main = max(around, key=lambda one: (one.area, one.is_story, one.height))
        gaps = self._floors_at(point)
        is_covered = any(self._height_of(name) > height for name in gaps)
        # A storey with no slabs has them in a link, or not yet: it cannot say where it is.
        if not (is_covered and main.slabs):
            return main.name
        # In a shaft or a tall lobby, the floor under a point is storeys away and does not count.
        floors = (one for one in reversed(below) if height < self._lids[one.name])
        return min(
            (one for one in floors if one.name in gaps),
            key=lambda one: (one not in around, gaps[one.name]),
            default=main,
        ).name

    def _highest_lid(self, storey: Storey) -> float:
        """The next floor may step up, and the storey under it reaches its highest step."""
        top, last = map(self._height_of, (self.top(storey.name), storey.highest_candidate))
        steps = (one.height for one in self._storeys.values() if one.slabs and one.height <= last)
        return max([top, *steps])

    def is_on(self, level: str, point: Sequence[float], spans: Spans = ()) -> bool:
        """At a split level a point is on several, so that none is wrongly called clear."""
        return self.is_at_its_heights(level, point, spans) or self.level(point) == level

    def is_at_its_heights(self, level: str, point: Sequence[float], spans: Spans) -> bool:
        """A riser in a wall clashes on each storey that they both rise through."""
        bottom, top = self._storeys[level].height, self._height_of(self.top(level))
        near = self._on_a_level
        return bottom <= point[2] + near < top or any(
            low + near < top and high - near > bottom for low, high in spans
        )

    def top(self, level: str) -> str | None:
        """With no slab to show which level is the next floor, the highest that may be."""
        storey = self._storeys[level]
        is_sure = storey.next_floor and self._storeys[storey.next_floor].slabs
        return storey.next_floor if is_sure else storey.highest_candidate

    def heights(self, level: str) -> Json:
        top = self.top(level)
        return {
            "level": level,
            "fromMm": rounded(self._height_of(level)),
            "toMm": rounded(self._height_of(top)) if top else None,
        }

    def _height_of(self, level: str | None) -> float:
        return self._storeys[level].height if level else math.inf

    def count_by_level(self, points: Iterable[Sequence[float]]) -> dict[str, int]:
        """From the lowest level up."""
        counts = Counter(map(self.level, points))
        return {name: counts[name] for name in self._storeys if counts[name]}

    def grid(self, point: Sequence[float]) -> str | None:
        if not self._crossings:
            return None
        here = complex(*point[:2])
        return self._crossings[min(self._crossings, key=lambda crossing: abs(crossing - here))]


def _gap(box: Box, x: float, y: float) -> float:
    return max(box[0] - x, x - box[3], box[1] - y, y - box[4], 0)


def _crossings(grids: list[Json]) -> Iterator[tuple[complex, str]]:
    """A point in plan is x + yj. Letters come before numbers, as in B/2."""
    ordered = sorted(grids, key=lambda grid: (grid["name"][:1].isdigit(), grid["name"]))
    for one, other in combinations(ordered, 2):
        for (start, run), (other_start, other_run) in product(_segments(one), _segments(other)):
            turn, offset = _cross(run, other_run), other_start - start
            if abs(turn) > 1e-6 * abs(run * other_run):
                shares = _cross(offset, other_run) / turn, _cross(offset, run) / turn
                if all(-1e-6 <= share <= 1 + 1e-6 for share in shares):
                    yield start + run * shares[0], f"{one['name']}/{other['name']}"


def _segments(grid: Json) -> list[tuple[complex, complex]]:
    points = [complex(x, y) for x, y, _ in grid["points"]]
    return [(start, end - start) for start, end in zip(points, points[1:])]


def _cross(one: complex, other: complex) -> float:
    return (one.conjugate() * other).imag
