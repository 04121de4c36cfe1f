"""Writes the same data in the many ways that people do."""

import json
import re
from itertools import count

from hypothesis import strategies as st


class Raw(str):
    """YAML that is written as it stands."""


class Layout:
    def __init__(self, draw):
        self._pick = lambda *options: draw(st.sampled_from(options))
        self._notes = count()
        self._step = self._pick(2, 4)
        self.newline = self._pick("\n", "\r\n")

    def markdown(self, data):
        lines = ["---", *self._pairs(data, 0), "---", "", "# Ünï 😀 keep", "The  body of the prompt."]
        return self.newline.join(lines) + self._pick(self.newline, "")

    def json(self, data):
        style = self._pick({"indent": 2}, {"indent": "\t"}, {}, {"separators": (",", ":")})
        text = json.dumps(data, ensure_ascii=self._pick(False, True), **style) + self._pick("\n", "")
        return text.replace("\n", self.newline)

    def _pairs(self, data, depth):
        for key, value in data.items():
            yield from self._pick([], [], [f"{' ' * depth}{self._note()}"], [""])
            if not self._is_block(value):
                yield f"{' ' * depth}{key}: {self._inline(value)}{self._trailer(value)}"
                continue
            yield f"{' ' * depth}{key}:{self._trailer(None)}"
            if isinstance(value, dict):
                yield from self._pairs(value, depth + self._step)
            else:
                yield from self._items(value, depth + self._pick(self._step, 0))

    def _items(self, items, depth):
        for item in items:
            if isinstance(item, dict) and self._is_block(item):
                lines = list(self._pairs(item, depth + 2))
                first = next(n for n, line in enumerate(lines) if line.strip()[:1] not in ("", "#"))
                lines[first] = f"{' ' * depth}- {lines[first].lstrip()}"
                yield from lines
            else:
                yield f"{' ' * depth}- {self._inline(item)}{self._trailer(item)}"

    def _is_block(self, value):
        return isinstance(value, dict | list) and value and self._pick(True, True, False)

    def _inline(self, value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{key}: {self._inline(item)}" for key, item in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(self._inline, value)) + "]"
        if isinstance(value, Raw):
            return value
        styles = [json.dumps(value, ensure_ascii=False)]
        if isinstance(value, str):
            styles += [f"'{value}'"] * ("'" not in value)
            styles += [value] * bool(re.fullmatch(r"(?!true|yes)[A-Za-z][\w ./()|*&-]*", value))
        return self._pick(*styles)

    def _trailer(self, value):
        is_prose = isinstance(value, Raw) or (isinstance(value, str) and value.endswith("."))
        return "" if is_prose else self._pick("", "", f"  {self._note()}")

    def _note(self):
        return f"# note {next(self._notes)}"
