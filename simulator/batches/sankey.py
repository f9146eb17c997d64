"""The layout of a Sankey chart of a batch: from request to fate, and on to the cause if not served."""

from collections import Counter
from dataclasses import dataclass

from designer.i18n import tr
from simulator.batches.batch import Batch
from simulator.batches.fates import BLAME_MEANINGS, BLAME_NAMES, FATE_MEANINGS, FATE_NAMES, request_name
from simulator.batches.tables import persona_label
from simulator.batches.tally import Kind

NODE_WIDTH = 12
# Where the columns stand, as shares of the width. The margins are for labels.
_COLUMNS = (0.22, 0.54, 0.8)
_MOST_SOURCES = 7
# The room between nodes, and above the first, holds a line of text.
_GAP = 26
# A band of one customer must still be seen.
_THINNEST = 2
_OTHERS = "*"

# A column's number and a name in it.
_Key = tuple[int, str]


@dataclass(frozen=True)
class Node:
    """A bar. Its label goes to its left in column 0, above it in column 1, and to its right in column 2."""

    column: int
    # The `Fate` in column 1, and the `Blame` in column 2.
    name: str
    label: str
    meaning: str
    count: int
    # A conversation that passes through it.
    run: int
    x: float
    y: float
    height: float


@dataclass(frozen=True)
class Band:
    fate: str
    label: str
    count: int
    run: int
    # Its outline, as an SVG path.
    path: str


@dataclass(frozen=True)
class Sankey:
    width: int
    height: int
    # The position and title of each column that has nodes.
    headings: list[tuple[float, str]]
    nodes: list[Node]
    bands: list[Band]
    node_width: int = NODE_WIDTH


def sankey_of(batch: Batch, width: int = 1000, height: int = 340) -> Sankey:
    """Labels are in the reader's language, and are plain text that needs escaping."""
    sources, heading = _sources(batch)
    counts, runs = Counter[tuple[_Key, _Key]](), dict[tuple[_Key, _Key], int]()
    for kind, totals in sorted(batch.tally.kinds.items(), key=lambda each: -each[1].runs):
        way = [(0, sources[kind][0]), (1, kind.fate), (2, kind.blame)]
        for link in zip(way, way[1:] if kind.blame else way[1:2], strict=False):
            counts[link] += totals.runs
            runs.setdefault(link, totals.first_run)
    words = (
        {(0, name): (label, "") for name, label in sources.values()}
        | {(1, name): (tr(label), tr(FATE_MEANINGS[name])) for name, label in FATE_NAMES.items()}
        | {(2, name): (tr(label), tr(BLAME_MEANINGS[name])) for name, label in BLAME_NAMES.items()}
    )
    order = list(words)
    links = sorted(counts, key=lambda link: (order.index(link[0]), order.index(link[1])))
    columns = [[key for key in order if key[0] == n and any(key in link for link in links)] for n in range(3)]
    room = height - max(map(len, columns)) * _GAP - _THINNEST * sum(start[0] == 0 for start, _ in links)
    thickness = {link: max(counts[link] * max(room, 0) / batch.runs, _THINNEST) for link in links}

    nodes = dict[_Key, Node]()
    for number, keys in enumerate(columns):
        # A node is counted by the bands that enter it, or in the first column by those that leave.
        own = {key: [link for link in links if link[bool(number)] == key] for key in keys}
        sizes = {
            key: max(sum(thickness[link] for link in links if link[side] == key) for side in (0, 1))
            for key in keys
        }
        spare = max(height - sum(sizes.values()) - _GAP * len(keys), 0)
        # Causes sit at the bottom, beside the fates that they explain.
        y, padding = (spare, 0.0) if number == 2 else (spare / len(keys) / 2, spare / len(keys))
        for key in keys:
            count, run = sum(counts[link] for link in own[key]), runs[max(own[key], key=counts.__getitem__)]
            x, (label, meaning) = _COLUMNS[number] * width, words[key]
            nodes[key] = Node(number, key[1], label, meaning, count, run, x, round(y + _GAP, 1), sizes[key])
            y += _GAP + sizes[key] + padding

    bands, left_at = [], {key: node.y for key, node in nodes.items()}
    entered_at = dict(left_at)
    for link in links:
        (start, end), thick = link, thickness[link]
        path = _outline(nodes[start].x + NODE_WIDTH, left_at[start], nodes[end].x, entered_at[end], thick)
        label = f"{nodes[start].label} → {nodes[end].label}"
        bands.append(Band(end[1] if end[0] == 1 else start[1], label, counts[link], runs[link], path))
        left_at[start] += thick
        entered_at[end] += thick
    titles = (heading, tr("What became of them"), tr("Why not served"))
    headings = [(x * width, title) for x, title, keys in zip(_COLUMNS, titles, columns, strict=True) if keys]
    return Sankey(width, height, headings, list(nodes.values()), bands)


def _sources(batch: Batch) -> tuple[dict[Kind, tuple[str, str]], str]:
    """Each kind's name and label in the first column, best served first, and that column's title.

    Where all customers have the same request, they are split by persona instead.
    """
    design, kinds = batch.program.design, batch.tally.kinds
    by_request = len({kind.request for kind in kinds}) > 1 or len({kind.persona for kind in kinds}) == 1
    counts = Counter[str]()
    for kind, totals in kinds.items():
        counts[kind.request if by_request else kind.persona] += totals.runs
    ranked = sorted(counts, key=lambda name: (-counts[name], name))
    named = ranked.copy() if len(ranked) <= _MOST_SOURCES else ranked[: _MOST_SOURCES - 1]
    # Bands cross least when those who are served most come first.
    served = Counter[str]()
    for kind, totals in kinds.items():
        served[kind.request if by_request else kind.persona] += totals.runs * kind.service.served
    ranked.sort(key=lambda name: (name not in named, -served[name] / counts[name]))
    label = request_name if by_request else persona_label
    sources = {
        kind: (name, label(design, name)) if name in named else (_OTHERS, tr("All others"))
        for name in ranked
        for kind in kinds
        if name == (kind.request if by_request else kind.persona)
    }
    return sources, tr("What they came for") if by_request else tr("Who came")


def _outline(x1: float, y1: float, x2: float, y2: float, thickness: float) -> str:
    middle, low1, low2 = (x1 + x2) / 2, y1 + thickness, y2 + thickness
    return (
        f"M{x1:.1f} {y1:.1f}C{middle:.1f} {y1:.1f} {middle:.1f} {y2:.1f} {x2:.1f} {y2:.1f}"
        f"V{low2:.1f}C{middle:.1f} {low2:.1f} {middle:.1f} {low1:.1f} {x1:.1f} {low1:.1f}Z"
    )
