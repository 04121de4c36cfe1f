"""`opencode.json` and `opencode.jsonc`."""

from typing import Any

from agentls.hosts.opencode.files import agent, command, next_version, tuning
from agentls.hosts.opencode.files.frontmatter import REFUSES_TO_START
from agentls.hosts.opencode.files.instruction_file import FurtherInstructions
from agentls.hosts.opencode.files.mcp import SERVERS
from agentls.hosts.opencode.files.programs import FORMATTERS, LANGUAGE_SERVERS
from agentls.hosts.opencode.files.providers import PROVIDERS
from agentls.hosts.opencode.files.values import (
    COUNT,
    FLAG,
    MODEL,
    TEXT,
    TEXTS,
    choice,
    quote_substitutions,
    refer_to_files,
)
from agentls.hosts.opencode.permissions.fields import PERMISSION, SWITCHES
from agentls.hosts.opencode.permissions.order import check_rules, merged_permission
from agentls.schema.containers import Field, ListOf, MapOf, Mistake, Record
from agentls.schema.context import Context
from agentls.schema.costs import IGNORES_FIELD
from agentls.schema.formats import Json
from agentls.schema.host import Kind
from agentls.schema.language import Name, NearbyPath
from agentls.schema.shapes import ANYTHING, OneOf, Text
from agentls.schema.wording import code
from agentls.syntax.tree import Mapping, Node, Scalar, Sequence

_PLUGIN_PAIR = "a list of a name and a map of options"


def _check_permissions(node: Mapping, values: object, context: Context) -> None:
    check_rules(node, values, context)
    next_version.refuse_permissions(node, values, context)


def _check(node: Mapping, values: object, context: Context) -> None:
    _check_permissions(node, values, context)
    refer_to_files(context)
    _check_default_agent(node, context)


def _check_default_agent(node: Mapping, context: Context) -> None:
    chosen, agents = node.get("default_agent"), node.get("agent")
    if isinstance(chosen, Scalar):
        agent = agents.get(chosen.text) if isinstance(agents, Mapping) else None
        mode = agent.text("mode") if isinstance(agent, Mapping) else None
        if mode == "subagent" or (not mode and chosen.text in ("general", "explore")):
            cause = f"{code(chosen.text)} is a subagent"
            context.report(
                "invalid-value", chosen, cause, "fails to start a session", "Name a primary agent instead."
            )


class _PluginPath(NearbyPath):
    """Anything that does not start with a dot is a package."""

    kind = "module"

    def check(self, node: Scalar, context: Context) -> None:
        if node.text.startswith(("./", "../")):
            super().check(node, context)


_PLUGIN_PATH = _PluginPath("does not load this plugin")


def _check_plugin(node: Node, items: list[object], context: Context) -> None:
    if [type(item) for item in items] != [str, dict]:
        context.reject("type-mismatch", context.head(node), f"this must be {_PLUGIN_PAIR}")
    elif isinstance(node, Sequence) and isinstance(name := node.items[0], Scalar):
        _PLUGIN_PATH.check(name, context)


def _by_origin(sources: list[str], context: Context) -> dict[str, list[str]]:
    urls = [source for source in sources if source.lower().startswith(("http://", "https://"))]
    return {"paths": [source for source in sources if source not in urls], "urls": urls}


def _translated(values: dict[str, Any], context: Context) -> dict[str, Any]:
    """Folds older and newer spellings into today's, which win."""
    for newer, key in ("snapshots", "snapshot"), ("media", "attachment"):
        if newer in values:
            values.setdefault(key, values.pop(newer))
    for newer, key in ("agents", "agent"), ("commands", "command"):
        if newer in values:
            values[key] = values.pop(newer) | values.get(key, {})
    for name, mode in values.get("mode", {}).items():
        agents = values.setdefault("agent", {})
        agents[name] = agents.get(name, {}) | mode | {"mode": "primary"}
    if "tools" in values:
        values["permission"] = merged_permission(values)
    if "model" in values:
        values["model"] = values["model"].partition("#")[0]
    if values.get("autoshare") is True:
        values.setdefault("share", "auto")
    return values


