"""Challenging a design: the three questions, answered by running it, and the twelve pitfalls."""

from simulator.review.answers import ReviewRun, Verdict
from simulator.review.pitfalls import Pitfall, twelve_pitfalls
from simulator.review.questions import three_questions

__all__ = ["Pitfall", "ReviewRun", "Verdict", "three_questions", "twelve_pitfalls"]
