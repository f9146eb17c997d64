"""Tool contracts: editing them, their impact on the flow, their links to goals, and the state schema.

A contract's fields are declared in `designer.model.contract`; what follows from one goes in `impact`.
"""
