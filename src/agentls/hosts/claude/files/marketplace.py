"""A catalogue of plugins."""

import os
import re
from typing import Any

from agentls.hosts.claude.files.marketplace_names import check_entry_name, check_marketplace_name
from agentls.hosts.claude.files.plugin import ABOUT, CONTENTS, PERSON
from agentls.hosts.claude.layout import MANIFEST
from agentls.model.findings import Fix
from agentls.schema.bounds import check_url, is_url
from agentls.schema.containers import Field, ListOf, MapOf, Mistake, Record, Tagged, Unknown, Variant
from agentls.schema.context import Context
from agentls.schema.costs import IGNORES_FIELD, Cost
from agentls.schema.formats import Json
from agentls.schema.host import Kind
from agentls.schema.language import RelativePath
from agentls.schema.meanings import Check
from agentls.schema.shapes import ANYTHING, Choice, Flag, Number, OneOf, Refused, Text
from agentls.schema.wording import code, respell
from agentls.syntax.tree import Mapping, Node, Scalar, Sequence, plain

_NOT_INSTALLED = "cannot install this plugin"
_PARTS = ("commands", "agents", "skills", "hooks", "outputStyles", "themes")
_KEPT = Unknown(None, kept=ANYTHING)
_OWN_KEYS = Unknown("information")


class Source(RelativePath):
    def check(self, node: Scalar, context: Context) -> None:
        metadata = context.parents[0].get("metadata")
        base = metadata.text("pluginRoot") if isinstance(metadata, Mapping) else None
        if ".." in node.text.split("/"):
            cause, advice = (
                "a source cannot contain `..`",
                "The path is relative to the folder that holds `.claude-plugin`.",
            )
            context.reject("invalid-value", node, cause, advice)
        elif node.text.rstrip("/").endswith("/.claude-plugin"):
            cause, reaction = (
                "the source points to `.claude-plugin` and not to the plugin's own folder",
                "installs the plugin without its commands, agents and other parts",
            )
            fix = respell(node, node.text.rstrip("/").removesuffix(".claude-plugin"))
            context.report(
                "invalid-value",
                node,
                cause,
                reaction,
                "Give the folder that holds `.claude-plugin`.",
                fix=fix,
            )
        elif node.text == "." or node.text.startswith("./"):
            super().check(node, context)
        elif re.search(r"^/|:", node.text):
            advice = 'For a repository, write `{"source": "url", "url": "…"}`.'
            context.reject("invalid-value", node, "a source that is a string must start with `./`", advice)
        elif base is None or "/" in node.text:
            cause = (
                "a source must start with `./`, unless it is only a folder's name and `metadata.pluginRoot` "
                "is set"
            )
            context.reject("invalid-value", node, cause, fix=respell(node, f"./{node.text}"))
        else:
            folder, at = os.path.join(context.placement.root, base), context.within(node, 0, len(node.text))
            context.refer_to_path("file", folder, node.text, at, self.reaction)


def _check_sha(node: Scalar, sha: str, context: Context) -> None:
    if not re.fullmatch("[0-9a-f]{40}", sha):
        context.reject(
            "invalid-value", node, "`sha` must be a commit's full hash, of 40 lower-case hexadecimal digits"
        )


def _check_digest(node: Scalar, digest: str, context: Context) -> None:
    if not re.fullmatch("[0-9a-fA-F]{64}", digest):
        context.reject("invalid-value", node, "`sha256` must be 64 hexadecimal digits")


def _check_archive(node: Scalar, url: str, context: Context) -> None:
    if not url.startswith("https://") or not is_url(url):
        context.reject("invalid-value", node, "an archive's address must start with `https://`")


def _check_package(node: Scalar, package: str, context: Context) -> None:
    if ".." in package.split("/"):
        context.reject("invalid-value", node, "a package's name cannot contain `..`")


def _check_entry(node: Mapping, entry: object, context: Context) -> None:
    _check_hooks(node, context)
    strict, source = node.get("strict"), node.text("source") or ""
    if strict and plain(strict) is False and source.startswith(".") and any(map(node.pair, _PARTS)):
        folder = os.path.join(context.placement.root, source)
        reaction = "does not load a plugin whose parts this entry lists"
        context.refer_to_path("rival", folder, MANIFEST, strict, reaction)


def _report_hook_files(entry: Mapping, files: Node, context: Context) -> None:
    cause = "in a marketplace entry, `hooks` must be the map of events itself"
    named = plain(files)
    paths = named if isinstance(named, list) else [named]
    if all(isinstance(path, str) and path.removeprefix("./") == "hooks/hooks.json" for path in paths):
        context.report(
            "invalid-value",
            context.head(files),
            cause,
            "shows everyone who installs the plugin an error",
            "Remove this key, since `hooks/hooks.json` loads without it.",
            severity="warning",
            fix=Fix("Remove `hooks`", lambda editor: editor.remove(entry, "hooks")),
        )
    else:
        advice = "Name the file in the plugin's own manifest, or move it to `hooks/hooks.json`."
        context.report("invalid-value", context.head(files), cause, "loads no hook from it", advice)


