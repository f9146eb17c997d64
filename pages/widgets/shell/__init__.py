"""What every page has: the frame, the session, the passcode, the theme and syncing."""
