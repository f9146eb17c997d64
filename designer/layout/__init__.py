"""Where boxes stand and how arrows run. Python owns the geometry; the browser only draws it."""

from designer.layout.auto_layout import tidy
from designer.layout.diagrams import ANYWHERE, DiagramName
from designer.layout.free_spot import settle
from designer.layout.scene import scene_of

__all__ = ["ANYWHERE", "DiagramName", "scene_of", "settle", "tidy"]
