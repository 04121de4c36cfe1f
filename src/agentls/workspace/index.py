"""What each file defines and refers to, and which definition a name means from where."""

import os
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from agentls.hosts import HOSTS
from agentls.schema.findings import NameKind, Reference
from agentls.schema.host import Scope
from agentls.schema.naming import Names, Naming
from agentls.syntax.tree import Span
from agentls.workspace.loader import Loader


class Realm(NamedTuple):
    """The files that one host reads from one project, package or home folder."""

    host: str
    scope: Scope
    root: str


class Definition(NamedTuple):
    realm: Realm
    path: str
    kind: NameKind
    names: Names
    span: Span  # the name; where only the path gives one, the first line
    written: bool = True  # the name is in the text
    carrier: str = ""  # the file or folder that has the same name
    description: str = ""
    loaded: bool = True
    private: bool = False  # known only in its own file

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.names.full + self.names.aliases


class Use(NamedTuple):
    realm: Realm
    path: str
    reference: Reference
    link: bool = False  # a Markdown link, which may yet turn out to be in a code block


class Entry(NamedTuple):
    """All that is kept of a file."""

    realms: tuple[Realm, ...] = ()
    definitions: tuple[Definition, ...] = ()
    uses: tuple[Use, ...] = ()


@cache
def naming(host: str) -> Naming:
    try:
        declared: Naming = HOSTS[host].load("naming:NAMING")
    except ModuleNotFoundError:  # a host need not have names
        return {}
    return declared


def name_kind(use: Use) -> NameKind | None:
    """None for a path, and for a kind of name that the host's naming does not cover."""
    return next((kind for kind in naming(use.realm.host) if kind == use.reference.kind), None)


class Index:
    """Holds what it is given. `home` is the user's folder, where its names are to count."""

    def __init__(self, loader: Loader, home: str = "") -> None:
        self.loader = loader
        self.home = home
        self.entries: dict[str, Entry] = {}
        # Definitions by lower-case name. The realm with no root holds all packages' qualified names.
        self._tables: dict[tuple[Realm, NameKind], dict[str, list[Definition]]] = {}

    def put(self, path: str, entry: Entry | None) -> None:
        """Replaces what is known of a file, or forgets it."""
        for definition in self.entries.pop(path, Entry()).definitions:
            for table, name in self._slots(definition):
                table[name].remove(definition)
                if not table[name]:
                    del table[name]
        if entry is not None:
            self.entries[path] = entry
            for definition in entry.definitions:
                for table, name in self._slots(definition):
                    table.setdefault(name, []).append(definition)

    def covers(self, realm: Realm) -> bool:
        """Whether every name that this realm can see is known."""
        return True

    def stock(self, realm: Realm, kind: NameKind, name: str) -> None:
        """Called before a look-up, for an index that fills on demand. No `name` stands for all."""

    def named(self, realm: Realm, kind: NameKind, name: str) -> list[Definition]:
        """The realm's own definitions that answer to a name."""
        self.stock(realm, kind, name)
        found = self._tables.get((realm, kind), {}).get(name.lower(), [])
        return [each for each in found if name in each.spellings or naming(realm.host)[kind].ignores_case]

    def resolve(self, use: Use) -> list[Definition]:
        """What a name means there: one definition, or several if the host has no rule to choose by."""
        kind = name_kind(use)
        return self.find(use.realm, use.path, kind, use.reference.name) if kind else []

    def find(self, realm: Realm, path: str, kind: NameKind, name: str) -> list[Definition]:
        for source, inner in self._search(realm, kind, name):
            if found := [each for each in self.named(source, inner, name) if _reaches(each, path)]:
                return [each for each in found if name == each.names.full[0]] or found
        return []

    def visible(self, realm: Realm, path: str, kind: NameKind, like: str = "") -> list[Definition]:
        """All that a file can name, strongest first. With `like`, other packages count if it is qualified."""
        found: dict[Definition, None] = {}
        for source, inner in self._search(realm, kind, like):
            self.stock(source, inner, "")
            for definitions in self._tables.get((source, inner), {}).values():
                found.update((each, None) for each in definitions if _reaches(each, path))
        return list(found)

    def lineage(self, root: str) -> Iterator[str]:
        """A folder and those above it, as far as its repository goes and short of the home folder."""
        while root != os.path.expanduser("~"):
            yield root
            if ".git" in self.loader.detector.folders.names(root) or root == (root := os.path.dirname(root)):
                return

    def neighbours(self, realm: Realm) -> list[Realm]:
        """The realms whose plain names a realm can use, nearest first."""
        projects = [Realm(realm.host, "project", root) for root in self.lineage(realm.root)]
        users = [Realm(realm.host, "user", self.home)] if self.home else []
        return list(dict.fromkeys([realm, *projects, *users]))

    def _search(self, realm: Realm, kind: NameKind, name: str) -> list[tuple[Realm, NameKind]]:
        """Where a name is looked for, in order."""
        if not (space := naming(realm.host).get(kind)):
            return []
        realms = self.neighbours(realm)
        # A package's author means its own names, whatever a user may have beside them.
        order = ("loose", "package", *space.precedence)
        realms.sort(key=lambda each: order.index(each.scope))
        if not name or re.search(space.qualified, name):
            realms.append(Realm(realm.host, "package", ""))
        return [(each, inner) for inner in space.shared or (kind,) for each in realms]

    def _slots(self, definition: Definition) -> Iterator[tuple[dict[str, list[Definition]], str]]:
        realm, kind = definition.realm, definition.kind
        for name in {name.lower() for name in definition.spellings}:
            yield self._tables.setdefault((realm, kind), {}), name
            if realm.scope == "package" and re.search(naming(realm.host)[kind].qualified, name):
                yield self._tables.setdefault((Realm(realm.host, "package", ""), kind), {}), name


def _reaches(definition: Definition, path: str) -> bool:
    return not definition.private or definition.path == path
