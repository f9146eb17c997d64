"""The home page, and importing."""
