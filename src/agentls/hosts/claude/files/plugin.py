"""A plugin's manifest."""

import os
import re
from typing import TYPE_CHECKING

from agentls.hosts.claude.files import parts
from agentls.hosts.claude.hooks.strays import check_strays
from agentls.schema.bounds import check_url
from agentls.schema.containers import Field, ListOf, MapOf, Mistake, Record, Unknown
from agentls.schema.context import Context
from agentls.schema.costs import IGNORES_FIELD, Cost
from agentls.schema.formats import Json
from agentls.schema.host import Kind
from agentls.schema.language import RelativePath
from agentls.schema.lazy import lazy_modules
from agentls.schema.shapes import ANYTHING, Deferred, Flag, OneOf, Shape, Text
from agentls.schema.wording import code, codes, respell
from agentls.syntax.tree import Mapping, Node, Scalar

if TYPE_CHECKING:
    from agentls.hosts.claude.files import plugin_monitors, plugin_options
else:
    plugin_monitors, plugin_options = lazy_modules(__package__, "plugin_monitors", "plugin_options")

REFUSES = Cost("does not load the plugin", "file")
IDENTIFIER = "[A-Za-z0-9][A-Za-z0-9._-]*"
NO_IDENTIFIER = (
    "this name must start with a letter or digit, and contain only letters, digits, `.`, `_` and `-`"
)
_NOT_IN_NAMES = r"[\s/\\:@\x00-\x1f\u200e\u200f\u202a-\u202e\u2066-\u2069]"


class PluginPath(RelativePath):
    def __init__(self, *suffixes: str, takes_dot: bool = False) -> None:
        super().__init__("loads nothing from it")
        self.takes_dot = takes_dot
        self.suffixes = suffixes

    def check(self, node: Scalar, context: Context) -> None:
        path = node.text
        if re.fullmatch(r"https?://.*\.(?:mcpb|dxt)", path) and ".mcpb" in self.suffixes:
            return
        if path == "." and not self.takes_dot:
            context.reject("invalid-value", node, "a path must start with `./`", fix=respell(node, "./"))
        elif path != "." and not path.startswith("./"):
            local = path.removeprefix("${CLAUDE_PLUGIN_ROOT}/")
            fix = respell(node, f"./{local}") if re.match(r"\.?[\w-]+(?:$|[./])", local) else None
            context.reject("invalid-value", node, "a path must start with `./`", fix=fix)
        elif self.suffixes and not path.endswith(self.suffixes):
            context.reject("invalid-value", node, f"this path must name a {codes(self.suffixes)} file")
        elif os.path.normpath(path).startswith(".."):
            context.report(
                "invalid-value", node, "this path leads outside the plugin's folder", self.reaction
            )
        elif "*" in path:
            context.report("missing-file", node, "a path cannot contain wildcards here", self.reaction)
        elif path == "./hooks/hooks.json" and context.placement.kind.name == "manifest":
            cause = (
                "this file is loaded without being listed, and earlier releases refuse a plugin that lists it"
            )
            context.report("legacy-name", node, cause, severity="information")
        elif context.placement.kind.name == "manifest":
            super().check(node, context)
        elif (folder := _folder_of_entry(context)) and not re.search("[$~{]", path):
            context.refer_to_path("file", folder, path, context.within(node, 0, len(path)), self.reaction)


def _folder_of_entry(context: Context) -> str | None:
    """The paths in a marketplace's entry count from its source, if that is local."""
    source = context.parents[1].text("source") or ""
    return os.path.join(context.placement.root, source) if source == "." or source[:2] == "./" else None


def check_name(node: Scalar, name: str, context: Context) -> None:
    if fault := re.search(_NOT_IN_NAMES, name):
        cause = f"this name cannot contain {'spaces' if fault[0].isspace() else code(fault[0])}"
        fix = respell(node, re.sub(f"{_NOT_IN_NAMES}+", "-", name).strip("-").lower())
        context.reject("invalid-value", node, cause, fix=fix)


def _check_identifier(node: Scalar, name: str, context: Context) -> None:
    if not re.fullmatch(IDENTIFIER, name):
        context.reject("invalid-value", node, NO_IDENTIFIER)


def _check_dependency(node: Scalar, text: str, context: Context) -> None:
    if not re.fullmatch(rf"{IDENTIFIER}(?:@{IDENTIFIER})?(?:@\^[^@]*)?", text):
        cause = "a dependency must have the form `name` or `name@marketplace`"
        context.reject("invalid-value", node, cause, 'For a version, write `{"name": …, "version": …}`.')


def _check_types(node: Scalar, path: str, context: Context) -> None:
    if not path.startswith("./") or not path.endswith(".d.ts") or ".." in path.split("/"):
        context.reject(
            "invalid-value", node, "`types` must start with `./` and name a `.d.ts` file in the plugin"
        )


