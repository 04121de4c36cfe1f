"""The tables of a project's names. Each is read when a question first needs it."""

from collections.abc import Callable, Iterator

from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, NameKind, Origin
from agentls.project.name_table import NameTable
from agentls.project.sources import Sources

_NO_NAMES = NameTable((), "agent", ())  # most origins lack most kinds


class Definitions:
    def __init__(self, sources: Sources, facts: Callable[[str], FileFacts]) -> None:
        self._sources = sources
        self._facts = facts
        self._own: dict[tuple[Origin, NameKind], NameTable] = {}
        self._in_reach: dict[tuple[Origin, NameKind], list[NameTable]] = {}
        self._in_plugins: dict[tuple[str, str, NameKind], NameTable] = {}
        self._tables_with: dict[str, list[NameTable]] = {}  # by path

    def of(self, origin: Origin, kind: NameKind) -> NameTable:
        """What one project, home folder or plugin defines."""
        return self._completed(self._table(origin, kind))

    def in_reach(self, origin: Origin, kind: NameKind) -> Iterator[NameTable]:
        """What a file there can name plainly, the strongest first. Each is read only when its turn comes."""
        if (origin, kind) not in self._in_reach:
            naming = HOSTS[origin.host].naming()
            # A plugin's author means its own names, whatever a user may have beside them.
            order = ("loose", "plugin", "local", *naming[kind].precedence)
            tables = []
            for inner in naming[kind].shared or (kind,):
                near = self._sources.neighbours(origin, naming[inner].files)
                tables += [
                    self._table(each, inner) for each in sorted(near, key=lambda o: order.index(o.scope))
                ]
            self._in_reach[origin, kind] = [table for table in tables if table is not _NO_NAMES]
        return map(self._completed, self._in_reach[origin, kind])

    def in_plugins(self, top: str, host: str, kind: NameKind) -> NameTable:
        """What all of a host's plugins under a folder define."""
        if (top, host, kind) not in self._in_plugins:
            plugins = [each for each in self._sources.plugins_under(top) if each.host == host]
            self._in_plugins[top, host, kind] = self._new_table(plugins, kind)
        return self._completed(self._in_plugins[top, host, kind])

    def forget(self, path: str) -> None:
        """For a file whose text has changed."""
        for table in self._tables_with.get(path, ()):
            table.remove(path)

    def forget_all(self) -> None:
        """For when files have come or gone."""
        for tables in self._own, self._in_reach, self._in_plugins, self._tables_with:
            tables.clear()

    def _table(self, origin: Origin, kind: NameKind) -> NameTable:
        if (origin, kind) not in self._own:
            self._own[origin, kind] = self._new_table([origin], kind)
        return self._own[origin, kind]

    def _new_table(self, origins: list[Origin], kind: NameKind) -> NameTable:
        paths = {
            path: None
            for origin in origins
            for path in self._sources.files(origin, HOSTS[origin.host].naming()[kind].files)
        }
        table = NameTable(origins, kind, paths) if paths else _NO_NAMES
        for path in paths:
            self._tables_with.setdefault(path, []).append(table)
        return table

    def _completed(self, table: NameTable) -> NameTable:
        while table.unread:
            path = table.unread[-1]
            table.add(path, self._facts(path).definitions)
        return table
