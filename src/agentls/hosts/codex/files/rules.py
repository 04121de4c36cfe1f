"""`rules/*.rules`: Starlark calls that decide on shell commands. Any fault keeps Codex from starting."""

import os
import re
import shlex

from agentls.hosts.codex.prefixes import Pattern, by_program_name, rule_text, starts_with
from agentls.model.facts import Action, PermissionRule
from agentls.model.findings import Fix
from agentls.schema.containers import Field, ListOf, Mistake, Record, Unknown
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.formats import Program
from agentls.schema.host import Kind
from agentls.schema.shapes import Choice, OneOf, Refused, Text
from agentls.schema.wording import code
from agentls.syntax.notation import STARLARK
from agentls.syntax.starlark import parse_calls
from agentls.syntax.tree import Edit, Mapping, Node, Scalar, Sequence, Span, children, plain
from agentls.syntax.writing import inline

_ACTIONS: dict[str, Action] = {"allow": "allow", "prompt": "ask", "ask": "ask"}
_DECISIONS = {
    "allow": "Runs the command without asking, and outside the sandbox.",
    "prompt": "Asks the user each time.",
    "forbidden": "Refuses to run the command.",
}
_OTHER_WORDS = {
    word: Refused(f"`decision` cannot be `{word}`", instead=meant)
    for word, meant in {
        "deny": "forbidden",
        "block": "forbidden",
        "forbid": "forbidden",
        "ask": "prompt",
    }.items()
}
_OPERATORS = ("|", "||", "&&", ";", ">", ">>", "<")


def _pattern(node: Mapping) -> Pattern:
    pattern = node.get("pattern")
    return plain(pattern) if isinstance(pattern, Sequence) else [None]


def _action(node: Mapping) -> Action:
    return _ACTIONS.get(node.text("decision") or "", "deny") if node.pair("decision") else "allow"


def _record_rule(node: Node, context: Context) -> None:
    if isinstance(node, Mapping):
        is_computed = node.pair("decision") and node.text("decision") is None
        pattern = [_words(place) for place in _pattern(node)] + ([None] if is_computed else [])
        at = node.get("pattern") or node
        rule = PermissionRule(
            context.origin, context.path, "policy", _action(node), rule_text(pattern), Span(at.start, at.end)
        )
        context.facts.append(rule)


def _words(place: object) -> str | list[str | None] | None:
    if isinstance(place, list):
        return [word if isinstance(word, str) else None for word in place]
    return place if isinstance(place, str) else None


def _check_rule(node: Mapping, values: object, context: Context) -> None:
    pattern = node.get("pattern")
    if not isinstance(pattern, Sequence) or not pattern.items:
        return
    for index, place in enumerate(pattern.items):
        for word in children(place) or [place]:
            if isinstance(word, Scalar):
                _check_word(word, node, context, is_program=index == 0, is_alone=word is place)
    for key, should_match in ("match", True), ("not_match", False):
        for example in children(node.get(key) or Sequence(0, 0, [])):
            _check_example(example, _pattern(node), should_match, context)


def _check_word(word: Scalar, rule: Mapping, context: Context, *, is_program: bool, is_alone: bool) -> None:
    text, fix = word.text, None
    if is_program and len(text.split()) > 1 and not re.search(r"[/\\]", text.split()[0]):
        cause, advice = (
            "each item of a pattern must be a single word, and this one has several",
            "Write each word as a separate string.",
        )
        edit = Edit(word.start, word.end, ", ".join(map(inline, text.split())))
        fix = Fix("Split it into words", lambda editor: [edit]) if is_alone else None
    elif text == "*" or text.endswith(":*") or (is_program and "*" in text):
        cause, advice = (
            "a pattern does not support wildcards",
            "A pattern already matches any arguments after its last word.",
        )
    elif text in _OPERATORS:
        cause, advice = (
            f"{code(text)} is a shell operator and not part of a command",
            "Write a separate rule for each command.",
        )
    else:
        return
    is_allowing = _action(rule) == "allow"
    if not rule.pair("decision"):  # its author may think that it forbids
        advice += " Without a `decision`, the rule will then allow the command."
        fix = fix and fix._replace(editor_only=True)
    reaction = "never applies this rule" if is_alone else "never matches this alternative"
    context.report(
        "dead-rule", word, cause, reaction, advice, severity="warning" if is_allowing else "error", fix=fix
    )


def _check_example(example: Node, pattern: Pattern, should_match: bool, context: Context) -> None:
    words = plain(example)
    try:
        words = shlex.split(words) if isinstance(words, str) else words
    except ValueError:
        if "#" not in words:  # which may start a comment
            context.reject("invalid-value", example, "a quote in this example is never closed")
        return
    if words == []:
        context.reject("invalid-value", example, "this example is empty")
    elif isinstance(words, list) and all(isinstance(word, str) for word in words):
        matches = starts_with(words, pattern) or starts_with(by_program_name(words), pattern)
        if matches is not None and matches != should_match:
            cause = f"this example {'does not start' if should_match else 'starts'} with the rule's pattern"
            context.reject("invalid-rule", example, cause, "Correct the example or the pattern.")


