"""The History page: versions and sign-off."""
