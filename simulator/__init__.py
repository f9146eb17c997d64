"""What a design does."""