def _check_filled(node: Sequence, items: object, context: Context) -> None:
    if not node.items:
        context.reject("invalid-value", node, "this list needs at least one word")


def _check_host(node: Node, host: str, context: Context) -> None:
    if re.search(r"[/?#*\s]", host.strip()):
        context.reject(
            "invalid-value", node, "a host must be a single name, without a scheme, a path or a wildcard"
        )


def _check_executable(node: Mapping, values: object, context: Context) -> None:
    name = node.text("name")
    for path in children(node.get("paths") or Sequence(0, 0, [])):
        if not isinstance(path, Scalar) or not name or re.match(r"\w:|\\", path.text):
            continue
        if not path.text.startswith("/") or os.path.basename(path.text) != name:
            context.reject("invalid-value", path, f"this must be an absolute path that ends in {code(name)}")


_WORDS = ListOf(Text(), noun="a list of strings")
_EXAMPLES = ListOf(OneOf(Text(), _WORDS))
_JUSTIFICATION = Field(
    Text(nonempty=True), "The reason for the rule, which both the model and the user see.", example="Use a PR"
)
_PREFIX = {
    "pattern": Field(
        ListOf(
            OneOf(Text(), ListOf(Text(), noun="a list of strings", check=_check_filled)), check=_check_filled
        ),
        "The words that a command must start with. In place of a word, a list gives alternatives.",
        required=True,
        example=["git", ["push", "pull"]],
    ),
    "decision": Field(
        Choice(_DECISIONS, refused=_OTHER_WORDS),
        "What happens to a command that matches the pattern.",
        default="`allow`",
        example="prompt",
    ),
    "match": Field(
        _EXAMPLES,
        "Example commands that must match the pattern. Codex tests them every time it starts.",
        example=["git push"],
    ),
    "not_match": Field(
        _EXAMPLES, "Example commands that must not match the pattern.", example=["git status"]
    ),
    "justification": _JUSTIFICATION,
}
_PROTOCOLS = dict.fromkeys(("http", "https", "socks5_tcp", "socks5_udp"), "")
_NETWORK = {
    "host": Field(
        Text(nonempty=True, check=_check_host),
        "The name of the host that the rule applies to.",
        required=True,
        example="example.com",
    ),
    "protocol": Field(
        Choice(_PROTOCOLS, aliases={"https_connect": "https", "http-connect": "https"}),
        "The protocol that the rule applies to.",
        required=True,
    ),
    "decision": Field(
        Choice(dict.fromkeys(_DECISIONS, ""), aliases={"deny": "forbidden"}),
        "Whether connections to the host are allowed.",
        required=True,
    ),
    "justification": _JUSTIFICATION,
}
_EXECUTABLE = {
    "name": Field(Text(nonempty=True), "The program's name.", required=True, example="git"),
    "paths": Field(
        _WORDS,
        "The only paths at which a program counts as this one.",
        required=True,
        example=["/usr/bin/git"],
    ),
}
_STRICT = Unknown(rejects=True)
_MISTAKES = {"reason": Mistake(instead="justification"), "action": Mistake(instead="decision")}
_CALLS = {
    "prefix_rule": (
        "Allows, forbids or asks about the shell commands that start with certain words. If several rules "
        "match, the strictest decides.",
        Record(
            _PREFIX,
            noun="argument",
            unknown=_STRICT,
            mistakes=_MISTAKES,
            unique=True,
            check=_check_rule,
            fact=_record_rule,
        ),
    ),
    "network_rule": (
        "Allows, forbids or asks about connections to a host through Codex's proxy.",
        Record(_NETWORK, noun="argument", unknown=_STRICT, unique=True),
    ),
    "host_executable": (
        "Lists the paths at which a program is covered by the rules for its name, such as `/usr/bin/git` "
        "for `git`.",
        Record(_EXECUTABLE, noun="argument", unknown=_STRICT, unique=True, check=_check_executable),
    ),
}
_PARAMETERS = {name: tuple(call.fields) for name, (_, call) in _CALLS.items()}

RULES = Kind(
    "policy",
    "Rules for shell commands. Codex reads a project's rules only after the user has marked the project as "
    "trusted.",
    Program("Starlark", lambda text, path: parse_calls(text, _PARAMETERS), STARLARK, drops_bom=False),
    Record(
        {name: Field(ListOf(call), doc) for name, (doc, call) in _CALLS.items()},
        noun="function",
        unknown=_STRICT,
    ),
    Cost("refuses to start", "file"),
)
