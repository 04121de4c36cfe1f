"""Reports keys that are unknown, missing, repeated or out of date."""

import re
from collections.abc import Collection
from itertools import islice

from agentls.model.findings import SEVERITIES, THE_HOST, THE_RELEASE, Code, Fix, Severity
from agentls.schema.containers import Field, Mistake, Record
from agentls.schema.context import Context
from agentls.schema.harmless_keys import asks_nothing, is_descriptive, is_label, is_minor, is_note
from agentls.schema.shapes import Choice
from agentls.schema.spelling import nearest
from agentls.schema.wording import code, codes, did_you_mean, respell
from agentls.syntax.tree import Key, Mapping, Node, Pair, Scalar, Span, children, plain

_OWN_VOCABULARY = 4  # keys
_CODES: dict[str, Code] = {"keys": "unknown-key", "events": "unknown-event", "tools": "unknown-tool"}


def is_debris(context: Context, key: Scalar) -> bool:
    """Whether recovery from a syntax error made this key out of a value, which may be a secret."""
    if isinstance(key, Key):  # TOML is never guessed at
        return False
    if not re.search(r"""["'{}]""", key.text) and re.compile(r"""["']?\s*:""").match(context.source, key.end):
        return False
    return any(kind == "invalid-syntax" for _, kind in context.findings)


def report_unknown(
    context: Context, node: Mapping, pair: Pair, shape: Record, shared: bool
) -> tuple[str, str | None]:
    """Gives the message, and the field that the key was meant to be. A `shared` key is another reader's."""
    key, name, policy = pair.key, pair.key.text, shape.unknown
    not_read = f"{context.placement.host.title} does not read it."
    if name in getattr(context.extras, shape.names) or (
        shared and not policy.rejects and name not in shape.mistakes
    ):
        return not_read, None
    mistake = shape.mistakes.get(name)
    meant = mistake.instead if mistake else nearest(name, shape.fields)
    if meant and not mistake and node.pair(meant):  # the author knows that key, so this is another
        meant = None
    is_suspect = policy.suspects and re.search(policy.suspects, name) and children(pair.value)
    if not mistake and not meant and not policy.severity and not policy.rejects and not is_suspect:
        return not_read, None

    severity: Severity = policy.severity or "warning"
    label = code("{…}" if name.startswith("{") else name)  # a map in a key's place may hold secrets
    cause = f"{THE_HOST if mistake or meant else THE_RELEASE} has no {shape.noun} {label}"
    fix = respell(key, meant) if meant and not node.pair(meant) else None
    if mistake:
        severity = "information" if shared and mistake.severity != "error" else mistake.severity
    elif meant:
        severity = "error" if shape.fields[meant].restricts else _graver(severity, "warning")
    elif policy.home:
        title = f"Move {code(name)} under {code(policy.home)}"
        fix = Fix(title, lambda editor: editor.move_under(node, pair, policy.home))
    is_on_anyway = shape.names == "tools" and plain(pair.value) is True and not node.pair("*")
    is_own = not mistake and not meant and _has_own_vocabulary(context, node, shape)
    has_twin = _is_repeated_in(pair.value, node.get(meant) if meant else None)
    is_default = meant in shape.fields and shape.fields[meant or ""].default == f"`{_written(pair.value)}`"
    is_needless = is_on_anyway or is_default or (mistake is not None and _is_needless(mistake, pair, node))
    if not policy.rejects and (is_needless or is_own or has_twin or _loses_nothing(pair, severity, meant)):
        severity = "information"
    mistake = mistake or Mistake()
    kind = _CODES[shape.names] if mistake.code == "unknown-key" else mistake.code
    cause, advice = mistake.cause or cause, mistake.advice or did_you_mean(meant)
    if policy.rejects:
        context.reject(kind, key, cause, advice, fix=fix)
        return context.placement.host.label.fill(cause), meant
    reaction = mistake.reaction or policy.reaction
    if meant in shape.required:  # the one cause of a missing key as well
        cost = shape.fields[meant].cost or shape.each or context.cost
        if not node.pair(meant):
            reaction, severity = cost.reaction, cost.severity
    return context.report(kind, key, cause, reaction, advice, severity=severity, fix=fix).message, meant


