"""A project that is kept in step with the editor and the disk, and read ahead of the questions."""

from collections.abc import Callable, Iterator

from agentls.analysis.verdict import Analysis
from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, Origin
from agentls.model.findings import Finding
from agentls.project.project import NO_FILE, SOME_AGENT, KnownFile, Project
from agentls.workspace.disk import Content
from agentls.workspace.loader import Loader
from agentls.workspace.places import may_be_host_file
from agentls.workspace.walk import Found, Walker
from agentls.workspace.watching import WatchedDisk


class LiveProject:
    """`failed` hears of a fault of ours in one file, which must not cost the others their place."""

    def __init__(self, failed: Callable[[Exception], None]) -> None:
        self.disk = WatchedDisk()
        self.hosts: list[str] = []
        self.folders: list[str] = []
        self.files: list[Found] = []  # those in the folders that a host might read
        self.missed: dict[str, Finding] = {}  # broken links, and folders that cannot be entered
        self.opened_as: dict[str, str] = {}  # for each path of an open file, the one that the editor has
        self.revision = 0  # rises whenever the answers may have changed
        self.files_read = 0
        self.current = self._new_project({})
        self.failed = failed
        self._read_ahead: set[Origin] = set()  # those in `current` that can see no unread file
        self._is_outdated = True

    def configure(self, hosts: list[str], folders: list[str]) -> None:
        self.hosts, self.folders, self.files, self.missed = hosts, folders, [], {}
        self.disk.events.trees = folders
        self.current, self._read_ahead, self._is_outdated = self._new_project({}), set(), True

    def knows_names(self, facts: FileFacts) -> bool:
        """Whether the file's names can be resolved without reading other files."""
        return self._read_ahead.issuperset(facts.origins)

    def edit(self, path: str, content: Content, memory: list[object]) -> Analysis | None:
        """Takes an open file's text in place of what is on the disk, also under links to it."""
        self.opened_as[path] = path
        for each in self.current.paths_to(path):
            if each == path or self.opened_as.get(each) != each:
                self.opened_as[each] = path
                self.disk.lay_over(each, content)
                self.current.forget(each)
        return self.current.analysis(path, memory)

    def close(self, path: str) -> None:
        for each in {path, *(each for each, opened in self.opened_as.items() if opened == path)}:
            self.opened_as.pop(each, None)
            self.disk.lift(each)
            self.current.forget(each)

    def update(self, *, in_a_hurry: bool = False) -> Iterator[None]:
        """Takes in the edits on the disk, in steps of about one file, between which the editor is served."""
        changes = yield from self.disk.changes(in_a_hurry=in_a_hurry)
        for path in changes.edited:
            self.current.forget(path)
        self._is_outdated |= changes.of_layout or any(map(self._is_read_by_a_host, changes.added_or_removed))
        known = len(self._read_ahead)
        if not self._is_outdated:
            paths = [*filter(may_be_host_file, changes.edited), *self.disk.overlays]
            yield from self._read(self.current, paths, self._read_ahead)
        if changes or len(self._read_ahead) > known:
            self.revision += 1

    def relist_names(self) -> Iterator[None]:
        """Lets the open files see new definitions at once, where a renewal would take long."""
        if self._is_outdated:
            self.current.definitions.forget_all()
            yield from self._read(self.current, list(self.disk.overlays), set())

    def renew(self) -> Iterator[None]:
        """Builds a new project if files have come or gone. The old one answers until it is complete."""
        if not self._is_outdated:
            return
        self._is_outdated = False
        project, origins = self._new_project(self.current.known), set[Origin]()
        files: list[Found] = []
        missed: dict[str, Finding] = {}
        for folder in self.folders:
            project.loader.configuration(folder)
            for batch in Walker(project.loader, missed.__setitem__).batches(folder):
                files += batch
                yield
        opened = list(self.disk.overlays)
        yield from self._read(project, [*opened, *(found.path for found in files)], origins)
        if self._is_outdated:  # the hosts or folders have changed meanwhile
            return
        for path in self.disk.overlays:
            project.forget(path)  # it may have been edited meanwhile
        project.earlier = {}
        project.loader.detector.shrink()
        self.current, self._read_ahead, self.files = project, origins, files
        self.missed = missed
        self.revision += 1

    def _is_read_by_a_host(self, path: str) -> bool:
        return bool(self.current.loader.describe(path, lambda: SOME_AGENT))

    def _read(self, project: Project, paths: list[str], done: set[Origin]) -> Iterator[None]:
        """Reads the files, and all that they can name: Git may ignore those, or they may lie outside."""
        origins: set[Origin] = set()
        for path in paths:
            yield from self._read_file(project, path)
            origins.update(project.facts(path).origins)
        listed: set[Origin] = set()
        for origin in sorted(origins - done):
            seen = project.sources.neighbours(origin, ("",))
            if top := project.sources.top(origin):
                yield from project.sources.find_plugins(top)
                seen = seen + [each for each in project.sources.plugins_under(top) if each not in listed]
            for each in seen:
                if each not in listed:
                    listed.add(each)
                    yield from self._read_origin(project, each)
            done.add(origin)

    def _read_origin(self, project: Project, origin: Origin) -> Iterator[None]:
        for path in project.sources.files(origin):
            yield from self._read_file(project, path)
        for kind in HOSTS[origin.host].naming():
            project.definitions.of(origin, kind)
            yield

    def _read_file(self, project: Project, path: str) -> Iterator[None]:
        if path not in project.known:
            try:
                project.facts(path)
            except Exception as error:
                project.known[path] = NO_FILE
                self.failed(error)
            self.files_read += 1
            yield

    def _new_project(self, earlier: dict[str, KnownFile]) -> Project:
        return Project(Loader(self.hosts, disk=self.disk), self.folders, personal=True, earlier=earlier)
