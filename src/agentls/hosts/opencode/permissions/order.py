"""The rules that `tools` and `permission` add up to, and those among them that have no effect."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

from agentls.hosts.opencode.permissions.bare_commands import check_bare_command
from agentls.hosts.opencode.permissions.wildcards import covers, matches
from agentls.hosts.opencode.tools import permission_of_switch
from agentls.model.facts import Action, PermissionRule
from agentls.model.findings import Fix, Severity
from agentls.schema.context import Context
from agentls.schema.wording import code
from agentls.syntax.editor import Editor
from agentls.syntax.lines import line_start
from agentls.syntax.tree import Edit, Mapping, Node, Pair, Scalar, Span, plain

_ACTIONS = ("allow", "ask", "deny")
_MOST_RULES_COMPARED = 300


class Entry(NamedTuple):
    permission: str
    pattern: str
    action: Action
    key: Scalar  # where it is written,
    map: Mapping  # and in which map


def merged_permission(values: dict[str, Any]) -> dict[str, Any]:
    """`permission` with the switches of `tools` before it."""
    switches = values.get("tools", {}).items()
    older = {permission_of_switch(name): "allow" if on else "deny" for name, on in switches}
    return {**older, **values.get("permission", {})}


def rules_of(owner: Mapping) -> tuple[list[Entry], list[tuple[Entry, Entry]]]:
    """The rules of an agent or a settings file in order, and each replaced switch with what replaces it."""
    entries = list(_entries(owner))
    # A later entry of one name takes the place of the first.
    kept = {rules[0].permission: rules for rules in entries}
    replaced = [(old[0], new[0]) for old in entries if (new := kept[old[0].permission]) is not old]
    return [rule for rules in kept.values() for rule in rules], replaced


def _entries(owner: Mapping) -> Iterator[list[Entry]]:
    tools, permission = owner.get("tools"), owner.get("permission")
    for key, value in _pairs(tools):
        if isinstance(tools, Mapping) and isinstance(on := plain(value), bool):
            yield [Entry(permission_of_switch(key.text), "*", "allow" if on else "deny", key, tools)]
    if (whole := owner.pair("permission")) and plain(whole.value) in _ACTIONS:
        yield [Entry("*", "*", plain(whole.value), whole.key, owner)]
    for name, value in _pairs(permission):
        if isinstance(value, Mapping):
            rules = [Entry(name.text, key.text, plain(action), key, value) for key, action in _pairs(value)]
        elif isinstance(permission, Mapping):
            rules = [Entry(name.text, "*", plain(value), name, permission)]
        if rules := [rule for rule in rules if rule.action in _ACTIONS]:
            yield rules


def _pairs(node: Node | None) -> list[Pair]:
    return list({pair.key.text: pair for pair in node.pairs}.values()) if isinstance(node, Mapping) else []


def check_rules(owner: Mapping, values: object, context: Context) -> None:
    rules, replaced = rules_of(owner)
    context.facts += [_fact(rule, owner, context) for rule in rules]
    for old, new in replaced:
        if old.action != new.action and new.pattern == "*":
            _report_replaced(context, old, new)
    rules = rules[-_MOST_RULES_COMPARED:]
    commands = [(rule.pattern, rule.action) for rule in rules if matches(rule.permission, "bash")]
    for index, rule in enumerate(rules):
        last = next((later for later in rules[:index:-1] if _covers(later, rule)), rule)
        if last.action != rule.action:
            _report_cancelled(context, rule, last, rules)
        elif rule.permission == "bash" and rule.pattern != "*":
            check_bare_command(rule.key, rule.action, commands, context)


def _fact(rule: Entry, owner: Mapping, context: Context) -> PermissionRule:
    is_whole = any(rule.map is each for each in (owner, owner.get("permission"), owner.get("tools")))
    text = rule.permission if is_whole else f"{rule.permission}({rule.pattern})"
    kind, span = context.placement.kind.name, Span(rule.key.start, rule.key.end)
    agent = str(context.keys[-1]) if context.keys else ""  # in settings, an agent is a key's value
    return PermissionRule(context.origin, context.path, kind, rule.action, text, span, agent)


def _covers(later: Entry, rule: Entry) -> bool:
    return covers(later.permission, rule.permission) and covers(later.pattern, rule.pattern)


def _report_replaced(context: Context, old: Entry, new: Entry) -> None:
    cause = f"{code(old.key.text)} and {code(new.key.text)} set the same permission"
    if new.map is not old.map:
        cause = f"`permission` sets {code(new.permission)} as well"
    # `bash: true` in `tools` with `bash: ask` in `permission` means what it seems to.
    severity: Severity = "error" if old.action == "deny" or new.map is old.map else "information"
    reaction = f"ignores this entry and uses {code(new.action)}"
    context.report("dead-rule", old.key, cause, reaction, severity=severity)


def _report_cancelled(context: Context, rule: Entry, last: Entry, rules: list[Entry]) -> None:
    name = code(last.key.text)
    cause = f"the last rule that matches decides, and {name} comes later"
    reaction = f"uses {code(last.action)} in place of {code(rule.action)} here"
    fix = None
    if last.key.text == "*" and last.map.start <= rule.key.start < last.map.end:
        fix = Fix("Move `*` to the top", lambda editor: _move_to_top(editor, last, rules))
    severity: Severity = "error" if _is_looser(last, rule) or last.action == "deny" else "warning"
    context.report(
        "dead-rule", rule.key, cause, reaction, "Put the more general rule first.", severity=severity, fix=fix
    )


def _hides_a_loosening(wildcard: Entry, rules: list[Entry]) -> bool:
    """Whether a rule that it overrides would then override a stricter one in turn."""
    freed = [each for each in rules if wildcard.map.start <= each.key.start < wildcard.key.start]
    pairs = combinations(freed, 2)
    return any(
        _is_looser(later, rule) and _is_looser(later, wildcard) and _covers(later, rule)
        for rule, later in pairs
    )


def _is_looser(rule: Entry, other: Entry) -> bool:
    return _ACTIONS.index(rule.action) < _ACTIONS.index(other.action)


def _move_to_top(editor: Editor, rule: Entry, rules: list[Entry]) -> list[Edit]:
    if _hides_a_loosening(rule, rules):
        return []
    first, value = rule.map.pairs[0].key, rule.map.get("*")
    if not isinstance(value, Scalar) or first is rule.key or not (removal := editor.remove(rule.map, "*")):
        return []
    if rule.map.flow:
        return [*editor.add(rule.map, {"*": value.value}, first=True), *removal]
    start, end, _ = removal[0]
    top = line_start(editor.source, first.start)
    return [Edit(top, top, editor.source[start:end]), *removal]