def _written(node: Node) -> str | None:
    return node.text if isinstance(node, Scalar) else None


def _is_needless(mistake: Mistake, pair: Pair, node: Mapping) -> bool:
    return mistake.is_needless is not None and mistake.is_needless(plain(pair.value), plain(node))


def _has_own_vocabulary(context: Context, node: Mapping, shape: Record) -> bool:
    """So many unknown keys in frontmatter are no slips. They are there for the author's own tools."""
    if context.keys or not context.placement.kind.body:
        return False
    unknown = (
        key for key, _ in node.pairs if key.text not in shape.fields and key.text not in shape.mistakes
    )
    return len([*islice(unknown, _OWN_VOCABULARY)]) == _OWN_VOCABULARY


def _is_repeated_in(value: Node, twin: Node | None) -> bool:
    """A file for several hosts says the same thing under each one's key, in each one's notation."""
    if not twin:
        return False
    own, other = ({*re.findall(r"\w+", str(plain(node)))} for node in (value, twin))
    return bool(own) and own <= other


def _loses_nothing(pair: Pair, severity: Severity, meant: str | None) -> bool:
    name, value = pair.key.text, plain(pair.value)
    if is_note(name) or asks_nothing(name, value):
        return True
    describes = is_descriptive(name) or is_label(name, value)
    return severity != "error" and (value in ([], {}) or (describes and not meant))


def report_missing(
    context: Context,
    node: Mapping,
    shape: Record,
    missing: list[str],
    at: Span,
    misspelt: Collection[str | None],
) -> None:
    fields = [shape.fields[name] for name in missing]
    cost = fields[0].cost or shape.each or context.cost
    absent = [name for name in missing if name not in misspelt]
    if not absent:  # already reported where it is misspelt
        message = f"{codes(missing, 'and')} is missing."
        if cost.loses == "file":
            context.refusal = context.refusal or message
        elif cost.loses == "value":
            context.fault = context.fault or message
        return
    implied = {name: infer(node) for name in absent if (infer := shape.fields[name].infer)}
    pairs = {name: implied.get(name) or shape.fields[name].example for name in absent}
    fix = None
    if None not in pairs.values():
        first, title = absent[0] == next(iter(shape.fields)), f"Add {codes(absent, 'and')}"
        fix = Fix(title, lambda editor: editor.add(node, pairs, first=first), editor_only=pairs != implied)
    only = shape.fields[absent[0]].shape
    advice = f"Add it with {only.describe()}." if len(absent) == 1 and isinstance(only, Choice) else ""
    cause = f"{codes(absent, 'and')} {'is' if len(absent) == 1 else 'are'} missing"
    if context.placement.kind.body and context.keys and isinstance(context.keys[-1], str):
        cause += f" under {code(context.keys[-1])}"  # or it would pass for a key of the frontmatter
    context.reject("missing-key", at, cause, advice, cost=cost, fix=fix)


def report_duplicate(
    context: Context, node: Mapping, earlier: Pair, later: Pair, label: str, *, fatal: bool
) -> None:
    key, same = later.key, plain(earlier.value) == plain(later.value)
    fix = (
        Fix("Remove the duplicate", lambda editor: editor.remove(node, key.text), not fatal) if same else None
    )
    cause = f"{label} is given twice"
    if fatal:
        context.reject("duplicate-key", key, cause, fix=fix)
    else:
        severity: Severity = "information" if same or is_note(key.text) or key.text == "color" else "error"
        if severity == "error" and is_minor(key.text):
            severity = "warning"
        context.report("duplicate-key", key, cause, "drops the earlier value", severity=severity, fix=fix)


def report_legacy(context: Context, key: Scalar, field: Field) -> None:
    cause = f"{code(key.text)} still works in {THE_HOST}, but {code(field.legacy)} has replaced it"
    context.report("legacy-name", key, cause, severity="information")


def _graver(a: Severity, b: Severity) -> Severity:
    return min(a, b, key=SEVERITIES.index)
