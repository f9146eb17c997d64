"""Keeping designs in SQLite."""

from designer.store.database import DataFile, timestamp
from designer.store.designs import DesignStore, Listing, Receipt, StoredDesign, design_from_json
from designer.store.errors import StorageError, UnreadableError
from designer.store.migrations import MIGRATIONS
from designer.store.patterns import PatternStore
from designer.store.versions import Version, VersionStore

__all__ = [
    "MIGRATIONS",
    "DataFile",
    "DesignStore",
    "Listing",
    "PatternStore",
    "Receipt",
    "StorageError",
    "StoredDesign",
    "UnreadableError",
    "Version",
    "VersionStore",
    "design_from_json",
    "timestamp",
]
