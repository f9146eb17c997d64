"""The intermediate `Chart` that the diagram importers share, and its conversion to a design.

An importer for another diagram format fills a `Chart` and calls `to_design.sketch_of`.
"""
