"""The widgets of the Play page."""
