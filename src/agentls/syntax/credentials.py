"""Finds what may be a credential in any text, such as a command, a URL or a rule."""

import re
from collections.abc import Iterable
from functools import cache

from agentls.syntax.lines import line_end, line_start
from agentls.syntax.tree import Located, Span

_WORD = r"(?:key|token|secret|passw(?:or)?d|pwd|passphrase|credentials?|auth|authorization|cookie)"
_NAME = rf"(?i:[\w.-]{{0,40}}?{_WORD})"
# One word, or a quoted text. A variable or a wildcard in its place is no secret.
_VALUE = r"""(?![-$*{<])(?:\\?"(?![$*{<])([^"\\\r\n]+)|'(?![$*{<])([^'\r\n]+)|([^\s"'`\\,;&|()<>]+))"""
# A switch, the start of a block, or the action of a permission rule such as `"*.key": "deny"`
_NO_SECRET = r"""(?:true|false|null)\b|[\[|>]|["']?(?:allow|ask|deny)(?![^\s"',}])"""
_NEXT_ARGUMENT = r"""(?:=|[ \t]+|["']?\s*,\s*|["']?\r?\n\s*- +)"""
_OTHER_ARGUMENTS = r"(?: (?!-[pa])[^\s;&|]{1,200}){0,10}"
_PATTERNS = (
    rf"(?<![\w-])--?(?:{_NAME}|pass){_NEXT_ARGUMENT}{_VALUE}",
    rf"(?<![\w-])(?:-u|--user){_NEXT_ARGUMENT}[\\\"']*[^\s:\"']+:{_VALUE}",
    rf"\b(?:mysql|mariadb)\w*{_OTHER_ARGUMENTS} -p{_VALUE}",
    rf"\b(?:sshpass|(?:docker|podman|helm registry|az) login|mongo\w*){_OTHER_ARGUMENTS} -p ?{_VALUE}",
    rf"\bredis-cli{_OTHER_ARGUMENTS} -a {_VALUE}",
    rf"[?&#](?:{_NAME}|(?i:[\w-]{{0,20}}?(?:sig|signature|code)))={_VALUE}",
    r"://[^\s/:@\"']*:(?![$*{])([^\s/\"']+)@",
    r"://(?![$*{])([^\s/:@\"']{16,})@",
    rf"\b(?:[Bb]earer|Basic|(?i:authorization: *token)) +(?![a-z]{{1,12}}\b(?![-_.=+/])){_VALUE}",
    rf"(?<![\w.$-])(?:[A-Z_][A-Z0-9_]{{0,80}}|{_NAME})=(?!\d{{1,3}}\b|(?:true|false)\b){_VALUE}",
    rf"""(?<![\w.-]){_NAME}\\?["']?: *(?!Bearer |Basic |token |{_NO_SECRET}){_VALUE}""",
    rf"(?<![\w.$-]){_NAME}(?:: *\w+)?[ \t]*=[ \t]*(?:\"\"|'')?(?=[\"']){_VALUE}",
    # The default of a variable, in a shell, in Python and in JavaScript
    rf"""(?:\$\{{{_NAME}:?[-=]|(?:get|getenv)\(["']{_NAME}["'], *(?=["']))(?!\}}){_VALUE}""",
    rf"""\benv\.{_NAME} *(?:\|\||\?\?) *(?=["']){_VALUE}""",
    rf"(?:hooks\.slack\.com/\w+/|/api/webhooks/|zapier\.com/api/mcp/s/|api\.telegram\.org/bot){_VALUE}",
    r"\b((?:sk-|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AKIA|AIza|eyJ)[\w.-]{16,})",
)
# Most texts have none of these, and are spared the patterns.
_SIGNS = (
    *(
        "key",
        "token",
        "secret",
        "pass",
        "pwd",
        "credential",
        "auth",
        "cookie",
        "bearer",
        "basic ",
    ),
    *(
        "=",
        "@",
        "-u",
        " -p",
        "redis-cli",
        "zapier",
        "sk-",
        "ghp_",
        "gho_",
        "ghu_",
        "ghs_",
        "ghr_",
        "github_pat",
        "glpat",
        "xox",
        "akia",
        "aiza",
        "eyj",
        "hooks.slack",
        "/api/webhooks/",
        "api.telegram",
    ),
)


def credentials_in(text: str) -> list[Span]:
    lowered = text.lower()
    if not any(sign in lowered for sign in _SIGNS):
        return []
    found = (match for pattern in _compiled() for match in pattern.finditer(text))
    return sorted({Span(*match.span(match.lastindex or 0)) for match in found})


def credentials_near(text: str, places: Iterable[Located]) -> list[Span]:
    """Those on the lines of the places, and on the line above, where a value's flag may stand."""
    found, done = [], 0
    for place in sorted(places, key=lambda place: place.start):
        if place.end < done:
            continue
        start = line_start(text, max(line_start(text, max(place.start, done)) - 1, 0))
        done = line_end(text, place.end) + 1
        found += [Span(start + left, start + right) for left, right in credentials_in(text[start:done])]
    return found


class KnownSecrets:
    """Finds any of many secrets in a text, in a time that does not grow with their number."""

    def __init__(self, secrets: Iterable[str]) -> None:
        self._secrets = set(secrets)
        self._lengths: dict[str, set[int]] = {}  # by first character
        for secret in self._secrets:
            self._lengths.setdefault(secret[0], set()).add(len(secret))

    def spans_in(self, text: str) -> list[Span]:
        return [
            Span(start, start + length)
            for start, character in enumerate(text)
            for length in self._lengths.get(character, ())
            if start + length <= len(text) and text[start : start + length] in self._secrets
        ]


def without_credentials(text: str) -> str:
    return starred(text, credentials_in(text))


def starred(text: str, spans: list[Span]) -> str:
    """With a `*` for each character in the spans, so that lines and columns stay."""
    if not spans:
        return text
    characters = list(text)
    for start, end in spans:
        characters[start:end] = "*" * (end - start)
    return "".join(characters)


@cache
def _compiled() -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in _PATTERNS]