def _check_hooks(node: Mapping, context: Context) -> None:
    """Elsewhere a faulty hook may be dropped alone. Here it costs the entry."""
    hooks = node.get("hooks")
    if not isinstance(hooks, Mapping):
        if hooks and plain(hooks) and not context.fault:
            _report_hook_files(node, hooks, context)
        return
    from agentls.hosts.claude.hooks.groups import PARTIAL_LOSSES  # few entries have hooks

    faults = [found for found, cost in context.rejections if cost in PARTIAL_LOSSES]
    faults += [found for found in context.findings.values() if found.code == "unknown-event"]
    for found in faults:
        if hooks.start <= found.span.start < hooks.end:
            fix = found.fixes[0] if found.fixes else None
            context.reject(found.code, found.span, found.cause, found.advice, fix=fix)


def _check_unique(node: Sequence, entries: Any, context: Context) -> None:
    seen = set()
    for entry in node.items:
        if isinstance(entry, Mapping) and isinstance(name := entry.get("name"), Scalar):
            if name.text in seen:
                cause = f"an earlier entry is also called {code(name.text)}"
                context.report("duplicate-name", name, cause, "can install only one of them")
            seen.add(name.text)


def _source(doc: str, **fields: Field) -> Variant:
    return Variant(doc, Record(fields, noun="source field", unknown=_OWN_KEYS))


def _required(doc: str, example: str, check: Check | None = None) -> Field:
    return Field(Text(nonempty=True, check=check), doc, required=True, example=example)


_URL = _required("The URL of the repository.", "https://example.com/plugins.git")
_REVISION = {
    "ref": Field(Text(), "The branch or tag to use.", default="the default branch", example="v1.0.0"),
    "sha": Field(
        Text(check=_check_sha),
        "The full hash of the exact commit to use.",
        example="0123456789abcdef0123456789abcdef01234567",
    ),
}
_REMOTE = Tagged(
    "source",
    "Where the plugin is fetched from.",
    {
        "github": _source(
            "A repository on GitHub.",
            repo=_required("The repository, written as `owner/name`.", "owner/repo"),
            **_REVISION,
        ),
        "url": _source("Any git repository.", url=_URL, **_REVISION),
        "git-subdir": _source(
            "One folder of a git repository.",
            url=_URL,
            path=_required("The path of the plugin's folder in the repository.", "plugins/a"),
            **_REVISION,
        ),
        "npm": _source(
            "An npm package.",
            package=_required("The package's name.", "@team/plugin", _check_package),
            version=Field(Text(), "The version, or range of versions, to install.", example="^1.0.0"),
            registry=Field(
                Text(check=check_url), "The URL of the npm registry.", example="https://npm.example.com"
            ),
        ),
        "archive": _source(
            "An archive to download.",
            url=_required("The URL of the archive.", "https://example.com/plugin.zip", _check_archive),
            sha256=Field(
                Text(check=_check_digest),
                "The SHA-256 checksum that the archive must have.",
                example="0123456789abcdef" * 4,
            ),
        ),
        "command": _source(
            "A folder that a command produces.",
            command=_required("The command that produces the plugin's folder.", "./build-plugin.sh"),
            timeout=Field(
                Number(integer=True, positive=True, maximum=600, unit="seconds"),
                "How long the command may run.",
                example=60,
            ),
            mode=Field(
                Choice({"copy": "Copies the folder.", "link": "Links to the folder."}),
                "How the folder is installed.",
            ),
        ),
    },
    refused={
        "git": Refused(
            "only a marketplace can have the source type `git`, and a plugin cannot", instead="url"
        )
    },
)
_DEPENDED_ON = {
    "file": Field(
        Text(), "A regular expression for the name of the file.", required=True, example="package.json"
    ),
    "pattern": Field(
        Text(), "A regular expression for the dependency in that file.", required=True, example="stripe"
    ),
}
_SIGNALS = {
    "cli": Field(
        ListOf(Text()),
        "Suggests the plugin when the session has run one of these programs.",
        example=["stripe"],
    ),
    "hosts": Field(
        ListOf(Text()),
        "Suggests the plugin when a command in the session has named one of these hosts.",
        example=["api.example.com"],
    ),
    "filesRead": Field(
        ListOf(Text()),
        "Suggests the plugin when the session has read a file that matches one of these glob patterns.",
        example=["**/*.tf"],
    ),
    "cwd": Field(
        ListOf(Text()),
        "Suggests the plugin when the session's folder matches one of these glob patterns.",
        example=["infra/**"],
    ),
    "manifestDeps": Field(
        ListOf(Record(_DEPENDED_ON)),
        "Suggests the plugin when a file that the session has read lists one of these dependencies.",
    ),
}
_RELEVANCE = Record(
    {
        "topic": Field(
            Text(), "The topic that Claude Code names when it suggests the plugin.", example="Terraform"
        ),
        "signals": Field(
            Record(_SIGNALS, unknown=_KEPT), "The signs in a session that make the plugin relevant."
        ),
    },
    unknown=_KEPT,
)
_ENTRY = Record(
    {
        **CONTENTS,
        "name": CONTENTS["name"]._replace(shape=Text(nonempty=True, check=check_entry_name)),
        "hooks": CONTENTS["hooks"]._replace(
            doc=(
                "The plugin's hooks, listed under the event that runs them. A path to a file does not work "
                "here."
            ),
            example={"Stop": [{"hooks": [{"type": "command", "command": "npm test"}]}]},
        ),
        "source": Field(
            OneOf(Text(language=Source(_NOT_INSTALLED)), _REMOTE),
            "The plugin's folder, relative to the marketplace's root, or the place to fetch the plugin from.",
            required=True,
            example="./plugins/release-tools",
        ),
        **ABOUT,
        "category": Field(Text(), "The category that the plugin is listed under.", example="productivity"),
        "tags": Field(ListOf(Text()), "Search terms that help people find the plugin.", example=["git"]),
        "strict": Field(
            Flag(),
            "Set it to `false` to make this entry the plugin's whole manifest, in place of a `plugin.json`.",
            default="`true`",
        ),
        "relevance": Field(OneOf(_RELEVANCE, ANYTHING), "When Claude Code suggests the plugin to a user."),
        "engines": Field(
            ANYTHING,
            "The releases of Claude Code that the plugin needs.",
            example={"claude-code": ">=2.1.320"},
        ),
        "headers": Field(
            MapOf(Text()), "HTTP headers to send when the plugin is fetched.", example={"X-Team": "platform"}
        ),
        "headersHelper": Field(
            Text(), "A command that prints more HTTP headers to send.", example="./headers.sh"
        ),
    },
    noun="plugin entry key",
    unknown=_OWN_KEYS,
    check=_check_entry,
    mistakes={"path": Mistake(instead="source")},
    templates={
        "plugin": {"name": "${1:my-plugin}", "source": "./plugins/${1:my-plugin}", "description": "$2"}
    },
)
_DESCRIPTION = Field(Text(), "What the marketplace offers.", example="Our team's plugins")
_VERSION = Field(Text(), "The version of the marketplace itself.", example="1.0.0")
_METADATA = {
    "pluginRoot": Field(
        Text(),
        "The folder in which a `source` is looked up if it is only a name, without `./`.",
        example="./plugins",
    ),
    "description": _DESCRIPTION,
    "version": _VERSION,
}

