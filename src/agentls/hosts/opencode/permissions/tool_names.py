"""The names in `permission` and `tools` that opencode does not know, and lists of tools from other hosts."""

import re

from agentls.hosts.opencode.tools import GOVERNED_BY_EDIT, TOOLS, permission_of_switch
from agentls.model.findings import THE_HOST, Fix, Severity
from agentls.schema.containers import Words
from agentls.schema.context import Context
from agentls.schema.shapes import ANYTHING
from agentls.schema.wording import code, did_you_mean, respell, type_of
from agentls.syntax.editor import Editor
from agentls.syntax.tree import Edit, Mapping, Node, Pair, Scalar, Span, plain
from agentls.syntax.wildcards import fits
from agentls.syntax.writing import yaml_lines

# In `docs_*` the server is all before the star. In `docs_search` it most likely ends at the first `_`.
_SERVER = r"[\w-]+(?=_\*$)|[a-zA-Z0-9-]+(?=_.)"
_NO_SERVERS = ("lsp", "plan", "doom", "external", "apply")


def check_names(node: Mapping, values: object, context: Context) -> None:
    """Judges the keys that are no built-in name. Most belong to MCP servers and custom tools."""
    for key, _ in node.pairs:
        if server := re.fullmatch(r"mcp__([\w-]+?)(?:__(.+))?", key.text):
            meant = f"{server[1]}_{server[2] or '*'}"
            _report_name(context, node, key, "an MCP tool is called `<server>_<tool>`", meant)
        elif re.fullmatch(r"\w+\(.*\)", key.text):
            advice = "Write `bash:` with a map of patterns under it."
            _report_name(
                context,
                node,
                key,
                "a tool's name cannot be followed by a pattern in parentheses",
                None,
                advice,
            )
        elif key.text in TOOLS.foreign and key.text not in context.extras.tools:
            cause = f"{THE_HOST} has no tool {code(key.text)}"
            _report_name(context, node, key, cause, TOOLS.foreign[key.text])
        elif key.text in GOVERNED_BY_EDIT and not _is_switch(node, key):
            _report_name(
                context, node, key, f"{code(key.text)} is controlled by the `edit` permission", "edit"
            )
        elif (server := re.match(_SERVER, key.text)) and server[0] not in _NO_SERVERS:
            context.refer("mcp-server", server[0], context.within(key, *server.span()))


def _is_switch(node: Mapping, key: Scalar) -> bool:
    return permission_of_switch(key.text) == "edit" and isinstance(plain(node.get(key.text) or key), bool)


def _report_name(
    context: Context, node: Mapping, key: Scalar, cause: str, meant: str | None, advice: str = ""
) -> None:
    twin = node.get(meant) if meant else None
    value = plain(node.get(key.text) or key)
    severity: Severity = "warning" if value in (True, "allow") else "error"
    is_repeated = twin and plain(twin) in (value, {"*": value})
    if is_repeated or (value is True and not node.pair("*")):  # tools are on by default
        severity = "information"
    if value == "allow" and key.text.startswith("mcp__") and meant and not _is_limited(meant, node, context):
        severity = "information"
    fix = None if twin else respell(key, meant)
    advice = advice or ("" if twin else did_you_mean(meant))
    context.findings.pop((Span(key.start, key.end), "unknown-tool"), None)  # this says it better
    context.report("dead-rule", key, cause, "never applies this rule", advice, severity=severity, fix=fix)


def _is_limited(tool: str, node: Mapping, context: Context) -> bool:
    """Whether another rule may keep an MCP tool from being allowed, as it is by default."""
    if context.placement.kind.name != "settings":  # an agent's file does not show the general rules
        return True
    general = context.parents[0].get("permission") or node
    if not isinstance(general, Mapping):
        return True
    return any(fits(key.text, tool) for key, _ in [*node.pairs, *general.pairs])


def reject_list(node: Node, value: object, context: Context) -> None:
    """Other hosts list the only tools allowed. Here that is everything off, and then those on."""
    owner, fix = context.parents[-1], None
    written = [str(plain(item)) for item in Words(ANYTHING).items(context.source, node)]
    names = [TOOLS.foreign.get(name) or TOOLS.resolve(name.lower()) for name in written]
    if names and None not in names and (pair := owner.pair("tools")):
        switches = {"*": False} | {permission_of_switch(name): True for name in names if name}
        fix = Fix("Turn off all tools but these", lambda editor: _write_map(editor, owner, pair, switches))
    cause = f"`tools` must be a map of names to `true` or `false`, but is {type_of(node)}"
    advice = 'To allow only some tools, start the map with `"*": false`.'
    context.reject("type-mismatch", context.head(node), cause, advice, fix=fix)


def _write_map(editor: Editor, owner: Mapping, pair: Pair, switches: dict[str, bool]) -> list[Edit]:
    if owner.flow:
        return editor.replace(pair.value, switches)
    if "#" in editor.source[pair.key.start : pair.value.end]:
        return []
    return [Edit(pair.key.start, pair.value.end, editor.newline.join(yaml_lines({"tools": switches})))]
