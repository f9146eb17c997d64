"""The thumbnail of a stored design, drawn once for each version."""

from dataclasses import dataclass, field
from functools import lru_cache

from designer.errors import InputError
from designer.layout.thumbnail import thumbnail_of
from designer.store import DesignStore, Listing


@dataclass(frozen=True)
class Thumbnail:
    svg: str = ""
    boxes: int = 0


@dataclass(frozen=True)
class _Version:
    listing: Listing
    # Each tab has its own store, and they all share the cache.
    store: DesignStore = field(compare=False)


def stored_thumbnail(store: DesignStore, listing: Listing) -> Thumbnail:
    """Empty for a design that cannot be read, which must not keep the others from being listed."""
    try:
        return _drawn(_Version(listing, store))
    except InputError:
        return Thumbnail()


@lru_cache(maxsize=512)
def _drawn(version: _Version) -> Thumbnail:
    design = version.store.get(version.listing.id).design
    return Thumbnail(thumbnail_of(design), len(design.flow.states))
