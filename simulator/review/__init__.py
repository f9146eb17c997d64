"""Challenging a design: the three questions, answered by running it, and the twelve pitfalls."""

from simulator.review.pitfalls import Pitfall, twelve_pitfalls
from simulator.review.questions import three_questions
from simulator.review.verdicts import Trial, Verdict

__all__ = ["Pitfall", "Trial", "Verdict", "three_questions", "twelve_pitfalls"]
