"""The user's settings. What is wrong in them is skipped here and reported by `analysis.configuration`."""

import os
from typing import Any, NamedTuple, TypeVar

from agentls.hosts import HOSTS
from agentls.schema.context import Extras
from agentls.schema.findings import SEVERITIES, Severity
from agentls.workspace.disk import Unreadable, read_text
from agentls.workspace.patterns import Patterns

FORMAT_VERSION = 1
PYPROJECT = "pyproject.toml"
CONFIG_NAMES = ("agentls.toml", PYPROJECT)

_Value = TypeVar("_Value")


class Assignment(NamedTuple):
    """Says what the files at unusual paths are."""

    paths: Patterns
    kind: str
    hosts: list[str]


class Configuration:
    def __init__(self, path: str = "", table: dict[str, Any] | None = None) -> None:
        self.path = path  # empty where there is no file
        self.root = root = os.path.dirname(path)
        self.hosts = _hosts(table)
        self.exclude = Patterns(root, _strings(table, "exclude"))
        self.assignments = [
            Assignment(Patterns(root, _strings(entry, "paths")), _get(entry, "kind", str), _hosts(entry))
            for entry in _get(table, "files", list)
        ]
        extra = _get(table, "extra", dict)
        self.extras = Extras(*(frozenset(_strings(extra, names)) for names in Extras._fields))
        self._severities: dict[str, Severity | None] = {
            code: None if level == "off" else level
            for code, level in _get(table, "severity", dict).items()
            if level in (*SEVERITIES, "off")
        }
        ignores = _get(table, "per-file-ignores", dict)
        self._ignores = [(Patterns(root, [pattern]), _strings(ignores, pattern)) for pattern in ignores]

    def severities(self, path: str) -> dict[str, Severity | None]:
        """The codes that do not have their usual severity in this file. None turns one off."""
        ignored = [code for paths, codes in self._ignores if paths.verdict(path) for code in codes]
        return self._severities | dict.fromkeys(ignored)


def read_configuration(path: str) -> Configuration | None:
    """None for a `pyproject.toml` that says nothing to agentls."""
    shared = os.path.basename(path) == PYPROJECT
    try:
        text = read_text(path).removeprefix("\ufeff")
    except Unreadable:
        return None if shared else Configuration(path)
    table = settings_in(text, shared)
    return None if table is None else Configuration(path, table)


def settings_in(text: str, shared: bool) -> Any:
    """Our table in a TOML text; None if the file is `shared` with other tools and has none."""
    if shared and "agentls" not in text:
        return None
    import tomllib

    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError):
        return None if shared and "tool.agentls" not in text else {}
    return _get(data, "tool", dict).get("agentls") if shared else data


def _get(table: object, key: str, expected: type[_Value]) -> _Value:
    value = table.get(key) if isinstance(table, dict) else None
    return value if isinstance(value, expected) else expected()


def _strings(table: object, key: str) -> list[str]:
    return [item for item in _get(table, key, list) if isinstance(item, str)]


def _hosts(table: object) -> list[str]:
    return [name for name in dict.fromkeys(_strings(table, "hosts")) if name in HOSTS]
