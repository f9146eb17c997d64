"""The widgets of the pages: one folder a screen, plus `components` and `shell`, which they share.

To add a screen, put its work in `simulator/workspace`, its widgets in a new folder here, and a short script
in `pages/`, whose title is listed in `shell/frame.py`.
"""
