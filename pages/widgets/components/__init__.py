"""What several screens use: the canvas, the feed, bound forms, chat bubbles and labels."""
