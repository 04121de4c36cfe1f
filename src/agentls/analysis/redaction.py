"""Finds the text that may be the value of a secret, so that reports can show the rest.

The tree says where a secret ends. Where the tree cannot be trusted, none ends before the data does.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from agentls.analysis.verdict import Analysis
from agentls.schema.containers import MapOf, Record
from agentls.schema.secrets import SECRET_KEYS
from agentls.schema.shapes import Shape
from agentls.syntax.credentials import credentials_near, starred
from agentls.syntax.fences import find_fences
from agentls.syntax.lines import line_end, line_start
from agentls.syntax.tree import Broken, Key, Located, Mapping, Node, Pair, Scalar, Span, descendants

# A slip such as `Env` or `header` holds the same values as the key that was meant.
_STEMS = sorted(key.lower().removesuffix("s") for key in SECRET_KEYS)
_KEY = f"(?i:(?:{'|'.join(_STEMS).replace('_', '_*')})s?)"
_MENTION = rf"""(?m)(?<![\w.]){_KEY}(?:["']|[^\w\s:]?[ \t]*[:={{\[])|^[ \t?-]*+{_KEY}\b"""
_DEBRIS = r"[^\w*./]*"  # such as a stray quote; `**/.env*` is a permission rule's pattern
_TOML_LINE_START = r"""[ \t]*(?:\[+[\w.-]+\]*[ \t]*$|[\w.-]+[ \t]*=(?=[ \t]*[^\s=]))"""
_IN_PROGRAM = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[][(){}\n,;]"""
_ANCHOR = r"(?<![^\s\[{,])&[\w-]+"
_NAME = r"""(?m)(?:^|[{,])[ \t-]*+((["']?)[\w-]++\2)(?=[ \t]*:[\s"{\[])"""
_REVEALING = r"""[^\s"'{}\[\],:]"""
_UNSOUND = {"invalid-syntax", "repaired-syntax", "frontmatter-cut", "frontmatter-not-seen", "over-limit"}


def redacted(analysis: Analysis, shown: Iterable[Located] | None = None) -> str:
    """The text with `*` for each character that may be part of a secret. Lines and columns stay.

    With `shown`, credentials in commands and URLs are looked for only around those places.
    """
    text = analysis.document.text
    credentials = credentials_near(text, [Span(0, len(text))] if shown is None else shown)
    return starred(without_secret_values(analysis), credentials)


def without_secret_values(analysis: Analysis) -> str:
    """Hides only what stands under keys such as `env`, and a host's own state."""
    text = analysis.document.text
    data = text[: _end_of_data(analysis)]
    lines = _lines_with_stems(data)
    state = [pair for each in analysis.verdicts for pair in _state(each.root, each.placement.kind.shape)]
    if not lines and not state and "\\" not in data and '"password"' not in data:  # an escape can spell a key
        return text
    mentions = {found.end() for line in lines for found in re.compile(_MENTION).finditer(data, *line)}
    is_toml = analysis.document.path.lower().endswith(".toml")
    if not is_toml and _is_program(analysis):
        return "".join(_starred(text, _arguments(text, mentions)))
    nodes = descendants(analysis.verdicts[0].root) if analysis.verdicts else []
    pairs = [pair for node in nodes if isinstance(node, Mapping) for pair in node.pairs]
    names = set(filter(re.compile(rf"{_DEBRIS}{_KEY}{_DEBRIS}").fullmatch, {pair.key.text for pair in pairs}))
    secret = [pair for pair in pairs if pair.key.text in names]
    secret += [*_passwords(nodes), *state]
    is_sound = _is_sound(analysis, nodes)
    if is_toml and not is_sound:
        mentions |= {found.end() for found in re.finditer(_KEY, data)}  # as in a heading or a dotted key
    if not secret and not mentions:
        return text
    if is_sound:
        hidden = [*_values(data, secret), *_stray(data, mentions, secret, nodes)]
    else:
        anchors = (found.end() for found in re.finditer(_ANCHOR, data))
        hidden = [Span(min([*mentions, *anchors, *(key.end for key, _ in secret)]), len(data))]

    shown = _starred(data, hidden)
    for start, end in _toml_names(analysis, pairs, nodes) if is_toml else _names(data, pairs, hidden):
        shown[start:end] = data[start:end]
    return "".join(shown) + text[len(data) :]


def _starred(data: str, hidden: Iterable[Span]) -> list[str]:
    """Its characters. Quotes, brackets and the like stay."""
    shown, done = list(data), 0
    for start, end in sorted(hidden):
        start, done = max(start, done), max(end, done)
        shown[start:done] = re.sub(_REVEALING, "*", data[start:done])
    return shown


def _names(data: str, pairs: list[Pair], hidden: list[Span]) -> Iterator[Span]:
    """The keys of YAML or JSON that are plain names, and so hold no secret."""
    keys = {(key.start, key.end) for key, _ in pairs}
    first = line_start(data, min(hidden, default=(0,))[0])
    last = line_end(data, max((span.end for span in hidden), default=0))
    names = re.compile(_NAME).finditer(data, first, last + 1)
    return (Span(*name.span(1)) for name in names if name.span(1) in keys)


def _toml_names(analysis: Analysis, pairs: list[Pair], nodes: list[Node]) -> Iterator[Span]:
    """The same for TOML, each with its `.` or `=`. The tree lacks the one that starts a broken line."""
    text, plain = analysis.document.text, re.compile(r"""(["']?)[\w-]++\1(?:[ \t]*[.=])?""")
    starts = [key.start for key, _ in pairs]
    starts += [each.start for key, _ in pairs if isinstance(key, Key) for each in key.repeats]
    yield from (Span(*name.span()) for start in starts if (name := plain.match(text, start)))
    for found in analysis.verdicts[0].findings if analysis.verdicts else ():
        if found.code == "invalid-syntax":
            start, end = line_start(text, found.span.start), line_end(text, found.span.start)
            is_in_string = any(isinstance(node, Scalar) and node.start < start < node.end for node in nodes)
            if not is_in_string and (name := re.compile(_TOML_LINE_START).match(text, start, end)):
                yield Span(*name.span())


def _passwords(nodes: list[Node]) -> list[Pair]:
    """The ready answers to questions for a password, as VS Code's `inputs` may hold."""
    questions = (node for node in nodes if isinstance(node, Mapping) and node.pair("password"))
    return [pair for node in questions if (pair := node.pair("default"))]


def _state(node: Node, shape: Shape) -> Iterator[Pair]:
    """What a host keeps for itself among the user's keys, such as an account and earlier prompts."""
    if isinstance(node, Mapping) and isinstance(shape, MapOf):
        for pair in node.pairs:
            yield from _state(pair.value, shape.value)
    elif isinstance(node, Mapping) and isinstance(shape, Record) and shape.unknown.is_state:
        for pair in node.pairs:
            field = shape.fields.get(pair.key.text)
            yield from _state(pair.value, field.shape) if field else [pair]


def _is_program(analysis: Analysis) -> bool:
    return not analysis.document.placements or analysis.document.path.endswith((".js", ".ts"))


def _arguments(program: str, mentions: set[int]) -> Iterator[Span]:
    """What each mention is set to: up to the end of the argument or statement, outside brackets."""
    done = 0
    for mention in sorted(mentions):
        if mention >= done:
            depth, done = int(program[mention - 1] in "{["), len(program)
            for token in re.compile(_IN_PROGRAM).finditer(program, mention):
                depth += (token[0] in "{[(") - (token[0] in ")]}")
                if depth <= 0 and token[0] in "\n,;":
                    done = token.start()
                    break
            yield Span(mention, done)


def _lines_with_stems(data: str) -> list[Span]:
    """The only ones that can mention a secret key."""
    lowered, lines = data.encode("ascii", "replace").lower().decode(), set()
    for stem in _STEMS:
        end = 0
        while (at := lowered.find(stem, end)) >= 0:
            end = line_end(data, at)
            lines.add(Span(line_start(data, at), end))
    return sorted(lines)


def _end_of_data(analysis: Analysis) -> int:
    text = analysis.document.text
    if not any(placement.kind.body for placement in analysis.document.placements):
        return len(text)
    fenced = find_fences(text)
    if not fenced:
        return line_end(text, 0)
    return fenced.block.end if fenced.closing else len(text)


def _is_sound(analysis: Analysis, nodes: list[Node]) -> bool:
    codes = {found.code for verdict in analysis.verdicts for found in verdict.findings}
    return not codes & _UNSOUND and not any(isinstance(node, Broken) for node in nodes)


def _values(data: str, secret: list[Pair]) -> Iterator[Span]:
    """Each with the comments that trail it, and with whatever its aliases stand for."""
    for key, value in secret:
        comments = re.compile(r"(?:\s*#[^\r\n]*)*").match(data, max(key.end, value.end))
        is_empty = isinstance(value, Scalar) and value.value is None  # its lines may be wrongly indented
        yield Span(key.end, comments.end() if comments and not is_empty else len(data))
        yield from (Span(node.start, node.end) for node in descendants(value))


def _stray(data: str, mentions: set[int], secret: list[Pair], nodes: list[Node]) -> Iterator[Span]:
    """What follows a key that has ended up in a string, or in a comment."""
    keys = {key.end for key, _ in secret}
    scalars = sorted((node.start, node.end) for node in nodes if isinstance(node, Scalar))
    done = 0
    for mention in sorted(mentions):
        if mention < done:
            continue
        index = bisect_right(scalars, (mention - 1,))
        end = scalars[index - 1][1] if index else 0
        if end not in keys or data[end:mention].strip() not in ("", ":", "="):
            done = line_end(data, end) if end >= mention else len(data)
            yield Span(mention, done)
