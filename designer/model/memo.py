"""Caches for pure functions of a design. Results are shared between threads, and must not be changed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar, cast

from designer.model.design import Design
from designer.values import to_json

P = ParamSpec("P")
T = TypeVar("T")
_OfDesign: TypeAlias = Callable[Concatenate[Design, P], T]

_MOST_RESULTS = 16
# The parts of the layout that only say where things are drawn.
_GEOMETRY = {"flow", "goals", "routes", "folded", "notes"}


@dataclass(frozen=True)
class _Keyed:
    key: Hashable
    # Holding the design also keeps its id from being given to another.
    design: Design = field(compare=False)


def _cached_by(key_of: Callable[[Design], Hashable], function: _OfDesign[P, T]) -> _OfDesign[P, T]:
    @lru_cache(maxsize=_MOST_RESULTS)
    def remembered(keyed: _Keyed, *args: Hashable, **kwargs: Hashable) -> T:
        return cast(Callable[..., T], function)(keyed.design, *args, **kwargs)

    @wraps(function)
    def cached(design: Design, *args: Hashable, **kwargs: Hashable) -> T:
        return remembered(_Keyed(key_of(design), design), *args, **kwargs)

    return cast(_OfDesign[P, T], cached)


def per_object(function: _OfDesign[P, T]) -> _OfDesign[P, T]:
    """By the design's identity, as the store gives one object until a design changes."""
    return _cached_by(id, function)


def per_content(function: _OfDesign[P, T]) -> _OfDesign[P, T]:
    """Equal designs share a result."""
    return _cached_by(lambda design: (_without_geometry(design), _layout(design)), function)


def whatever_the_geometry(function: _OfDesign[P, T]) -> _OfDesign[P, T]:
    """For a function that reads no position, so that its result outlasts the move of a box."""
    return _cached_by(_without_geometry, function)


@per_object
def _without_geometry(design: Design) -> str:
    rest = {key: part for key, part in design.layout.items() if key not in _GEOMETRY}
    return to_json([design.model_dump(exclude_unset=True, exclude={"layout"}), rest])


@per_object
def _layout(design: Design) -> str:
    return to_json(design.layout)
