"""Reads a “Next step” cell, such as “3”, “Go to step 3” or “If yes go to 3, if no go to 4”."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from designer.importers.endings import ending_of_words

OTHERWISE = "otherwise"
THE_END = re.compile(  # not shown
    r"(?:(?:the )?end(?: of)?(?: the)?(?: call| chat| conversation| flow)?|done|finish(?:ed)?|stop|exit"
    r"|hang ?up|(?:流程|对话|通话)?[结結]束(?:流程|对话|通话)?|完成|挂机)"
    r"(?: ?\((?!yes|no\)|if |是|否)[^()]*\))?"
)
FOLLOWING = re.compile(r"(?:the )?next(?: step| row)?|continue|proceed|↓|下一步|继续")  # not shown
REPEAT = re.compile(r"repeat|retry|ask again|same(?: step)?|stay|重复|重试|重问")  # not shown
NOTHING = re.compile(r"[-–—/]*|n/?a|none|无", re.IGNORECASE)  # not shown

_GO = (  # not shown
    r"(?:\b(?:then )?(?:(?:go|jump|skip|move|proceed|continue|return|loop)(?:es|s)?(?: back| on)?"
    r" ?(?:to|with|at)|back to|repeat|see)\b"
    r"|(?:(?<!否)则|就)?(?:跳转|跳|转|返回|退回|回|进入|前往|执行|继续|走)[到至]?)"
)
_ARROW = r"(?:[-=]+>|[→⇒➔➜]|[:：=]|\s[-–—]\s|\bthen\b|(?<!否)则)"
_CONNECTOR = re.compile(rf"{_ARROW}\s*(?:{_GO})?|{_GO}", re.IGNORECASE)
_ANSWER = r"(?:if )?(?:yes|no|y|n|else|otherwise|if not)\b|否则|[是否](?=[\W\d则转跳]|$)"  # not shown
_OTHERWISE = re.compile(r"else|otherwise|not|否则|其他|其它", re.IGNORECASE)  # not shown
_PLAIN_ANSWERS = {"so": "yes", "肯定": "是", "否定": "否"}
# A comma between a digit and three more is part of a number.
_COMMA = r"(?:(?<!\d),|,(?!\d{3}(?!\d)))"
_BETWEEN = re.compile(
    rf"([;；，、。|/\n]|{_COMMA}|\.\s|\s(?:or|and)\s|或者?"
    rf"|\s(?=(?:else|otherwise)\b.+|if\b[^;,\n]*(?:{_ARROW}|{_GO}))"
    rf"|(?<=[\d步])\s+(?=(?:{_ANSWER})[^,;，]*\w|\w+\s*[:：=→]))",
    re.IGNORECASE,
)
_BRANCHES_OFF = re.compile(  # not shown
    r"(?is)(?:^|[.。;；?？]\s*)((?:if |如果|若|(?:go|go back|return) to |返回第|转第).*)"
)
# Past these, a cell is no list of ways on.
_LONGEST, _MOST_PIECES = 1000, 60


@dataclass(frozen=True)
class Way:
    condition: str
    target: str
    # What is done on the way, as in “order a new card, then go to 3”.
    action: str = ""


def cell_key(text: str) -> str:
    """A cell normalised for comparison, ignoring case, width, spacing and “2” against “Step 02.0”."""
    plain = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".。")
    return re.sub(r"^(?:step|步[骤驟]|节点|第)? ?#?0*(\d+(?:\.\d+)*?[a-z]?)(?:\.0+|步|\))?$", r"\1", plain)


def ways_in(cell: str, is_known: Callable[[str], bool]) -> list[Way]:
    """A target that is no step is kept as it is written."""
    if is_known(cell) or len(cell) > _LONGEST:
        return [Way("", cell)]
    if all(map(is_known, listed := cell.split(","))):
        return [Way("", each) for each in listed]
    pieces = _BETWEEN.split(cell)
    if len(pieces) > _MOST_PIECES:
        return [Way("", cell)]
    ways: list[Way] = []
    pending = ""
    for piece, between in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        way = _way(pending + piece, is_known) or _after_a_condition(pending, piece, is_known)
        if not way and between.strip(" ") in (";", "；", "\n", "") and (between or piece):
            way = _unknown_way(pending + piece, is_last=not between)
        ways += [way] if way else []
        pending = "" if way else (pending + piece + between).lstrip(" ,;.，；。\n")
    return ways or [Way("", cell)]


def ways_among_actions(words: str, is_known: Callable[[str], bool], onward: str) -> list[Way]:
    """For a step with no “Next”, whose own words say “If it is full, go to step 4”."""
    found = _BRANCHES_OFF.search(words)
    ways = []
    for way in ways_in(found[1], is_known) if found else []:
        if is_known(way.target) or (way.condition and ending_of_words(way.target)):
            ways.append(way)
        elif way.condition:
            ways.append(Way(way.condition, onward, way.target))
    return ways + [Way(OTHERWISE, onward)] * (len(ways) == 1 and bool(ways[0].condition))


def conditions_for(targets: int, cell: str) -> list[str] | None:
    """A condition for each of several targets, or None if the cell does not tell them apart."""
    for between in (r"[;；\n]", r"[/|、]", rf"{_COMMA}|，", r"\sor\s|或"):
        parts = [part.strip() for part in re.split(between, cell) if part.strip()]
        if len(parts) == targets:
            return parts
    return [cell, OTHERWISE] if targets == 2 and not re.search(r"[;；\n]", cell) else None


def condition_label(words: str) -> str:
    """Without the “if” before it."""
    words = " ".join(words.split()).strip(" ,，:：-–—•*()（）")
    words = re.sub(
        r"(?i)^(?:(?:else |or )?(?:if|when) |on (?=success|fail|error|time)|如果|若)(?=.)|(?<=.)的话$",
        "",
        words,
    )
    words = _PLAIN_ANSWERS.get(words.lower().removesuffix("回答").removesuffix("回复"), words)
    return OTHERWISE if _OTHERWISE.fullmatch(words) else words[:1].upper() + words[1:]


def _way(words: str, is_known: Callable[[str], bool]) -> Way | None:
    words = words.strip(" .•*\n")
    if is_known(words):
        return Way("", words)
    for connector in islice(_CONNECTOR.finditer(words), 4):
        before, after = words[: connector.start()], words[connector.end() :].strip()
        if is_known(after):
            return _with_its_action(before, connector[0], after)
        if not before and (way := _condition_last(after, is_known)):
            return way
    if (found := re.fullmatch(rf"({_ANSWER})[\s,，]*(.+)", words, re.IGNORECASE)) and is_known(found[2]):
        return Way(condition_label(found[1]), found[2])
    if (found := re.fullmatch(r"(.+)( and |并|后)(.+)", words)) and THE_END.fullmatch(cell_key(found[3])):
        return _with_its_action(found[1] + found[2], "", found[3])
    return _condition_last(words, is_known)


def _with_its_action(before: str, connector: str, target: str) -> Way:
    """What stands before “and go to 3” or “then 3” is something to do, after any condition."""
    words = re.sub(r"(?i)\s+and\s*$|(?:并|然?后)再?$", "", before).strip(" ,，")
    is_then = connector.lower().startswith("then") and len(words.split()) > 2
    if words == before.strip(" ,，") and not is_then:
        return Way(condition_label(before), target)
    found = re.fullmatch(
        rf"(?is)({_ANSWER}|(?:if|when|如果|若).+?|[^,，]+(?=[:：]))(?:{_COMMA}|[，:：])(.+)", words
    )
    if found:
        return Way(condition_label(found[1]), target, found[2].strip())
    is_condition = re.match(rf"(?i)if |when |如果|若|(?:{_ANSWER})$", words)
    return Way(condition_label(words), target) if is_condition else Way("", target, words)


def _condition_last(words: str, is_known: Callable[[str], bool]) -> Way | None:
    """Such as “3 (yes)” and “3 if it is paid”."""
    found = re.fullmatch(
        r"(.+?)\s*(?:[(（](.+)[)）]|\s((?:if|when) .+|otherwise|yes|no))", words, re.IGNORECASE
    )
    return Way(condition_label(found[2] or found[3]), found[1]) if found and is_known(found[1]) else None


def _after_a_condition(pending: str, piece: str, is_known: Callable[[str], bool]) -> Way | None:
    """Such as “If it is paid, 3”."""
    is_condition = re.match(r"(?i)if |when |如果|若", pending) and not re.search(r"\d\W*$", pending)
    return Way(condition_label(pending), piece.strip(" .")) if is_condition and is_known(piece) else None


def _unknown_way(words: str, is_last: bool) -> Way | None:
    """Such as “No: call them back”, which names no step."""
    words = words.strip(" .•*\n")
    found = re.fullmatch(rf"(?is)(.*?){_ARROW}\s*(?:go to )?(.+)", words) or re.fullmatch(
        rf"(?is)({_ANSWER}|(?:if|when|如果|若)[^,，]+?(?=[,，]|{_GO})|(?=go to))[\s,，]*(?:go to )?(.+)",
        words,
    )
    if found:
        return Way(condition_label(found[1]), found[2].strip())
    return Way("", words) if words and (is_last or not re.match(r"(?i)if |如果", words)) else None
