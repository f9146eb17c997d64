"""The step log of a conversation: its records, their storage, and what is read from them."""
