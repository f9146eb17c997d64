"""Entity extraction: one module for each kind of value, then scoring and assignment to variables."""
