"""The scenes that were drawn lately, since most runs of a page draw the same one again."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from designer.layout import DiagramName, scene_of
from designer.model import Design
from designer.values import Document, to_json


@dataclass(frozen=True)
class _Keyed:
    key: Hashable
    # Holding the design also keeps its id from being given to another.
    design: Design = field(compare=False)


def cached_scene(design: Design, name: DiagramName, unfolded: bool = False) -> Document:
    """The store gives the same object until a design changes, so its content seldom has to be compared."""
    return _by_identity(_Keyed(id(design), design), name, unfolded)


@lru_cache(maxsize=16)
def _by_identity(keyed: _Keyed, name: DiagramName, unfolded: bool) -> Document:
    return _by_content(_Keyed(to_json(keyed.design.document()), keyed.design), name, unfolded)


@lru_cache(maxsize=16)
def _by_content(keyed: _Keyed, name: DiagramName, unfolded: bool) -> Document:
    return scene_of(keyed.design, name, unfolded)
