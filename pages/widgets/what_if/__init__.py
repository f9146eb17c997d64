"""The tabs of the What if page."""