MARKETPLACE = Kind(
    "marketplace",
    "A catalogue of plugins that users can install.",
    Json(),
    Record(
        {
            "name": Field(
                Text(nonempty=True, check=check_marketplace_name),
                "The marketplace's name, which users write after the `@` in `plugin@marketplace`.",
                required=True,
                example="team-plugins",
            ),
            "owner": Field(
                PERSON, "Who maintains the marketplace.", required=True, example={"name": "Platform team"}
            ),
            "plugins": Field(
                ListOf(_ENTRY, each=Cost(_NOT_INSTALLED), check=_check_unique),
                "The plugins that the marketplace offers. Each must have a different name.",
                required=True,
                example=[{"name": "release-tools", "source": "./plugins/release-tools"}],
            ),
            "description": _DESCRIPTION,
            "version": _VERSION,
            "metadata": Field(
                Record(_METADATA, unknown=_KEPT),
                "More information about the marketplace.",
                example={"pluginRoot": "./plugins"},
            ),
            "renames": Field(
                MapOf(ANYTHING),
                "Maps the old name of each renamed plugin to its new name.",
                example={"old": "new"},
                cost=IGNORES_FIELD,
            ),
            "forceRemoveDeletedPlugins": Field(
                Flag(),
                "Uninstalls a plugin for its users when it is removed from this marketplace.",
                default="`false`",
            ),
            "allowCrossMarketplaceDependenciesOn": Field(
                ListOf(Text()),
                "Other marketplaces whose plugins this marketplace's plugins may depend on.",
                example=["shared-plugins"],
            ),
            "$schema": ABOUT["$schema"],
        },
        noun="marketplace key",
        unknown=_OWN_KEYS,
        templates={"marketplace": {"name": "${1:team-plugins}", "owner": {"name": "$2"}, "plugins": []}},
    ),
    Cost("refuses the whole marketplace", "file"),
)
