"""The business case: what the agent costs and saves, from a batch and the design's `business` inputs."""

from simulator.business.case import BusinessCase, Figure, business_case
from simulator.business.worth import Worth, monthly_worth

__all__ = ["BusinessCase", "Figure", "Worth", "business_case", "monthly_worth"]
