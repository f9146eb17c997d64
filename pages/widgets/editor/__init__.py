"""The Flow and Goals pages: the canvas with its forms."""
