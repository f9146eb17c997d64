"""SQLite storage of designs, their edit log, undo stacks, versions and patterns.

A change to the tables is a new migration at the end of `migrations`.
"""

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
