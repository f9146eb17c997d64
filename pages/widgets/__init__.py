"""The pieces that pages are arranged from."""
