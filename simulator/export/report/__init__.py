"""A report for people who were not there: one HTML file that opens offline and prints well."""

from simulator.export.report.conversations import Shown
from simulator.export.report.page import report_html

__all__ = ["Shown", "report_html"]
