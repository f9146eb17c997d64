"""The design of an agent: its data model, file formats, static checks, edits, layout and storage.

Nothing here runs a conversation. A new field starts in `model`, a lint rule in `checks`, and a reader of
another program's files in `importers`.
"""
