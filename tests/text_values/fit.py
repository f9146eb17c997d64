"""Fit the weights of text values: python -m tests.text_values.fit

With --check it writes nothing, and shows how well the probabilities hold on scenes that were left out.
"""

import json
import re
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from importlib.resources import files

import numpy as np
from scipy import optimize, sparse

from designer.text.encoder import current_encoder
from simulator.nlu.entities.free_text.features import TAUGHT
from simulator.nlu.entities.free_text.reader import SURE, WORTH_ASKING, TextReader, value_of
from simulator.nlu.entities.slots import ValueReader
from tests.text_values.sentences import sentences

_PENALTY = 1.6
_SMALLEST_WEIGHT = 0.05
_FOLDS = 3
_FOR_ONE_KIND = ("person", "city", "place", "address", "title", "code", "thing")
_IS_A_FLAW = re.compile(
    r" (cuts_\w+|(left|right)_(word_\d|street|capital|same_value)|all_glue|lead_refused|\w+_describes)$"
)


def fit(choices, start):
    """Conditional logistic regression. A choice is candidates' features, and the right one's place if any.

    Weights are drawn towards `start`, and those for one kind of value more firmly than those for all.
    """
    counts = Counter(name for candidates, _ in choices for features in candidates for name in features)
    columns = {name: column for column, name in enumerate(sorted(counts))}
    rows = [features for candidates, _ in choices for features in candidates]
    matrix = sparse.csr_matrix(
        (
            np.fromiter((amount for features in rows for amount in features.values()), float),
            np.fromiter((columns[name] for features in rows for name in features), int),
            np.cumsum([0, *map(len, rows)]),
        )
    )
    groups = np.repeat(np.arange(len(choices)), [len(candidates) for candidates, _ in choices])
    right = np.array([place == at for candidates, at in choices for place in range(len(candidates))], float)

    prior = np.array([start.get(name, _expected(name)) for name in columns])
    firmness = _PENALTY * np.array([1 if name.split()[1] in _FOR_ONE_KIND else 0.4 for name in columns])
    bounds = [(None, _expected(name)) if _IS_A_FLAW.search(name) else (None, None) for name in columns]

    def loss(weights):
        scores = np.minimum(matrix @ weights, 50)
        totals = 1 + np.bincount(groups, np.exp(scores), len(choices))
        value = np.log(totals).sum() - scores @ right + firmness @ (weights - prior) ** 2
        return value, matrix.T @ (np.exp(scores) / totals[groups] - right) + 2 * firmness * (weights - prior)

    best = optimize.minimize(
        loss, prior, jac=True, bounds=bounds, method="L-BFGS-B", options={"maxiter": 200}
    ).x
    fitted = {name: w for name, w in start.items() if not name.startswith("zh")} | dict(
        zip(columns, best, strict=True)
    )
    return {name: round(float(w), 2) for name, w in fitted.items() if abs(w) >= _SMALLEST_WEIGHT}


def _expected(name):
    """Cutting a name in two counts against a candidate, whatever few sentences happen to show."""
    return -1.5 if re.fullmatch(r"(en|zh)  cuts_\w+", name) else 0


def _choice(sentence, utterance, field, candidates):
    wanted = sentence.values.get(field.name, "").lower()
    candidates = [
        replace(each, features={n: v for n, v in each.features.items() if n != TAUGHT}) for each in candidates
    ]
    texts = [value_of(utterance, each.span, field).lower() for each in candidates]
    if candidates and (not wanted or wanted in texts):
        yield (
            [each.features for each in candidates],
            len(texts) - 1 - texts[::-1].index(wanted) if wanted else None,
        )


@cache
def _readers(program):
    return ValueReader(program, None), TextReader(program.design, current_encoder())


def prepared(sentence):
    values, reader = _readers(sentence.program)
    utterance, setting = values.for_texts(sentence.text, values.slots_at(sentence.moment), sentence.moment)
    return sentence, utterance, setting, reader.candidates(utterance, setting)


def train(rows):
    wording = fit(
        [c for s, u, _, found in rows for field, each in found.items() for c in _choice(s, u, field, each)],
        {},
    )
    shortlisted = [
        choice
        for sentence, utterance, _, found in rows
        for field, candidates in found.items()
        if not utterance.is_chinese
        for choice in _choice(
            sentence,
            utterance,
            field,
            _readers(sentence.program)[1].shortlist(utterance, field, candidates, wording),
        )
    ]
    return {"wording": wording, "sense": fit(shortlisted, wording)}


def outcomes(rows, weights, encoder):
    """For each variable of each sentence, how likely its likeliest value is, and whether it is right."""
    reader_of = cache(lambda program: TextReader(program.design, encoder, weights))
    for sentence, utterance, setting, _ in rows:
        found = {each.name: each for each in reader_of(sentence.program).read(utterance, setting)}
        for name in found.keys() | sentence.values.keys():
            wanted, each = sentence.values.get(name), found.get(name)
            is_right = bool(each and wanted and each.value.lower() == wanted.lower())
            yield each.probability if each else 0, bool(each and each.is_sure), is_right, bool(wanted)


def show(title, results):
    stored = [right for _, is_sure, right, _ in results if is_sure]
    wanted = sum(is_wanted for *_, is_wanted in results)
    print(f"{title}: {sum(stored) / wanted:.1%} of {wanted} stored, {1 - np.mean(stored):.1%} of those wrong")
    for low, high in zip(steps := (WORTH_ASKING, 0.4, SURE, 0.8, 0.95), (*steps[1:], 1.01), strict=True):
        band = [right for probability, _, right, _ in results if low <= probability < high]
        print(f"  probability {low:.2f} to {min(high, 1):.2f}: {np.mean(band):.0%} of {len(band)} right")


def main():
    if current_encoder() is None:
        raise SystemExit("Run `tableread download-model` first.")
    rows = list(map(prepared, sentences()))
    if "--check" in sys.argv:
        check(rows)
    else:
        write(train(rows))


def check(rows):
    scenes = list(dict.fromkeys(row[0].scene for row in rows))
    results = {"English, with sense": [], "English, wording alone": [], "Chinese": []}
    for fold in range(_FOLDS):
        left_out = scenes[fold::_FOLDS]
        weights = train([row for row in rows if row[0].scene not in left_out])
        for title, found in results.items():
            held = [r for r in rows if r[0].scene in left_out and r[0].scene.startswith(title[:7].lower())]
            found += outcomes(held, weights, current_encoder() if "sense" in title else None)
    for title, found in results.items():
        show(title, found)


def write(weights):
    target = files("simulator.nlu.entities.free_text").joinpath("weights.json")
    target.write_text(json.dumps(weights, indent=0, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    main()
