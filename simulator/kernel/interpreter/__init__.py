"""Runs a `Design` by the kernel's rules. This part of the kernel is not copied into exported projects."""
