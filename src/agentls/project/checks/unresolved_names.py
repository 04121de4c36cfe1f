"""Reports names that mean nothing, or something that cannot be used from here."""

import re
from collections.abc import Iterator

from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, NameReference
from agentls.model.findings import THE_HOST, Finding, Fix, Severity
from agentls.project.name_table import written_names
from agentls.project.names import builtin, namespace, private_to, resolve, search_order
from agentls.project.project import Project
from agentls.project.wording import noun, spelling
from agentls.schema.spelling import nearest
from agentls.schema.wording import code, did_you_mean
from agentls.syntax.tree import Edit

_LONGEST_SERVER = 100


def check_name_references(project: Project, facts: FileFacts) -> Iterator[Finding]:
    for reference in facts.name_references:
        meant = resolve(project, reference)
        if not meant and builtin(reference) is None:
            yield _unresolved(project, reference)
        elif meant and meant[0].is_manual and reference.reaction:
            yield from _only_for_the_user(reference)


def _unresolved(project: Project, reference: NameReference) -> Finding:
    span, reaction, hosts = reference.span, reference.reaction, (HOSTS[reference.origin.host].label,)
    is_closed = namespace(reference.origin, reference.kind).closed
    place = "plugin" if is_closed else "workspace"
    cause = f"no {noun(reference.kind)} {code(reference.name)} is defined in this {place}"
    meant = _meant(project, reference)
    if meant and meant.endswith(f":{reference.name}"):
        cause = f"{code(reference.name)} is not the full name of this {noun(reference.kind)}"
    if not meant and (server := _server_before_tool(project, reference)):
        tool = reference.name.removeprefix(f"{server}_")
        meant = f"{server}__{tool}" if "_" in tool else None  # `db_replica` may well be another server
        cause += f", and a tool of {code(server)} needs two underscores before its name"
    if not meant and not is_closed:
        advice = f"Unless the user has installed one, {THE_HOST} {reaction}." if reaction else ""
        return Finding(span, "information", "unresolved-name", cause, "", advice, hosts)
    fixes = (_respell(Edit(*span, meant))._replace(editor_only=not is_closed),) if meant else ()
    severity: Severity = "error" if is_closed else "warning"
    return Finding(span, severity, "unresolved-name", cause, reaction, did_you_mean(meant), hosts, fixes)


def _meant(project: Project, reference: NameReference) -> str | None:
    origin, kind, name, in_tool_name = (
        reference.origin,
        reference.kind,
        reference.name,
        reference.in_tool_name,
    )
    tables = [table for table in search_order(project, origin, kind, name) if table.by_name]
    # A plugin's prefix is easily forgotten, or kept after a file has left the plugin.
    for table in tables:
        if definition := table.with_own_name(name):
            return spelling(definition, in_tool_name)
    private = private_to(project, origin, reference.path, kind)
    best_of_each = filter(None, (table.nearest(name, in_tool_name=in_tool_name) for table in tables))
    others = [*sorted(written_names(private, in_tool_name=in_tool_name)), *namespace(origin, kind).builtins]
    return nearest(name, [*best_of_each, *others])


def _server_before_tool(project: Project, reference: NameReference) -> str | None:
    """The known server in `mcp__server_tool`."""
    if not reference.lacks_tool:
        return None
    starts = [reference.name[: found.start()] for found in re.finditer("_", reference.name[:_LONGEST_SERVER])]
    return next((name for name in reversed(starts) if resolve(project, reference._replace(name=name))), None)


def _respell(edit: Edit) -> Fix:
    return Fix(f"Change to {code(edit.text)}", lambda editor: [edit] if _needs_no_quoting(edit.text) else [])


def _needs_no_quoting(name: str) -> bool:
    return all(part and part.replace("-", "a").replace(".", "a").isidentifier() for part in name.split(":"))


def _only_for_the_user(reference: NameReference) -> Iterator[Finding]:
    if key := namespace(reference.origin, reference.kind).manual_key:
        cause, hosts = (
            f"{code(reference.name)} has {code(f'{key}: true')}",
            (HOSTS[reference.origin.host].label,),
        )
        yield Finding(reference.span, "warning", "invalid-value", cause, reference.reaction, hosts=hosts)
