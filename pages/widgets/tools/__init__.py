"""The Tools page: the map of goals, tools and boxes, with a form beside it."""
