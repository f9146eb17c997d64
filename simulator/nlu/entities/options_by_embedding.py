"""Matching an option by embedding similarity, when it is not named: “a concert” among Music and Sports."""

import re

from designer.model import Variable
from designer.text.encoder import Encoder
from designer.text.lexicon import stem
from designer.text.normalize import clauses, has_han, name_as_words, spell_out, words
from designer.values import Value, show
from simulator.nlu.entities.free_text.surface_patterns import GLUE, INQUIRY

# The cosine to the nearest option, and its lead over the next. Yellow is near to red, but as near to blue.
_SURE_UNASKED, _SURE, _WORTH_ASKING = (0.75, 0.3), (0.54, 0.25), (0.44, 0.12)
_MOST_WORDS, _MOST_OPTIONS = 6, 30
# The encoder finds a word and its negation alike.
_NEGATION = re.compile(r"\b(?:not|no|never|hate|dislike|except|without|but|than|instead)\b")


def option_by_sense(
    folded: str, variable: Variable, question: str, asked: bool, encoder: Encoder
) -> tuple[Value, bool]:
    """The option, if any, and whether it is sure."""
    spelled, options = spell_out(folded), [name_as_words(show(option)).lower() for option in variable.options]
    is_plain = not (
        has_han(spelled + "".join(options)) or _NEGATION.search(spelled) or re.search(r"\d", "".join(options))
    )
    if not is_plain or not 2 <= len(options) <= _MOST_OPTIONS:
        return None, False
    idle = {stem(word) for word in words(question)} - {stem(word) for text in options for word in words(text)}
    said = [word for clause in clauses(spelled) if not INQUIRY.search(clause) for word in words(clause)]
    content = [word for word in said if word not in GLUE and stem(word) not in idle and word.isalpha()]
    if not 0 < len(content) <= _MOST_WORDS:
        return None, False
    vectors = [encoder(text) for text in {*content, " ".join(content)}]
    nearness = [max(float(vector @ encoder(option)) for vector in vectors) for option in options]
    best, second = sorted(nearness, reverse=True)[:2]
    bars = (_SURE, _WORTH_ASKING) if asked else (_SURE_UNASKED, _SURE_UNASKED)
    is_sure, is_likely = (best >= least and best - second >= lead for least, lead in bars)
    return variable.options[nearness.index(best)] if is_likely else None, is_sure
