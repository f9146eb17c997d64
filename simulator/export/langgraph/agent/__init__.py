"""The parts of an exported `agent` package that are the same for every design."""
