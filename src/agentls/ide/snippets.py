"""Lays a template out at the cursor. Editors add the line's own indentation to each further line."""

import re

from agentls.syntax.writing import json_lines, yaml_lines

_STOP = r"\$\{\d+:([^}]*)\}|\$\{\d+\|([^,|]*)[^}]*\}|\$\d+"


def layout(value: object, is_json: bool, shift: int = 0) -> str:
    """`shift` is how far the cursor's word stands to the right of the line's indentation."""
    lines = json_lines(value) if is_json else [_unquote_stops(line) for line in yaml_lines(value)]
    return ("\n" + " " * (0 if is_json else shift)).join(lines)


def layout_pairs(pairs: object, is_json: bool, shift: int) -> str:
    """The pairs of a map, for a cursor that is already inside one."""
    if not is_json:
        return layout(pairs, is_json, shift)
    return "\n".join(line[2:] for line in json_lines(pairs)[1:-1])


def as_snippet(template: str) -> str:
    """Protects the dollar signs and backslashes that are not part of a tab stop."""
    return re.sub(rf"({_STOP})|[$\\]", lambda found: found[1] or "\\" + found[0], template)


def as_text(template: str) -> str:
    """For editors without snippets: each tab stop becomes its first suggestion."""
    return re.sub(_STOP, lambda stop: stop[1] or stop[2] or "", template)


def _unquote_stops(line: str) -> str:
    """A tab stop's syntax needs quotes in YAML, but the text that it leaves may not."""

    def unquoted(string: re.Match[str]) -> str:
        return (
            string[1]
            if "$" in string[1] and re.fullmatch(r"(?:(?:[A-Za-z]|\./)[\w ,./-]*)?", as_text(string[1]))
            else string[0]
        )

    return re.sub(r'"([^"\\]*)"', unquoted, line)
