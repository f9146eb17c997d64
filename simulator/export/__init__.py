"""Exports of a design: a report, a workbook, diagrams and a LangGraph project."""
