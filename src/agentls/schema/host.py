"""A host: where its files live and what kinds there are. Cheap to load; a kind's schema loads on use."""

from collections.abc import Callable, Collection, Iterable
from collections.abc import Mapping as Table
from typing import TYPE_CHECKING, Any, NamedTuple

from agentls.model.facts import Origin, Scope
from agentls.model.findings import SEVERITIES, HostLabel, Severity
from agentls.schema.costs import Cost
from agentls.schema.formats import Body, Format, Frontmatter, Markdown
from agentls.schema.relocation import Relocation
from agentls.schema.scopes import Scopes
from agentls.schema.shapes import Shape
from agentls.schema.wording import rename_for_case

if TYPE_CHECKING:
    from agentls.portable.terms import Portable
    from agentls.schema.dispatch import Dispatch
    from agentls.schema.naming import Naming
    from agentls.schema.startup import Startup


class Kind(NamedTuple):
    name: str  # as users see it: "agent"
    doc: str
    format: Format
    shape: Shape
    failure: Cost  # what a fault costs when nothing smaller contains it
    prompt: str = ""  # the key that stands in for a body
    severity_cap: Severity = "error"  # a warning, if only a program that cannot be asked reads it

    @property
    def has_prompt(self) -> bool:
        return bool(self.prompt or self.body)

    @property
    def body(self) -> Body | None:
        """None for a file that is data from end to end."""
        return self.format.body if isinstance(self.format, Frontmatter | Markdown) else None


class Place(NamedTuple):
    pattern: str  # a glob with `*`, `**` and `{a,b}`, from the root of a project or plugin
    kind: str  # a key of `Host.kinds`
    guest: bool = False  # another host's folder, which counts only where this host is in use
    unread: str = ""  # the host never looks here: says where it does
    # The one scope in which it holds. A loose place is a file name that nothing else claims.
    scope: Scope | None = None
    # Files that it reads in place of this one, if they exist. `{}` is this one's name without its suffix.
    unless: tuple[str, ...] = ()
    # For a guest that reads it only in some of its forms, while the signs cannot tell which is in use.
    cap_unless_named: Severity = "error"
    name: str = ""  # what the file defines is called this, unless it says otherwise


def lowercase_skills(folder: str, *, guest: bool) -> Place:
    """For a host that skips `skill.md`, although the specification's validator takes it."""
    return Place(f"{folder}/*/skill.md", "skill", guest, rename_for_case("SKILL.md"))


class Listing(NamedTuple):
    """A settings file that names further places."""

    path: str
    folder: str  # with its slash; places outside it are not followed
    suffix: str
    places: Callable[[dict[str, Any]], Iterable[Place]]  # given its data


class Marketplace(NamedTuple):
    """A file that makes plugins of folders that have no manifest."""

    path: str
    # Given its data, the relative folders, each with what stands for its manifest.
    members: Callable[[dict[str, Any]], Table[str, dict[str, Any]]]


class PluginLayout(NamedTuple):
    manifest: str  # the file that marks a plugin's root
    places: Callable[[dict[str, Any]], Iterable[Place]]  # given the manifest's data
    marketplace: Marketplace | None = None
    more_manifests: tuple[str, ...] = ()  # where else it may lie; the first that exists counts
    # Other hosts' manifests, whose plugins it installs too. It judges those only when the user names it.
    imports: tuple[str, ...] = ()
    imported_places: Callable[[dict[str, Any]], Iterable[Place]] | None = None  # if not the same
    # For a file name that other programs use too. Given its path, its data and the names in the root.
    is_manifest: Callable[[str, dict[str, Any], Collection[str]], bool] = lambda path, data, names: True

    @property
    def own_manifests(self) -> tuple[str, ...]:
        return self.manifest, *self.more_manifests


class Host(NamedTuple):
    name: str
    title: str
    release: str  # the one that the facts were checked against
    # A key such as "agent" also serves `--host` and, unless there is a "loose-agent", loose files.
    kinds: Table[str, Callable[[], Kind]]
    naming: Callable[[], "Naming"]
    portable: Callable[[], "Portable"]
    scopes: Callable[[], Scopes]
    places: tuple[Place, ...]  # the first match counts
    dispatch: Callable[[], "Dispatch"] | None = None  # if it has hooks or permission rules
    plugins: PluginLayout | None = None
    listing: Listing | None = None
    startup: Callable[[], "Startup"] | None = None  # if it has its own order of instructions, or a budget
    relocations: tuple[Relocation, ...] = ()
    managed_folder: str = ""  # where an administrator's files lie on this system
    markers: tuple[str, ...] = ()  # paths that show that a project uses this host
    cli_markers: tuple[str, ...] = ()  # those that show its CLI, if only that reads some places
    editor_tools: tuple[
        str, ...
    ] = ()  # names that only its editor sends to hooks, if the facts are the CLI's
    unchecked: tuple[str, ...] = ()  # globs of the files that it reads and agentls does not
    distinctive_keys: frozenset[str] = frozenset()  # and tool names; they mark a loose file as this host's
    severity_cap: Severity = "error"  # a warning, if the facts cannot be held against the program
    older_releases: str = ""  # the path of the data on what they lack, if that has been measured
    is_specification: bool = False  # not a program, so a file that breaks it may still work

    @property
    def label(self) -> HostLabel:
        return HostLabel(self.name, self.title, self.release)

    @property
    def top_names(self) -> set[str]:
        """The first step of each marker, such as `.gemini` or `GEMINI.md`."""
        return {marker.partition("/")[0] for marker in self.markers}

    @property
    def public_kinds(self) -> list[str]:
        """Less those that only detection chooses: for loose files, and for files in a format not read."""
        return [key for key in self.kinds if not key.startswith(("loose-", "stray-"))]

    def kind(self, key: str) -> Kind:
        return self.kinds[key]()


class Placement(NamedTuple):
    """What a path is to one host."""

    host: Host
    kind: Kind
    scope: Scope
    root: str  # the folder of the project, home or plugin
    unread: str = ""
    guest: bool = False
    pattern: str = ""  # the glob of the place that matched
    severity_cap: Severity = "error"
    plugin: str = ""  # the name of the plugin that it is part of
    name: str = ""  # see `Place.name`

    @property
    def origin(self) -> Origin:
        return Origin(self.host.name, self.scope, self.root)

    @property
    def is_instructions(self) -> bool:
        return self.kind.name == "instructions"

    @property
    def is_incidental(self) -> bool:
        """Whether the file was written for another host, and it is unclear that this one is ever given it."""
        return self.guest and self.severity_cap == "warning"

    def capped(self, severity: Severity) -> Severity:
        caps = self.severity_cap, self.kind.severity_cap, self.host.severity_cap
        return max(severity, *caps, key=SEVERITIES.index)

    @property
    def is_in_project(self) -> bool:
        return self.scope in ("project", "local")
