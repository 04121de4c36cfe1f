"""What each file defines and refers to, and which definition a name means from where."""

import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from agentls.hosts import HOSTS
from agentls.schema.findings import NameKind, Reference
from agentls.schema.host import Scope
from agentls.schema.naming import Names, Naming
from agentls.syntax.tree import Span
from agentls.workspace.containment import is_inside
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
    barred: bool = False  # see `Namespace.bars`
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


_NOTHING = Entry()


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
    """Holds what it is given.

    `folders` are those of the workspace. `home` is the user's folder, where its names are to count.
    """

    def __init__(self, loader: Loader, folders: Iterable[str] = (), home: str = "") -> None:
        self.loader = loader
        self.folders = list(folders)
        self.home = home
        self.entries: dict[str, Entry] = {}
        self._tables: dict[tuple[Realm, NameKind], dict[str, list[Definition]]] = {}  # by lower-case name

    def put(self, path: str, entry: Entry | None) -> None:
        """Replaces what is known of a file, or forgets it."""
        for definition in self.entries.pop(path, _NOTHING).definitions:
            table = self._tables[definition.realm, definition.kind]
            for name in {*map(str.lower, definition.spellings)}:
                table[name].remove(definition)
                if not table[name]:
                    del table[name]
        if entry is not None:
            self.entries[path] = entry
            for definition in entry.definitions:
                table = self._tables.setdefault((definition.realm, definition.kind), {})
                for name in {*map(str.lower, definition.spellings)}:
                    table.setdefault(name, []).append(definition)

    def covers(self, realm: Realm) -> bool:
        """Whether every name that this realm can see is known."""
        return True

    def stock(self, realm: Realm, kind: NameKind, name: str) -> None:
        """Called before a look-up, for an index that fills on demand. No `name` stands for all."""

    def packages(self, top: str) -> Iterable[Realm]:
        """Those in or under a folder."""
        realms = {realm for realm, _ in self._tables if realm.scope == "package"}
        return [realm for realm in realms if is_inside(realm.root, top)]

    def named(self, realm: Realm, kind: NameKind, name: str) -> list[Definition]:
        """The realm's own definitions that answer to a name."""
        self.stock(realm, kind, name)
        found = self._tables.get((realm, kind), {}).get(name.lower(), [])
        return [each for each in found if name in each.spellings or naming(realm.host)[kind].ignores_case]

    def resolve(self, use: Use) -> list[Definition]:
        """What a name means there: one definition, or several if the host has no rule to choose by."""
        kind, name = name_kind(use), use.reference.name
        for realms, inner in self._search(use.realm, kind, name) if kind else ():
            named = (each for realm in realms for each in self.named(realm, inner, name))
            if found := [each for each in named if _reaches(each, use.path)]:
                ranks = [(each.private, name in each.names.full) for each in found]
                return [each for each, rank in zip(found, ranks, strict=True) if rank == max(ranks)]
        return []

    def visible(self, realm: Realm, path: str, kind: NameKind, like: str = "") -> list[Definition]:
        """All that a file can name, strongest first. With `like`, all that such a name could mean."""
        found: dict[Definition, None] = {}
        for realms, inner in self._search(realm, kind, like):
            for source in realms:
                self.stock(source, inner, "")
                held = (each for named in self._tables.get((source, inner), {}).values() for each in named)
                found |= dict.fromkeys(each for each in held if _reaches(each, path))
        return list(found)

    def lineage(self, root: str) -> Iterator[str]:
        """A folder and those above it, as far as its repository goes and short of the home folder."""
        home = os.path.expanduser("~")
        while root != home:
            yield root
            if ".git" in self.loader.detector.folders.names(root) or root == (root := os.path.dirname(root)):
                return

    def neighbours(self, realm: Realm) -> list[Realm]:
        """The realms whose plain names a realm can use, nearest first."""
        projects = [Realm(realm.host, "project", root) for root in self.lineage(realm.root)]
        users = [Realm(realm.host, "user", self.home)] if self.home else []
        return list(dict.fromkeys([realm, *projects, *users]))

    def top(self, realm: Realm) -> str:
        """A realm's repository, or the next best thing. The packages in it can be named from there."""
        detector, host = self.loader.detector, HOSTS[realm.host]
        above = [
            root
            for root in self.lineage(realm.root)
            if ".git" in detector.folders.names(root)
            or (detector.in_use(host, root) and (realm.scope, realm.root) != ("package", root))
        ]
        return above[-1] if above else next((top for top in self.folders if is_inside(realm.root, top)), "")

    def _search(self, realm: Realm, kind: NameKind, name: str) -> Iterator[tuple[list[Realm], NameKind]]:
        """Where a name is looked for, in order. The realms of one step have equal rank."""
        space = naming(realm.host)[kind]
        # A package's author means its own names, whatever a user may have beside them.
        order = ("loose", "package", *space.precedence)
        near = sorted(self.neighbours(realm), key=lambda each: order.index(each.scope))
        kinds = space.shared or (kind,)
        yield from (([each], inner) for inner in kinds for each in near)
        if (not name or re.search(space.qualified, name)) and (top := self.top(realm)):
            others = sorted(each for each in self.packages(top) if each.host == realm.host and each != realm)
            yield from ((others, inner) for inner in kinds)


def _reaches(definition: Definition, path: str) -> bool:
    return not definition.private or definition.path == path