def _map_or_ignored(record: Record) -> Shape:
    """A fault inside the map costs the plugin, but another value in its place is passed over."""

    def check(node: Node, value: object, context: Context) -> None:
        if value is not None:
            context.report("type-mismatch", context.head(node), "this must be a map", "ignores it")

    ignored = Shape(check=check)
    return OneOf(record, choose=lambda node: None if record.takes(node) else ignored)


def _paths(*suffixes: str, inline: Shape | None = None) -> Shape:
    """One path, or several. Some keys also take what the file would hold."""
    single = [Text(language=PluginPath(*suffixes)), *filter(None, [inline])]
    return OneOf(*single, ListOf(OneOf(*single), noun="a list of these"))


def _check_command(node: Mapping, command: dict[str, object], context: Context) -> None:
    if bool(node.pair("source")) == bool(node.pair("content")):
        context.reject("missing-key", context.head(node), "a command needs either `source` or `content`")


def _check_skills(node: Scalar, path: str, context: Context) -> None:
    if path.endswith("/SKILL.md"):
        fix = respell(node, path.removesuffix("SKILL.md"))
        context.report(
            "invalid-value", node, "a path in `skills` must name a folder", "loads nothing from it", fix=fix
        )


PERSON = Record(
    {
        "name": Field(
            Text(nonempty=True, trims=False),
            "The person's or team's name.",
            required=True,
            example="Platform team",
        ),
        "email": Field(Text(), "The email address of the person or team.", example="team@example.com"),
        "url": Field(Text(), "The web page of the person or team.", example="https://example.com"),
    },
    unknown=Unknown("information"),
)
_INLINE_COMMAND = Record(
    {
        "source": Field(
            Text(language=PluginPath()), "The path of the command's file.", example="./commands/ship.md"
        ),
        "content": Field(
            Text(nonempty=True, trims=False),
            "The command's prompt, in place of a file.",
            example="Summarise the diff.",
        ),
        "description": Field(Text(), "What the command does.", example="Cuts a release"),
        "argumentHint": Field(
            Text(), "A hint on what to type after the command's name.", example="[version]"
        ),
        "model": Field(Text(), "The model that runs the command.", example="haiku"),
        "allowedTools": Field(
            ListOf(Text()), "The tool calls that the command may make without asking.", example=["Read"]
        ),
    },
    unknown=Unknown(None, kept=ANYTHING),
    check=_check_command,
)
_DEPENDENCY = Record(
    {
        "name": Field(
            Text(check=_check_identifier),
            "The name of the plugin that this one depends on.",
            required=True,
            example="git-tools",
        ),
        "marketplace": Field(
            Text(check=_check_identifier),
            "The marketplace of that plugin, if it is not the same as this plugin's.",
            example="shared",
        ),
        "version": Field(ANYTHING, "The range of versions of that plugin that will work.", example="^1.0.0"),
    },
    unknown=Unknown(None, kept=ANYTHING),
)
_OPTIONS = Deferred(lambda: plugin_options.OPTIONS)
_MONITORS = Field(
    OneOf(Text(language=PluginPath(".json")), Deferred(lambda: plugin_monitors.MONITORS)),
    "Commands that run in the background, or the path of a file that lists them.",
    example=[{"name": "errors", "command": "tail -F app.log", "description": "Errors in the log"}],
)
_STYLES = Field(
    _paths(),
    "The files or folders of the plugin's output styles. They are read instead of `output-styles/`.",
    example="./styles",
)
_THEMES = Field(_paths(), "Files or folders of colour themes.", example="./themes")
_HIGHLIGHTED = Record(
    {
        "id": Field(
            Text(),
            "The language's name, as it is written after the backticks of a code block.",
            required=True,
            example="gleam",
        )
    },
    unknown=Unknown(None, kept=ANYTHING),
)
_EXPERIMENTAL = Record(
    {
        "monitors": _MONITORS,
        "themes": _THEMES,
        "outputStyles": _STYLES,
        "evals": Field(
            OneOf(Text(), ListOf(Text())), "The folder of the plugin's test cases.", example="./evals"
        ),
        "syntaxHighlighting": Field(
            Record(
                {
                    "hljsLanguages": Field(
                        ListOf(_HIGHLIGHTED), "The languages' grammars, in the format of highlight.js."
                    )
                }
            ),
            "Adds syntax highlighting for more languages.",
        ),
    },
    unknown=Unknown(None, kept=ANYTHING),
)
_SETTINGS = Record(
    {
        "agent": Field(ANYTHING, "The agent that runs the main conversation.", example="reviewer"),
        "subagentStatusLine": Field(
            ANYTHING,
            "A custom status line for each subagent.",
            example={"type": "command", "command": "date"},
        ),
    },
    noun="plugin setting",
)
_SKILL_PATH = Text(language=PluginPath(takes_dot=True), check=_check_skills)

