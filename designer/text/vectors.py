"""A design's examples as unit vectors: TF-IDF for their wording, and embeddings for their sense."""

import math
import re
from collections.abc import Callable, Sequence
from itertools import chain, dropwhile

import numpy as np
from numpy.typing import NDArray

from designer.text.encoder import Encoder
from designer.text.features import content_features, features
from designer.text.lexicon import FUNCTION_WORDS
from designer.text.memo import memoised
from designer.text.normalize import has_han, words

Vector = NDArray[np.float64]
Rows = NDArray[np.intp]

_IDF_POWER = 0.7
# Smoothing, so that inverse document frequency means something in a design with only one or two.
_PRIOR_EXAMPLES = 10
# What these have in common is taken out of every embedding, or any two requests would be somewhat alike.
_WAYS_TO_ASK = (  # not shown
    *("i want a", "i would like to", "can you help me", "i need", "how do i get", "what is my"),
    *("please tell me", "could you please", "i have a question", ""),
)
# Up to so many examples, the products of all pairs cost no more than those of a few texts' neighbours.
_MOST_IN_ONE_GRAM = 160
_CODE = re.compile(r"\d{3}")


class WordingVectors:
    """Sparse TF-IDF vectors of the examples, with an inverted index."""

    def __init__(self, texts: Sequence[str]) -> None:
        described = [features(text) for text in texts]
        self._count = len(texts)
        names = list(chain.from_iterable(described))
        self._column_of = {name: column for column, name in enumerate(dict.fromkeys(names))}
        # An entry is one feature of one example. They are in the order of the rows.
        self._columns = np.array(list(map(self._column_of.__getitem__, names)), dtype=np.intp)
        self._by_row = _Runs(np.array(list(map(len, described))))
        self._by_column = _Runs(frequencies := np.bincount(self._columns))
        rarities = np.array(list(map(self._rarity, range(self._count + 1))))[frequencies]
        self._rarity_of = dict(zip(self._column_of, rarities.tolist(), strict=True))
        rows = np.repeat(np.arange(self._count), self._by_row.lengths)
        weights = np.array(list(chain.from_iterable(found.values() for found in described)))
        weights = weights * rarities[self._columns]
        lengths = [math.hypot(*each.tolist()) for each in np.split(weights, self._by_row.starts[1:])]
        self._weights = weights / np.array(lengths)[rows]
        postings = np.argsort(self._columns, kind="stable")
        self._posted_rows, self._posted_weights = rows[postings], self._weights[postings]
        self.gram = _sliced_if_small(self._gram, self._count)

    def cosines(self, text: str) -> Vector:
        # Features that no example has stay in the length: that is what pushes unrelated text down.
        unknown, rarity = self._rarity(0), self._rarity_of.get
        vector = {name: weight * rarity(name, unknown) for name, weight in features(text).items()}
        length = math.hypot(*vector.values())
        return self._products({name: weight / length for name, weight in vector.items()})

    def substance(self, text: str) -> Vector:
        """For each example, a positive number if it shares a content feature with the text."""
        return self._products(dict.fromkeys(content_features(text), 1.0))

    def squared_sum(self, rows: Rows) -> float:
        """The squared length of the sum of these examples."""
        total = np.bincount(*self._entries(rows))
        return float(np.square(total).sum())

    def _gram(self, rows: Rows) -> Vector:
        columns, weights = self._entries(rows)
        dense = np.zeros((len(rows), columns.max(initial=0) + 1))
        dense[np.repeat(np.arange(len(rows)), self._by_row.lengths[rows]), columns] = weights
        # Most features are in one example alone, and add only to its own length.
        gram = _dot_products(dense[:, np.bincount(columns, minlength=1) > 1])
        np.fill_diagonal(gram, 1)
        return gram

    def _entries(self, rows: Rows) -> tuple[Rows, Vector]:
        """The rows' columns and weights.

        Columns are renumbered, so the work does not grow with the design.
        """
        entries = self._by_row.places(rows)
        return np.unique(self._columns[entries], return_inverse=True)[1], self._weights[entries]

    def _rarity(self, frequency: int) -> float:
        """The inverse document frequency of a feature that so many examples have."""
        return float((1 + math.log((self._count + _PRIOR_EXAMPLES) / (1 + frequency))) ** _IDF_POWER)

    def _products(self, vector: dict[str, float]) -> Vector:
        known = [name for name in vector if name in self._column_of]
        columns = np.array([self._column_of[name] for name in known], dtype=np.intp)
        postings = self._by_column.places(columns)
        weights = np.array([vector[name] for name in known]).repeat(self._by_column.lengths[columns])
        products = weights * self._posted_weights[postings]
        return np.bincount(self._posted_rows[postings], products, self._count).astype(np.float64)


class _Runs:
    """The division of a flat array into consecutive runs."""

    def __init__(self, lengths: Rows) -> None:
        self.lengths, self.starts = lengths, lengths.cumsum() - lengths

    def places(self, runs: Rows) -> Rows:
        """The indexes of everything in these runs."""
        lengths = self.lengths[runs]
        shifts = (self.starts[runs] + lengths - lengths.cumsum()).repeat(lengths)
        places: Rows = shifts + np.arange(len(shifts))
        return places


class SenseVectors:
    """Sentence embeddings of the examples. One that is not in English has the zero vector."""

    def __init__(self, texts: Sequence[str], encoder: Encoder) -> None:
        self._encoder = encoder
        self._asking = _unit(np.mean([encoder(text) for text in _WAYS_TO_ASK], axis=0, dtype=np.float64))
        english = [english_in(text) for text in texts]
        self.embedded = np.array(list(map(bool, english)))
        self._vectors = np.array([self._vector(text) * bool(text) for text in english])
        self.gram = _sliced_if_small(lambda rows: _dot_products(self._vectors[rows]), len(texts))

    def cosines(self, english: str) -> Vector:
        cosines: Vector = np.einsum("ik,k->i", self._vectors, self._vector(english))
        return cosines

    def squared_sum(self, rows: Rows) -> float:
        total = self._vectors[rows].sum(axis=0)
        return float(np.square(total).sum())

    def _vector(self, english: str) -> Vector:
        vector = self._encoder(english)
        return _unit(vector - (vector @ self._asking) * self._asking)


@memoised
def english_in(text: str) -> str:
    """What to embed of a spelled-out text: nothing, unless it is mostly English and is about something.

    The encoder finds any two texts in another script alike, and is distracted by codes and by “I want a”.
    """
    every = words(text)
    if 2 * sum(word.isascii() for word in every) <= len(every):
        return ""
    plain = [word for word in every if not has_han(word) and not _CODE.search(word)]
    if all(word in FUNCTION_WORDS or word.isdigit() for word in plain):
        return ""
    return " ".join(dropwhile(FUNCTION_WORDS.__contains__, plain))


def _sliced_if_small(gram: Callable[[Rows], Vector], count: int) -> Callable[[Rows], Vector]:
    """The function from rows to their dot products, which for a small design are worked out once."""
    if count > _MOST_IN_ONE_GRAM:
        return gram
    whole = gram(np.arange(count))
    return lambda rows: whole.take(rows, 0).take(rows, 1)


def _dot_products(vectors: Vector) -> Vector:
    # Not `@`: on a busy machine BLAS takes many times as long, waiting for its own threads.
    vectors = np.ascontiguousarray(vectors)
    products: Vector = np.einsum("ik,jk->ij", vectors, vectors)
    return products


def _unit(vector: Vector) -> Vector:
    return vector / math.sqrt(vector @ vector)
