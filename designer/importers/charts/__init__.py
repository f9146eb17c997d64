"""The intermediate `Chart` that the Mermaid and draw.io importers share, and its conversion to a design.

An importer for another diagram format fills a `Chart` and calls `to_design.sketch_of`.
"""
