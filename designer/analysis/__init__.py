"""Static analysis of a design: references, reachability, definite assignment, labels and plans.

A new field that names another part goes in `references._PATTERNS`, so that checks and renaming see it.
"""