_AGENTS = MapOf(
    agent.agent_record(agent.FIELDS, check=_check_permissions, convert=agent.with_options),
    key=Text(language=Name("agent", defines=True)),
    templates={"agent": {"${1:name}": {"description": "${2:When to use this agent}", "mode": "subagent"}}},
)
_COMMANDS = MapOf(
    Record(
        command.FIELDS,
        noun="command key",
        mistakes=command.MISTAKES | {"prompt": Mistake(instead="template")},
    ),
    key=Text(language=Name("command", defines=True)),
    templates={"command": {"${1:name}": {"template": "${2:The prompt}"}}},
)
_SKILLS = OneOf(
    Record(
        {
            "paths": Field(TEXTS, "Folders to search for `SKILL.md`.", example=["tools/skills"]),
            "urls": Field(
                TEXTS, "URLs that list skills in an `index.json`.", example=["https://example.com/skills/"]
            ),
        }
    ),
    ListOf(TEXT, convert=_by_origin),
)
_SHARING = {
    "manual": "Publishes a session only when the user runs `/share`.",
    "auto": "Publishes every new session.",
    "disabled": "Never publishes a session.",
}
_LOG_LEVELS = {
    level: f"Logs {level.lower()} messages and more serious ones."
    for level in ("DEBUG", "INFO", "WARN", "ERROR")
}
_NEXT = "The name that opencode's next major version uses for"

