"""All that the rest of a project needs to know of one file. A fact that the host drops says why."""

from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from agentls.model.findings import Finding
from agentls.syntax.tree import Scalar, Span

if TYPE_CHECKING:
    from agentls.model.hook_scripts import HookScript, Launch

# Some hosts call a plugin an extension. A loose file lies where no host looks.
Scope = Literal["managed", "user", "project", "local", "plugin", "loose"]
NameKind = Literal["agent", "skill", "command", "mcp-server", "plugin", "option"]
# A `script` is a file that is run directly, and so must be executable. A `link` is one in Markdown, and
# an `import` is `@path` there. An `inherited` file is also looked for in the folders above.
# A `module` is found as JavaScript's imports are, so `a.js` may be `a.ts`.
# A `rival` is a file that must not exist. The reference stands at the value that rules it out.
PathKind = Literal["file", "script", "link", "import", "inherited", "glob", "module", "rival"]
Action = Literal["deny", "ask", "allow"]


class Origin(NamedTuple):
    """The project, home folder or plugin from which one host reads a file."""

    host: str
    scope: Scope
    root: str


class HostFile(NamedTuple):
    """A file as one host reads it."""

    path: str
    origin: Origin
    kind: str
    values: dict[str, Any]  # as the host ends up with them; only for kinds that bear on other files
    dropped: str = ""
    is_misplaced: bool = False  # the host never looks where it lies
    characters: int = 0  # of an instruction file or rule, those that the model gets
    when: str = ""  # when it gets them, if not at the start


class Names(NamedTuple):
    own: str  # the part that the author chose, which a rename replaces
    full: tuple[str, ...]  # what the host calls it; the first is its identity
    aliases: tuple[str, ...] = ()  # also accepted; a server's first is how tool names spell it


class Definition(NamedTuple):
    """An agent, skill, command, MCP server, plugin or plugin's option."""

    origin: Origin
    path: str
    kind: NameKind
    names: Names
    span: Span  # the name; where only the path gives one, the first line
    is_written: bool = True  # the name is in the text
    named_after: str = ""  # the file or folder that has the same name
    description: str = ""
    dropped: str = ""
    is_manual: bool = False  # only the user may invoke it
    is_private: bool = False  # known only in its own file
    only_in: str = ""  # the one project that it is for, where a user's file says so

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.names.full + self.names.aliases


class NameReference(NamedTuple):
    """A place that names something defined elsewhere."""

    origin: Origin
    path: str
    kind: NameKind
    name: str
    span: Span
    reaction: str = ""  # what the host does if there is no such thing
    in_tool_name: bool = False  # a server, as in `mcp__server__tool`
    lacks_tool: bool = False  # such a server with no `__` after it


class Miss(NamedTuple):
    """Why a host does not follow an import, even to a file that exists."""

    cause: str
    advice: str
    is_seen: bool = True  # the host takes the text for an import


class PathReference(NamedTuple):
    """A place that names a file or folder."""

    origin: Origin
    path: str
    kind: PathKind
    target: str  # absolute
    span: Span
    written: str
    reaction: str = ""  # what the host does if it is missing; empty where that is not certain
    missed: Miss | None = None


Reference = NameReference | PathReference


class Hook(NamedTuple):
    origin: Origin
    path: str
    file_kind: str
    event: str
    matcher: Scalar | None
    type: str
    action: Scalar | None  # its command, URL, prompt or tool
    condition: Scalar | None  # its `if`
    fields: dict[str, Any]
    span: Span
    agent: str = ""  # the one that it belongs to
    dropped: str = ""
    launches: tuple["Launch", ...] = ()  # of the scripts that its command runs


class PermissionRule(NamedTuple):
    origin: Origin
    path: str
    file_kind: str
    action: Action
    text: str  # `tool` or `tool(pattern)`
    span: Span
    agent: str = ""  # the one that it belongs to
    dropped: str = ""


class Suppression(NamedTuple):
    """One code of an `agentls: ignore` comment."""

    code: str
    span: Span  # of the code
    reach: Span
    removal: Span  # what to delete to be rid of it

    def covers(self, finding: Finding) -> bool:
        return finding.code == self.code and self.reach.start <= finding.span.start <= self.reach.end


class FileFacts(NamedTuple):
    """They depend only on the file's path and text, who reads it, and the user's extra names."""

    files: tuple[HostFile, ...] = ()
    definitions: tuple[Definition, ...] = ()
    name_references: tuple[NameReference, ...] = ()
    path_references: tuple[PathReference, ...] = ()
    hooks: tuple[Hook, ...] = ()
    rules: tuple[PermissionRule, ...] = ()
    findings: tuple[Finding, ...] = ()  # those that need no other file
    suppressions: tuple[Suppression, ...] = ()
    body: int = 0  # where a Markdown body starts
    has_wildcard: bool = False  # there is a `*` outside that body
    unknown_keys: tuple[tuple[str, str], ...] = ()  # of an agent, each with its value as written
    script: "HookScript | None" = None  # for a file that a hook runs

    @property
    def origins(self) -> list[Origin]:
        return [file.origin for file in self.files if not file.is_misplaced]
