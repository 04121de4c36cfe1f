"""The one model of a workspace. It reads a file when a question first calls for it."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator
from collections.abc import Mapping as Table
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, cast

from agentls.analysis.document import Document
from agentls.analysis.facts import facts_of
from agentls.analysis.verdict import Analysis, analyse, unchecked
from agentls.model.facts import FileFacts
from agentls.model.findings import Code
from agentls.project.definitions import Definitions
from agentls.project.hook_scripts import HookScripts, may_be_script
from agentls.project.sources import Sources
from agentls.schema.host import Host, Placement
from agentls.schema.spelling import Spellings
from agentls.workspace.containment import is_inside
from agentls.workspace.disk import Listing
from agentls.workspace.links import Links
from agentls.workspace.loader import Loader
from agentls.workspace.reading import TooLarge, Unreadable

if TYPE_CHECKING:
    from agentls.project.effective import Effective

_Asked = TypeVar("_Asked", bound=Hashable)
_Answer = TypeVar("_Answer")

# With no text to go by, a file in a bare `agents/` folder is taken for an agent.
SOME_AGENT = "---\ndescription:\n---\n"


class KnownFile(NamedTuple):
    document: Document | None  # without its text; None if no host reads the path
    facts: FileFacts


NO_FILE = KnownFile(None, FileFacts())


class Project:
    """It holds while no file comes or goes, and no manifest or configuration changes.

    `folders` are those of the workspace. The user's and the administrator's files play a part only if
    it is `personal`. `earlier` are files known to an older project and unchanged since.
    """

    def __init__(
        self,
        loader: Loader,
        folders: Iterable[str] = (),
        *,
        personal: bool = False,
        kept_analyses: int = 0,
        earlier: Table[str, KnownFile] | None = None,
    ) -> None:
        self.loader = loader
        self.disk = loader.disk
        self._folders = list(folders)
        self.sources = Sources(loader, self._folders, personal=personal)
        self.definitions = Definitions(self.sources, self.facts)
        self.hook_scripts = HookScripts(self)
        self.known: dict[str, KnownFile] = {}
        self.earlier = {} if earlier is None else earlier
        self._kept_analyses = kept_analyses
        self._analyses: dict[str, Analysis] = {}  # made ahead of their turn
        self._file_names: dict[str, tuple[Listing, Spellings]] = {}  # by folder
        self._links = Links(self.disk)
        self._paths: dict[str, list[str]] = {}
        self._answers: dict[object, Any] = {}
        self._edited: dict[str, FileFacts] = {}  # as they were when the answers were found
        self._keeps_answers = False

    def facts(self, path: str) -> FileFacts:
        return self.file(path).facts

    def file(self, path: str) -> KnownFile:
        if self.known.get(path) is NO_FILE and self.hook_scripts.hooks_running(path):
            del self.known[path]  # the hook is newer than that answer
        if path not in self.known:
            if earlier := self._still_valid(path):
                self.known[path] = earlier
            elif (analysis := self.analysis(path)) and len(self._analyses) < self._kept_analyses:
                self._analyses[path] = analysis
        return self.known[path]

    def paths_to(self, path: str) -> list[str]:
        """The path itself, then the others that symbolic links in its repository give to it."""
        if path not in self._paths:
            folder = os.path.dirname(path)
            around = (each for each in self._folders if is_inside(path, each))
            workspace = self.disk.repository(folder) or next(around, folder)
            self._paths[path] = self._links.paths_to(path, workspace)
        return self._paths[path]

    def all_facts(self) -> Iterator[FileFacts]:
        """Those of the files read so far."""
        return (known.facts for known in list(self.known.values()))

    def analysis(self, path: str, memory: list[object] | None = None) -> Analysis | None:
        """The file with its text and trees, which the project does not keep. None if no host reads it."""
        if early := self._analyses.pop(path, None):
            return early
        try:
            document = self.loader.load(path) or self.hook_scripts.load(path)
            analysis = document and analyse(document._replace(memory=memory))
        except Unreadable as error:
            analysis = self._unreadable(path, error)
        if path not in self.known:
            self._remember(path, analysis)
        return analysis

    def keeps_analysis(self, path: str) -> bool:
        return path in self._analyses

    def put(self, analysis: Analysis, also_at: Iterable[str] = ()) -> None:
        """Takes this version of a file in place of the one on the disk, also under links to it."""
        path = analysis.document.path
        self.forget(path)
        self._remember(path, analysis)
        for other in set(also_at) - {path}:
            self.forget(other)
            self.known[other] = self.known[path]

    def forget(self, path: str) -> None:
        """For a file whose text has changed."""
        if (known := self.known.pop(path, None)) and self._answers:
            self._edited.setdefault(path, known.facts)
        self._analyses.pop(path, None)
        self.hook_scripts.forget(path)
        self.definitions.forget(path)

    def facts_as(self, path: str, placement: Placement) -> FileFacts:
        """For a file that a host is known to read, whatever its path alone suggests."""
        known = self.file(path)
        if known.document and any(
            each._replace(guest=placement.guest) == placement for each in known.document.placements
        ):
            return known.facts
        return facts_of(self.analysis_as(path, placement))

    def analysis_as(self, path: str, placement: Placement) -> Analysis:
        extras = self.loader.configuration(os.path.dirname(path)).extras
        document = Document(path, "", [placement], extras=extras)
        try:
            text, bom = self.disk.read(path)
        except Unreadable as error:
            return _refused(document, error)
        return analyse(document._replace(text=text, bom=bom))

    def nearest_file(self, folder: str, name: str) -> str | None:
        """The name in the folder that a missing one may have been meant to be."""
        if not (listing := self.disk.entries(folder)):
            return None
        earlier = self._file_names.get(folder)
        if not earlier or (earlier[0] is not listing and earlier[0] != listing):
            self._file_names[folder] = listing, Spellings(sorted(listing))
        return self._file_names[folder][1].nearest(name)

    def remembered(self, question: Callable[["Project", _Asked], _Answer], asked: _Asked) -> _Answer:
        """For a question about many files, whose answer holds until an edit changes a name or a value."""
        while self._edited and not self._keeps_answers:
            path, before = self._edited.popitem()
            if gist(before) != gist(self.facts(path)):
                self._answers.clear()
        if (question, asked) not in self._answers:
            self._answers[question, asked] = question(self, asked)
        return cast(_Answer, self._answers[question, asked])

    @contextmanager
    def keeping_answers(self) -> Iterator[None]:
        """Meanwhile `remembered` may give outdated ones, as a keystroke cannot wait for new."""
        self._keeps_answers = True
        try:
            yield
        finally:
            self._keeps_answers = False

    def effective(
        self, host: Host, folder: str, kinds: tuple[str, ...] = ("",), *, with_outer_plugins: bool = True
    ) -> "Effective":
        """What a host started in the folder ends up with, from all its files or those of some kinds.

        Outer plugins are those that the folders above are, or list in a marketplace.
        """
        from agentls.project.effective import effective  # `check` has no use for it

        return effective(self, host, folder, kinds, with_outer_plugins=with_outer_plugins)

    def _remember(self, path: str, analysis: Analysis | None) -> None:
        if analysis:
            document = analysis.document._replace(text="", bom=False, memory=None)
            self.known[path] = KnownFile(document, facts_of(analysis))
        else:
            self.known[path] = NO_FILE

    def _still_valid(self, path: str) -> KnownFile | None:
        if not (earlier := self.earlier.get(path)) or may_be_script(path):
            return None
        try:
            document = self.loader.describe(path, lambda: self.disk.read(path).text)
        except Unreadable:
            return None
        return earlier if document == earlier.document else None

    def _unreadable(self, path: str, error: Unreadable) -> Analysis | None:
        document = self.loader.describe(path, lambda: SOME_AGENT)
        return _refused(document, error) if document and os.path.lexists(path) else None


def gist(facts: FileFacts) -> object:
    """What other files' findings may depend on."""
    files = [(file.values, file.dropped, file.characters) for file in facts.files]
    return files, [each.names for each in facts.definitions], facts.unknown_keys


def _refused(document: Document, error: Unreadable) -> Analysis:
    code: Code = "over-limit" if isinstance(error, TooLarge) else "unreadable-file"
    return unchecked(document, code, f"agentls cannot read this file: {error}")
