"""Scenarios as a slide show, for the Present page."""
