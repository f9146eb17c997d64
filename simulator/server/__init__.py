"""Serving the app: its files, addresses, passcode and guest links."""
