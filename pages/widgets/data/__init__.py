"""The Data page: tables, knowledge and variables."""
