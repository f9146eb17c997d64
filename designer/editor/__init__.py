"""Changing a stored design: gestures, undo, the clipboard, versions and the pattern library.

To add a canvas gesture, name it in `Gesture.do` and handle it in `gestures`.
"""
