"""What a team takes away: a report, a workbook, and a LangGraph project."""
