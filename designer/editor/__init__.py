"""Changing a stored design: gestures, undo, the clipboard, versions and the pattern library."""
