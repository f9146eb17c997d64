"""The forms beside the canvas. Every field saves as soon as it is changed."""
