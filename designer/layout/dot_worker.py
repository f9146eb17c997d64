"""The Graphviz subprocess: reads a graph in the DOT language, and prints its layout as JSON."""

import json
import sys

import pygraphviz

if __name__ == "__main__":
    graph = pygraphviz.AGraph(string=sys.stdin.read())
    graph.layout("dot")
    nodes = {str(node): {"pos": node.attr["pos"]} for node in graph.nodes()}
    edges = {edge.attr["id"]: {key: edge.attr[key] or "" for key in ("pos", "lp")} for edge in graph.edges()}
    print(json.dumps(nodes | edges))
