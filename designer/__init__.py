"""What a design is. Nothing here runs a conversation."""
