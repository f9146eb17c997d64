"""Where boxes stand and how arrows run. Python owns the geometry; the browser only draws it."""

from designer.layout.arranging import settle
from designer.layout.diagrams import ANYWHERE, DiagramName
from designer.layout.scene import scene_of
from designer.layout.tidying import tidy

__all__ = ["ANYWHERE", "DiagramName", "scene_of", "settle", "tidy"]
