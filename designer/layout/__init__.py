"""Diagram layout: box positions and edge routing. Python owns the geometry; the browser only draws it.

What a box shows is decided in `diagrams`, and what the browser is sent in `scene`.
"""

from designer.layout.auto_layout import tidy
from designer.layout.diagrams import ANYWHERE, DiagramName
from designer.layout.free_spot import settle
from designer.layout.scene import scene_of

__all__ = ["ANYWHERE", "DiagramName", "scene_of", "settle", "tidy"]
