"""What the imports of Mermaid and draw.io share."""