_FIELDS = {
    "$schema": Field(
        TEXT,
        "The JSON Schema that an editor uses to check this file. opencode adds this key itself.",
        example="https://opencode.ai/config.json",
    ),
    "model": Field(
        next_version.or_spelt_out(MODEL),
        "The model to use, written as `provider/model`.",
        example="anthropic/claude-sonnet-4-5",
    ),
    "small_model": Field(
        MODEL,
        "The model for small jobs, such as writing a session's title.",
        example="anthropic/claude-haiku-4-5",
    ),
    "provider": Field(
        PROVIDERS,
        "Model providers to add or adjust, each under its id.",
        example={"ollama": {"npm": "@ai-sdk/openai-compatible", "name": "Ollama"}},
    ),
    "enabled_providers": Field(TEXTS, "The only providers to load.", example=["anthropic"], restricts=True),
    "disabled_providers": Field(
        TEXTS, "The providers that opencode must not load.", example=["openai"], restricts=True
    ),
    "permission": PERMISSION,
    "tools": SWITCHES._replace(legacy=""),
    "agent": Field(
        _AGENTS,
        "Agents to add, or built-in agents to adjust, each under its name.",
        example={"plan": {"temperature": 0.1}},
    ),
    "default_agent": Field(
        Text(language=Name("agent", "fails to start a session")),
        "The agent that a session starts with. It cannot be hidden or a subagent.",
        default="`build`",
        example="plan",
    ),
    "subagent_depth": Field(
        COUNT, "How many levels deep subagents may start further subagents.", default="1", example=2
    ),
    "command": Field(
        _COMMANDS, "Slash commands, each under its name.", example={"test": {"template": "Run the tests"}}
    ),
    "skills": Field(_SKILLS, "Extra places to load skills from.", example={"paths": ["tools/skills"]}),
    "mcp": Field(
        SERVERS,
        "MCP servers, each under its name. Their tools are called `<server>_<tool>`.",
        example={"docs": {"type": "remote", "url": "https://example.com/mcp"}},
    ),
    "instructions": Field(
        ListOf(
            Text(language=FurtherInstructions("never loads these instructions")), noun="a list of strings"
        ),
        "Files, glob patterns and URLs of instructions to load in addition to `AGENTS.md`. Paths are "
        "relative to the project, not to this file.",
        example=["docs/rules/*.md"],
    ),
    "plugin": Field(
        ListOf(OneOf(Text(language=_PLUGIN_PATH), ListOf(ANYTHING, noun=_PLUGIN_PAIR, check=_check_plugin))),
        "Plugins to load, as npm packages or paths. Only plugins can have hooks.",
        example=["./plugins/guard.ts"],
    ),
    "formatter": Field(
        FORMATTERS,
        "Formats files after they are edited. Write `true` for the built-in formatters, or a map of "
        "formatters by name.",
        default="off",
    ),
    "lsp": Field(
        LANGUAGE_SERVERS,
        "Starts language servers. Write `true` for the built-in ones, or a map of servers by name.",
        default="off",
    ),
    "references": Field(
        tuning.REFERENCES,
        "Repositories and folders that the agent may consult, each under its name.",
        example={"design": {"path": "../design"}},
    ),
    "shell": Field(TEXT, "The shell that the terminal and the `bash` tool use.", example="zsh"),
    "share": Field(choice(_SHARING), "When sessions are published.", example="disabled", restricts=True),
    "autoupdate": Field(
        OneOf(FLAG, choice({"notify": "The same as `true`."})),
        "Tells the user about new releases.",
        example=False,
    ),
    "snapshot": Field(
        FLAG, "Records changes to files, so that undo restores them.", default="`true`", example=False
    ),
    "username": Field(
        TEXT, "The user's name in conversations.", default="the user's name on the system", example="alex"
    ),
    "logLevel": Field(choice(_LOG_LEVELS), "How much to log.", example="DEBUG"),
    "server": Field(
        tuning.SERVER, "Where `opencode serve` and `opencode web` listen.", example={"port": 4096}
    ),
    "watcher": Field(
        tuning.WATCHER, "How opencode watches the project for changed files.", example={"ignore": ["dist/**"]}
    ),
    "attachment": Field(tuning.ATTACHMENT, "Limits on attached files."),
    "tool_output": Field(
        tuning.TOOL_OUTPUT, "When a tool's output is cut short.", example={"max_lines": 500}
    ),
    "compaction": Field(tuning.COMPACTION, "How a long session is summarised.", example={"auto": False}),
    "enterprise": Field(
        tuning.ENTERPRISE, "A company's own opencode server.", example={"url": "https://opencode.example.com"}
    ),
    "experimental": Field(tuning.EXPERIMENTAL, "Settings that may change in any release."),
    "mode": Field(_AGENTS, "Primary agents, each under its name.", legacy="agent"),
    "autoshare": Field(FLAG, "Publishes every new session.", legacy="share"),
    "reference": Field(
        tuning.REFERENCES,
        "Repositories and folders that the agent may consult. This is the older name of `references`.",
        legacy="references",
        example={"design": {"path": "../design"}},
    ),
    "layout": Field(
        choice(dict.fromkeys(("auto", "stretch"), "Has no effect.")),
        "opencode accepts this key, but it has no effect.",
    ),
    "agents": Field(
        next_version.AGENTS,
        f"{_NEXT} `agent`. Its agents take fewer keys.",
        cost=IGNORES_FIELD,
        example={"reviewer": {"description": "Reviews a diff", "mode": "subagent"}},
    ),
    "commands": Field(
        next_version.COMMANDS,
        f"{_NEXT} `command`.",
        cost=IGNORES_FIELD,
        example={"test": {"template": "Run the tests"}},
    ),
    "snapshots": Field(FLAG, f"{_NEXT} `snapshot`.", cost=IGNORES_FIELD),
    "media": Field(tuning.ATTACHMENT, f"{_NEXT} `attachment`.", cost=IGNORES_FIELD),
}
_MISTAKES = {
    "mcpServers": Mistake(advice="Put MCP servers under `mcp`, and give each a `type`.", severity="error"),
    "hooks": Mistake(advice="Only a plugin can have hooks.", severity="error"),
    "plugins": Mistake(instead="plugin", severity="error"),
    "providers": Mistake(instead="provider", severity="error"),
    **dict.fromkeys(
        ("theme", "keybinds", "tui"),
        Mistake(
            "this setting now belongs in `tui.json`",
            reaction="moves it there when its terminal interface starts, unless that file exists",
            severity="information",
        ),
    ),
}

SETTINGS = Kind(
    "settings",
    "opencode's settings for models, permissions, agents, commands and MCP servers. `{env:NAME}` is "
    "replaced by an environment variable, and `{file:path}` by the contents of a file.",
    Json(comments=True, trailing_commas=True, may_be_empty=True, mask=quote_substitutions),
    Record(
        _FIELDS,
        noun="setting",
        mistakes=_MISTAKES,
        check=_check,
        convert=_translated,
        templates={"permissions": {"permission": {"edit": "${1:ask}", "bash": "${2:ask}"}}},
    ),
    REFUSES_TO_START,
)
