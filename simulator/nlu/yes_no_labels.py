"""Two labels that are a yes and a no to each other, and which of them a message picks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from designer.model.consent import agreement
from designer.text.folding import fold
from designer.text.lexicon import concepts, content_stems, stem
from designer.text.normalize import HAN, any_of, clauses, name_as_words, one_slip_apart, spell_out, words
from simulator.nlu.builtin_intents import read_builtin, whole_meaning

_NEGATION = re.compile(any_of("not|no(?: longer)?|never|without|nothing|nobody|non", "[不没别无未]"))
_UNDONE = re.compile(any_of("stopped|lost|failed|forgot|refused?", "忘了|丢了"))
_TWICE_DENIED = re.compile("没有?(?:什么|啥)?不|不是[不没]")
_IDLE = re.compile(any_of("still|yet|already|now", "已经?|尚|仍然?|暂时?|过"))
_OPENS_WITH_AN_ANSWER = re.compile(r"(?:yes|no|not now|ok|okay|sure)\b|好的|是的|不[用要了]")
# These deny nothing that follows them: “no it's fixed”, “修好了没问题”.
_HARMLESS = re.compile(r"^no (?=(?:i|we|it|that|they|thanks)\b)|no (?:problems?|worries)|不错|没错|不好意思")
_LITERAL_YES = re.compile(r"\W*(?:ye|有|是)")
_QUESTION = re.compile(r"[^,.;!?]*(?:吗|\?)")
_DONE = re.compile(r"(?:ed|paid|done|sent|works|working)\b|[了已]")
_YET_TO_HAPPEN = re.compile(
    any_of(
        "will|going to|need|want|can you|could you|^please|almost|nearly", "[会要再快]|准备|打算|马上|正在"
    )
)
_NO_BETTER = re.compile(any_of("still|same|again|worse|broken", "还是|仍然?|依然|[又还]坏|老样子|一样"))
_BETTER = re.compile(
    any_of("works|working|sorted|solved|done|did the trick", "能用了|正常了|搞定|解决了|恢复了")
)
_TROUBLE = re.compile(
    any_of(
        r"broken|faulty|damaged?|problems?|issues?|trouble|errors?|wrong|missing|lost|fail\w*|down|stuck"
        r"|persists?"
        r"|outstanding|overdue|owe|late|crash\w*|leak\w*|still "
        r"(?:waiting|happen\w*|there|see\w*|get\w*|need\w*)",
        "坏|问题|故障|报错|异常|损|丢|欠|还在等|还是这样|老样子",
    )
)
_OVER = re.compile(
    any_of("gone|go away|went away|(?:re)?solved?|fix(?:ed)?|stop(?:ped)?|over|sorted", "解决|消失|好了")
)
_ALL_WELL = re.compile(any_of("ok|okay|fine|alright|work(?:s|ing)?|intact|good|fixed", "正常|完好|好了|能用"))
# These have a negation in them, and yet suggest nothing: “Haven't you paid?”, “修好了没有？”.
_EXPECTS_A_YES = re.compile(r"^\W*\w+n't\b")
_EITHER_WAY = re.compile(r" or not\b|(\w)[不没](?=\1)|是否|没有?(?=\W*$)")


@dataclass(frozen=True)
class Opposites:
    yes: str
    no: str
    # What both labels speak of, if one is the other's negation.
    subject: frozenset[str] = frozenset()
    # The question suggests the negated label, so that is the one that a yes picks.
    is_reversed: bool = False

    def as_asked(self, question: str) -> "Opposites":
        """The pair, oriented to the question's polarity: a yes to “Is it still broken?” means “Not fixed”."""
        asked = re.findall(r"[^,.;!?]*(?:\?|吗)", fold(question))[-1:]
        if not self.subject or not asked or _EXPECTS_A_YES.search(asked[0]):
            return self
        spelled = _EITHER_WAY.sub("", spell_out(asked[0]))
        if verdict := self._verdict(spelled):
            return replace(self, is_reversed=verdict == self.no)
        is_bad_news = bool(_TROUBLE.search(spelled)) != bool(
            _NEGATION.search(spelled) or _OVER.search(spelled)
        )
        if _TROUBLE.search(fold(self.yes)):
            return replace(self, is_reversed=not is_bad_news and bool(_ALL_WELL.search(spelled)))
        return replace(self, is_reversed=is_bad_news)

    def label_for(self, answer: str | None) -> str | None:
        yes, no = (self.no, self.yes) if self.is_reversed else (self.yes, self.no)
        return {"affirm": yes, "deny": no}.get(answer or "")

    def picked_by(self, text: str) -> str | None:
        """The label that a message picks. A statement outranks a yes or no: “yes, it's still not fixed”."""
        # A question picks nothing, and may only echo ours: “修好了吗？没有啊”.
        stated = _QUESTION.sub(",", fold(text))
        builtin = read_builtin(stated)
        if builtin.intent in ("quit", "dont_know") or builtin.conditional:
            return None
        said = clauses(spell_out(stated))
        verdicts = [verdict for clause in said if (verdict := self._verdict(clause))]
        if verdicts:
            return verdicts[-1]
        if builtin.intent == whole_meaning(self.no) == "affirm" and not _LITERAL_YES.match(stated):
            # Asked whether anything is wrong, “好的” means “没问题”.
            return self.no
        if builtin.intent and (builtin.whole or not builtin.buried) and builtin.intent != "small_talk":
            return self.label_for(builtin.intent)
        rest = " , ".join(said)
        if "repair" in self.subject or not {"work", "resolv", "solv", "解"}.isdisjoint(self.subject):
            if _BETTER.search(rest):
                return self.no if _NEGATION.search(_HARMLESS.sub(" ", rest)) else self.yes
            if _NO_BETTER.search(rest):
                return self.no
        return self.label_for(builtin.intent)

    def _verdict(self, clause: str) -> str | None:
        if not _HARMLESS.search(fold(self.no)):
            clause = _HARMLESS.sub(" ", clause)
        tokens = words(_TWICE_DENIED.sub(" ", clause))
        places = [end for _, end, concept in concepts(tokens) if concept in self.subject]
        places += [place + 1 for place, token in enumerate(tokens) if self._is_subject(token)]
        if not places:
            return self.no if any(self._is_subject(t[2:]) for t in tokens if t.startswith("un")) else None
        lead, tail = " ".join(tokens[: max(places)]), "".join(tokens[max(places) :])
        lead = re.sub(f" (?=[{HAN}])", "", lead)
        # Chinese also negates after the verb: “修不好”, “修了还是不行”.
        denied = _NEGATION.search(lead) or re.match("[不没]|.*(?:还是?[不没]|不行|没用)", tail)
        undone = _UNDONE.search(lead) and not _UNDONE.search(fold(self.yes))
        pending = _DONE.search(fold(self.yes)) and _YET_TO_HAPPEN.search(lead)
        return self.no if denied or undone or pending else self.yes

    def _is_subject(self, word: str) -> bool:
        meant = (known for known in words(fold(self.yes)) if len(known) > 4 and stem(known) in self.subject)
        return stem(word) in self.subject or any(word[0] == k[0] and one_slip_apart(word, k) for k in meant)


