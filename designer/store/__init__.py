"""Keeping designs in SQLite."""

from designer.store.database import DataFile, timestamp
from designer.store.designs import MIGRATIONS, DesignStore, Listing, Receipt, StoredDesign, design_from_json

__all__ = [
    "MIGRATIONS",
    "DataFile",
    "DesignStore",
    "Listing",
    "Receipt",
    "StoredDesign",
    "design_from_json",
    "timestamp",
]
