"""The folder that conversions go to. All are staged and checked before the first file is written."""

import filecmp
import os
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

from agentls.analysis.facts import facts_of
from agentls.analysis.verdict import Analysis
from agentls.convert.conversion import Conversion, Copy, as_target, merged
from agentls.convert.merging import Merged, Unmergeable, entries
from agentls.convert.rulings import Rulings
from agentls.convert.source import SHARED_KINDS
from agentls.project.project import Project
from agentls.schema.host import Host
from agentls.schema.wording import code, codes
from agentls.workspace.containment import is_inside, relative_path
from agentls.workspace.disk import Content, Disk
from agentls.workspace.loader import Loader
from agentls.workspace.reading import Unreadable, read_text
from agentls.workspace.signs import HOST_FOLDERS
from agentls.workspace.writing import Unwritable, check_writable, write_atomically


class Destination:
    """Its methods may raise `Unwritable`. Paths are relative to the folder, with `/`."""

    def __init__(self, host: Host, folder: str, *, force: bool = False) -> None:
        self.host = host
        self.folder = folder
        self.force = force
        self.staged: dict[str, str | Copy] = {}  # only what differs from the disk
        self.replaces = False  # something that only `force` allows is staged
        self._claimed: dict[str, str | Copy] = {}
        self._modes: dict[str, int] = {}
        self._entries: set[tuple[str, ...]] = set()  # those staged in settings files, after the file's kind
        self._rulings: Rulings | None = None

    def path(self, relative: str) -> str:
        return os.path.join(self.folder, *relative.split("/"))

    def file_of(self, kind: str) -> str:
        """The file that additions of this kind go to."""
        form = self.host.portable().forms[kind]
        return (
            form.other_path if form.other_path and os.path.exists(self.path(form.other_path)) else form.path
        )

    def outputs(self, conversion: Conversion) -> list[str]:
        return [*conversion.files, *map(self.file_of, conversion.additions)]

    def text(self, relative: str) -> str:
        """As it will be once all that is staged has been written."""
        if isinstance(staged := self.staged.get(relative), str):
            return staged
        return read_text(self.path(relative)) if os.path.exists(self.path(relative)) else ""

    def rulings(self, conversion: Conversion | None = None) -> Rulings:
        """Those of the host if it were started here, given what is staged and perhaps one more conversion."""
        if conversion:
            return self._started_with(
                {self.file_of(kind): self._merged(conversion, kind).text for kind in conversion.additions}
            )
        self._rulings = self._rulings or self._started_with({})
        return self._rulings

    def replaced(self, conversion: Conversion) -> Analysis | None:
        """The agent whose file the conversion would replace."""
        relative = next(iter(conversion.files))
        with suppress(Unreadable):
            if self.force and (text := self.text(relative)):
                old = as_target(self.host, "agent", relative, Content.of(text).text)
                return old if old.verdicts else None
        return None

    def stage(self, conversion: Conversion, source: str, sources: Collection[str]) -> list[str]:
        """Returns the outputs that are not on the disk as they should be. `sources` are real paths."""
        files = dict(conversion.files)
        for relative in self.outputs(conversion):
            self._check_place(relative, sources)
        self._check_rivals(conversion)
        for relative, content in files.items():
            if not _are_same(self._claimed.get(relative, content), content):
                raise Unwritable(f"Another file has just been converted to {code(relative)}.")
        for kind in conversion.additions:
            relative, (text, replaced) = self.file_of(kind), self._merged(conversion, kind)
            names = codes((".".join(path) for path in replaced), "and")
            if any((kind, *path) in self._entries for path in replaced):
                raise Unwritable(f"Another file has just given {code(relative)} a different {names}.")
            if replaced and not self.force:
                raise Unwritable(f"{code(relative)} already has a different {names}. `--force` replaces it.")
            files[relative] = text
            self.replaces |= bool(replaced)
        changed = {
            relative: content for relative, content in files.items() if not self._holds(relative, content)
        }
        for relative in changed:
            self._check_change(relative, is_merged=relative not in conversion.files)

        self.staged |= changed
        self._claimed |= conversion.files
        self._modes |= {
            relative: mode for relative in changed if (mode := self._private_mode(relative, source))
        }
        for kind, values in conversion.additions.items():
            self._entries |= {(kind, *path) for path in entries(values)}
            self._rulings = None
        return list(changed)

    def write(self) -> None:
        """Settings come first, so that limits are in force before any agent. No host loads half a skill."""
        for relative in sorted(self.staged, key=lambda relative: relative.endswith("/SKILL.md")):
            content, path = self.staged[relative], self.path(relative)
            try:
                if isinstance(content, str):
                    write_atomically(path, content, inside=self.folder, mode=self._modes.get(relative))
                else:
                    with open(content.source, "rb") as file:
                        write_atomically(path, file, inside=self.folder, mode=content.mode)
            except (Unwritable, OSError) as error:
                raise Unwritable(f"{code(relative)} cannot be written: {error}.") from None

    def _started_with(self, more: dict[str, str]) -> Rulings:
        disk = Disk()
        for relative, content in {**self.staged, **more}.items():
            if isinstance(content, str) and not relative.endswith(".md"):
                disk.lay_over(self.path(relative), Content.of(content))
        project = Project(Loader([self.host.name], disk=disk), personal=True)
        return Rulings(project, project.effective(self.host, self.folder, SHARED_KINDS))

    def _merged(self, conversion: Conversion, kind: str) -> Merged:
        relative, form = self.file_of(kind), self.host.portable().forms[kind]
        try:
            return merged(form, self.text(relative), conversion.additions[kind])
        except (Unreadable, Unmergeable) as error:
            raise Unwritable(f"Nothing can be added to {code(relative)}: {error}.") from None

    def _check_place(self, relative: str, sources: Collection[str]) -> None:
        real, real_folder = os.path.realpath(self.path(relative)), os.path.realpath(self.folder)
        if not is_inside(real, real_folder):
            raise Unwritable(f"{code(relative)} leads outside the output folder.")
        if real in sources:
            raise Unwritable(f"{code(relative)} is a file that is being converted.")
        if os.path.exists(real) and not os.path.isfile(real):
            raise Unwritable(f"{code(relative)} exists and is not a file.")
        top = os.path.relpath(real, real_folder).partition(os.sep)[0]
        if top in HOST_FOLDERS and top != relative.partition("/")[0]:
            raise Unwritable(f"A link leads {code(relative)} into {code(top)}, which another host reads.")

    def _check_rivals(self, conversion: Conversion) -> None:
        """A second agent of one name could take the place of the first, whose limits would then be gone."""
        definitions = facts_of(conversion.result).definitions if conversion.result else ()
        for name in (each.names.own for each in definitions if each.kind == "agent"):
            own, paths = self.path(next(iter(conversion.files))), self._agents.get(name, [])
            if paths and own not in paths:
                rival = code(relative_path(paths[0], self.folder))
                raise Unwritable(
                    f"{rival} already has the name {code(name)}. Rename or remove one of the two."
                )

    @cached_property
    def _agents(self) -> dict[str, list[str]]:
        """The paths of those in the target's own folders here, by name."""
        project, paths = Project(Loader([self.host.name])), dict[str, list[str]]()
        for item in project.effective(self.host, self.folder, ("agent",)).definitions:
            agent = item.fact
            is_here = (agent.kind, agent.origin.scope, agent.origin.root) == ("agent", "project", self.folder)
            if is_here and not agent.dropped and project.loader.detector.owner(agent.path) is self.host:
                paths.setdefault(agent.names.own, []).append(agent.path)
        return paths

    def _check_change(self, relative: str, *, is_merged: bool) -> None:
        path = self.path(relative)
        if os.path.exists(path) and not is_merged:
            if os.path.realpath(path) != os.path.join(os.path.realpath(self.folder), *relative.split("/")):
                raise Unwritable(f"{code(relative)} exists behind a link, so other hosts may read it too.")
            if not self.force:
                raise Unwritable(f"{code(relative)} exists. `--force` replaces it.")
            self.replaces = True
        try:
            check_writable(path)
        except Unwritable as error:
            raise Unwritable(f"{code(relative)} cannot be written: {error}.") from None

    def _holds(self, relative: str, content: str | Copy) -> bool:
        path = self.path(relative)
        try:
            if isinstance(content, Copy):
                return filecmp.cmp(content.source, path, shallow=False)
            with open(path, "rb") as file:
                return file.read() == content.encode()
        except (FileNotFoundError, NotADirectoryError):
            return False
        except OSError as error:
            raise Unwritable(f"{code(relative)} cannot be read: {str(error.strerror).lower()}.") from None

    def _private_mode(self, relative: str, source: str) -> int | None:
        """A new file is as private as its source, which may hold secrets."""
        with suppress(OSError):
            mode = os.stat(source).st_mode & 0o666
            if not mode & 0o004 and not os.path.exists(self.path(relative)):
                return mode | 0o600
        return None


def _are_same(content: str | Copy, other: str | Copy) -> bool:
    if isinstance(content, Copy) and isinstance(other, Copy) and content != other:
        return filecmp.cmp(content.source, other.source, shallow=False)
    return content == other
