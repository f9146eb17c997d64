"""The widgets of the Review page."""