# A fault in one of these costs a manifest only that field.
ABOUT = {
    "$schema": Field(
        Text(),
        "The JSON Schema that an editor uses to check this file. Claude Code does not use it.",
        example="./plugin.schema.json",
    ),
    "displayName": Field(Text(), "The name to show in lists.", example="Release tools"),
    "description": Field(Text(), "What the plugin is for.", example="Commands for cutting a release"),
    "author": Field(PERSON, "Who made the plugin.", example={"name": "Platform team"}),
    "homepage": Field(
        Text(check=check_url), "The URL of the plugin's documentation.", example="https://example.com"
    ),
    "repository": Field(
        Text(), "The URL of the plugin's source code.", example="https://github.com/owner/repo"
    ),
    "license": Field(Text(), "The plugin's licence, as an SPDX identifier.", example="MIT"),
    "keywords": Field(ListOf(Text()), "Search terms that help people find the plugin.", example=["release"]),
    "metadata": Field(
        MapOf(ANYTHING), "A place for data of your own.", example={"team": "docs"}, cost=IGNORES_FIELD
    ),
    "binaries": Field(ANYTHING, "Programs that come with the plugin.", example={}),
    "icon": Field(ANYTHING, "The plugin's icon.", example="./icon.png"),
}
CONTENTS = {
    "name": Field(
        Text(nonempty=True, check=check_name),
        "The plugin's identifier. It is put in front of the names of its agents and skills.",
        required=True,
        example="release-tools",
    ),
    "version": Field(Text(), "The plugin's version. Users get an update when it changes.", example="1.0.0"),
    "commands": Field(
        OneOf(_paths(), MapOf(_INLINE_COMMAND, noun="a map of commands")),
        "The files or folders of the plugin's commands. They are read instead of `commands/`.",
        example=["./prompts"],
    ),
    "agents": Field(
        _paths(".md"),
        "The files of the plugin's agents. They are read instead of `agents/`. List each file, since a "
        "folder is not accepted.",
        example=["./crew/reviewer.md"],
    ),
    "skills": Field(
        OneOf(_SKILL_PATH, ListOf(_SKILL_PATH, noun="a list of these")),
        "Skills, or folders of skills, to read in addition to `skills/`.",
        example=["./extra-skills"],
    ),
    "outputStyles": _STYLES,
    "hooks": Field(
        _paths(".json", inline=parts.HOOKS),
        "Files of hooks to read in addition to `hooks/hooks.json`, or the hooks themselves, listed by event.",
        example="./config/hooks.json",
        restricts=True,
    ),
    "mcpServers": Field(
        _paths(".json", ".mcpb", ".dxt", inline=parts.MANIFEST_SERVERS),
        "Files of MCP servers to read in addition to `.mcp.json`, or the servers themselves.",
        example="./config/mcp.json",
    ),
    "lspServers": Field(
        _paths(".json", inline=parts.LANGUAGE_SERVERS),
        "Files of language servers to read in addition to `.lsp.json`, or the servers themselves.",
        example="./config/lsp.json",
    ),
    "workflows": Field(_paths(), "Files or folders of workflow scripts.", example="./workflows"),
    "themes": _THEMES,
    "monitors": _MONITORS,
    "experimental": Field(
        _map_or_ignored(_EXPERIMENTAL), "Parts of the plugin whose format may change between releases."
    ),
    "userConfig": Field(
        _OPTIONS,
        "Options that the user is asked for. The plugin uses them as `${user_config.name}`.",
        example={"token": {"type": "string", "title": "API token", "description": "From your account page"}},
    ),
    "defaultEnabled": Field(
        Flag(), "Whether the plugin is enabled as soon as it is installed.", default="`true`"
    ),
    "dependencies": Field(
        ListOf(OneOf(Text(check=_check_dependency), _DEPENDENCY)),
        "Other plugins that must be enabled for this one to load.",
        example=["git-tools"],
    ),
    "channels": Field(
        ListOf(Deferred(lambda: plugin_options.CHANNEL)), "MCP servers that push messages into the session."
    ),
    "settings": Field(
        _SETTINGS, "Settings that apply while the plugin is enabled.", example={"agent": "reviewer"}
    ),
    "types": Field(
        Text(check=_check_types), "The plugin's file of type declarations.", example="./index.d.ts"
    ),
}
_OF_THE_MARKETPLACE = Mistake(
    advice="It belongs in the plugin's entry in `marketplace.json`.", severity="information"
)

MANIFEST = Kind(
    "manifest",
    "Names a plugin, and says where its parts are if they are not in the usual folders.",
    Json(),
    Record(
        CONTENTS | {key: field._replace(cost=IGNORES_FIELD) for key, field in ABOUT.items()},
        noun="manifest key",
        check=check_strays,
        unknown=Unknown("information"),
        mistakes=dict.fromkeys(("category", "tags", "source", "strict"), _OF_THE_MARKETPLACE),
        templates={"plugin": {"name": "${1:my-plugin}", "version": "0.1.0", "description": "$2"}},
    ),
    REFUSES,
)
