"""Static facts about a design: references, reachability, definite assignment, labels and plans."""
