"""Importing a file or a text, on the home page or into the open design."""
