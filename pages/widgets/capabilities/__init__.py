"""The Capabilities page: the map, the contracts, the sandbox and the state schema."""
