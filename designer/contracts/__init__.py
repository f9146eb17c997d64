"""What the capabilities of a design are for, what they ask of the flow, and what its variables are for."""