def opposites(labels: Sequence[str]) -> Opposites | None:
    if len(labels) != 2:
        return None
    orders = [(labels[0], labels[1]), (labels[1], labels[0])]
    for yes, no in orders:
        if (subject := _shared_subject(yes, no)) is not None:
            return Opposites(yes, no, subject)
    for yes, no in orders:
        answers = plain_answer(yes), plain_answer(no)
        if answers in (("affirm", "deny"), ("affirm", None), (None, "deny")):
            return Opposites(yes, no)
    return None


def plain_answer(label: str) -> str | None:
    """`affirm` or `deny` for a label such as “No thanks”, but not for “No longer needed”."""
    meaning = whole_meaning(label) if _OPENS_WITH_AN_ANSWER.match(fold(label)) else None
    return agreement(label) or (meaning if meaning in ("affirm", "deny") else None)


def _shared_subject(yes: str, no: str) -> frozenset[str] | None:
    yes, no = (_IDLE.sub(" ", spell_out(name_as_words(label))) for label in (yes, no))
    no = re.sub(r"\b(?:un|dis|in)(\w{4,})", lambda m: f"not {m[1]}" if m[1] in words(yes) else m[0], no)
    if _NEGATION.search(yes) or not _NEGATION.search(no):
        return None
    stated, denied = content_stems(yes), content_stems(_NEGATION.sub(" ", no))
    shared = stated & denied
    if shared not in (stated, denied) or (not shared and stated != denied):
        return None
    # In “order arrived” it is the last word that is in doubt, so “my order” alone says nothing.
    tokens = [word for word in words(yes) if stem(word) in shared]
    tokens = tokens[-1:] if yes.isascii() else tokens
    alike = {concept for _, _, concept in concepts(tokens if yes.isascii() else words(yes))}
    return frozenset({*map(stem, tokens), *alike, *(["repair"] if "修" in tokens else [])})
