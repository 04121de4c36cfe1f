"""Parses JSON. The standard library gives the verdict, and the tree survives any fault."""

import json
import re
from typing import NamedTuple, NoReturn

from agentls import limits
from agentls.syntax.json_tree import TooDeep, build_tree
from agentls.syntax.tree import Broken, Node, Problem, Span

_STRING = r'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = r"//[^\r\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
# All text up to the next comment or trailing comma, and then that.
_UP_TO_LENIENCY = rf'((?:[^"/,]++|{_STRING}|/(?![/*])|,(?!(?:\s++|{_COMMENT})*+[\]}}]))*+)({_COMMENT}|,|\Z)'
TEXT_AFTER_END = "this text follows the end of the JSON"
_CAUSES = {
    "Expecting ','": "a comma or a closing bracket is missing before this",
    "Expecting ':'": "a colon is missing before this",
    "Expecting property name": "a key in double quotes belongs here",
    "Expecting value": "a value belongs here",
    "Unterminated": "this quote is never closed",
    "Invalid control": "a string cannot hold a raw line break or tab",
    "Invalid \\": "a backslash in a string must be doubled",
    "Extra data": TEXT_AFTER_END,
}


class ParsedJson(NamedTuple):
    root: Node
    problem: Problem | None  # the first fault that is neither of the following
    comments: list[Span]
    trailing_commas: list[Span]


def parse_json(text: str, memory: list[object] | None = None) -> ParsedJson:
    text = text.replace("\ufeff", " ", 1) if text.startswith("\ufeff") else text
    comments: list[Span] = []
    commas: list[Span] = []

    def blank(found: re.Match[str]) -> str:
        if found[2]:
            (commas if found[2] == "," else comments).append(Span(*found.span(2)))
        return found[1] + " " * len(found[2])

    try:
        if problem := _verdict(text):
            text = re.sub(_UP_TO_LENIENCY, blank, text)
            problem = _verdict(text) if comments or commas else problem
        return ParsedJson(build_tree(text, memory), problem, comments, commas)
    except (RecursionError, TooDeep):
        cause = f"nesting goes past {limits.NESTING} levels"
        problem = Problem(Span(0, 1), cause, Span(0, len(text)), over_limit=True)
        return ParsedJson(Broken(0, len(text)), problem, [], [])


def _verdict(text: str) -> Problem | None:
    def refuse(word: str) -> NoReturn:
        raise json.JSONDecodeError("Expecting value", text, text.find(word))

    try:
        json.loads(text, parse_constant=refuse, parse_int=float)
    except json.JSONDecodeError as error:
        cause = next((cause for sign, cause in _CAUSES.items() if sign in error.msg), "this is not JSON")
        last = max(len(text.rstrip()) - 1, 0)
        if error.pos > last:
            cause = "the text ends before the JSON does"
        elif text.startswith("#", error.pos):
            cause = "`#` does not start a comment in JSON"
        start = min(error.pos, last)
        token = re.compile(rf"{_STRING}|\w+|(?s:.?)").match(text, start)
        return Problem(Span(start, token.end() if token else start), cause, Span(0, len(text)))
    return None
