"""The language of permission rules: `Tool` or `Tool(specifier)`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from agentls.hosts.claude.permissions.flaws import EARLY_WILDCARD, LAYOUT, Flaw
from agentls.hosts.claude.permissions.tool_names import check_tool, tool_offers
from agentls.hosts.claude.tools import TOOLS
from agentls.model.facts import Action, NameKind
from agentls.model.findings import Fix, Severity
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.language import Language, Offer, Token
from agentls.schema.samples import sample_commands
from agentls.schema.tools import is_listed
from agentls.schema.wording import code, respell
from agentls.syntax.anchors import ANCHOR_WORDS, split_anchor
from agentls.syntax.rules import ParsedRule, joined_rules, parse_rule, split_list
from agentls.syntax.tree import Edit, Mapping, Scalar, Span
from agentls.syntax.writing import inline

if TYPE_CHECKING:
    from agentls.syntax.editor import Editor

_NAMED: dict[str | None, NameKind] = {"Agent": "agent", "Skill": "skill"}
_INTERPRETERS = ("bash", "sh", "node", "npx", "python", "python3")
_DEEPEST = 6  # folders of a path that are looked for in other rules
_LONGEST = 1000  # some flaws take quadratic time to find, and no pattern that people write is longer


class Rules(Language):
    """The rules of one place. Only the first thing that is wrong with a rule is reported."""

    splitting = "Write one rule for each"

    def __init__(self, reaction: str, *known_flaws: Flaw, action: Action | None = None) -> None:
        self.reaction = reaction
        self.flaws = (*LAYOUT, *known_flaws)
        self.action = action
        # A lost approval costs a question. A lost limit lets the call through.
        self.severity: Severity = "warning" if action == "allow" else "error"

    def check(self, node: Scalar, context: Context) -> None:
        rule = parse_rule(node.text)
        if parts := _several(node.text):
            self._report_several(node, parts, context)
        elif len(node.text) <= _LONGEST and self._report_flaw(node, context):
            return
        elif rule.fault:
            self._report_parentheses(node, rule.fault, context)
        elif node.text:
            check_tool(node, rule.tool, context, self.reaction, self.severity)
            for kind, span in _names(rule):
                context.refer(kind, node.text[span.start : span.end], context.within(node, *span))

    def split(self, editor: "Editor", node: Scalar, parts: list[str], parent: Mapping) -> list[Edit]:
        if not editor.notation.has_plain_strings:
            return [Edit(node.start, node.end, ", ".join(map(inline, parts)))]
        return editor.retext(node, ", ".join(parts))

    def tokens(self, text: str) -> Iterable[Token]:
        return TOOLS.rule_tokens(parse_rule(text), _NAMED)

    def explain(self, text: str) -> str:
        rule = parse_rule(text)
        if rule.fault or not text or len(text) > _LONGEST or _several(text):
            return ""
        if first := _first_flaw(self, text):
            return f"This rule does not do what it seems to: {first[0].cause}."
        known = TOOLS.resolve(rule.name) or rule.name.startswith("mcp__") or "*" in rule.name
        return f"Matches {_meaning(rule)}." if known else ""

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        tool, opened, inside = before.partition("(")
        if not opened:
            return tool_offers(0)
        if kind := _NAMED.get(TOOLS.resolve(tool)):
            return [Offer(len(before) - len(re.split(r"[, ]", inside)[-1]), names=kind)]
        return (
            [Offer(len(tool) + 1, {"domain:": "Limits the rule to one site."})] if tool == "WebFetch" else ()
        )

    def _report_parentheses(self, node: Scalar, fault: Span, context: Context) -> None:
        text, at = node.text, context.within(node, *fault)
        cause = (
            "this parenthesis has no matching one"
            if text[fault.start] in "()"
            else "a rule must end at its last `)`"
        )
        is_unclosed = text[fault.start] == "(" and not parse_rule(text).specifier
        fix = respell(node, f"{text})") if is_unclosed else None
        context.reject("invalid-rule", at, cause, cost=self._cost(), fix=fix)
        found = context.findings.get((at, "invalid-rule"))
        if found and re.fullmatch(r"Bash\([^*()]*\w", text) and (wider := respell(node, f"{text} *)")):
            context.findings[at, "invalid-rule"] = found._replace(
                fixes=(*found.fixes, wider._replace(editor_only=True))
            )

    def _report_several(self, node: Scalar, parts: list[str], context: Context) -> None:
        parent = context.parents[-1]
        fix = Fix(self.splitting, lambda editor: self.split(editor, node, parts, parent))
        context.report(
            "dead-rule",
            node,
            "these rules are written as one string and read as one rule",
            self.reaction,
            f"{fix.title}.",
            severity=self.severity,
            fix=fix,
        )

    def _report_flaw(self, node: Scalar, context: Context) -> bool:
        if not (first := _first_flaw(self, node.text)):
            return False
        flaw, found = first
        at = context.within(node, *found.span("at" if found.groupdict().get("at") else 0))
        mended = flaw.mended(found)
        advice = flaw.advice or (f"Write {code(mended)}." if mended else "")
        cost, fix = self._cost(flaw), respell(node, mended)
        further = _first_flaw(self, mended) if mended else None
        if further and not further[0].rewrite and further[0].code == "dead-rule":  # mending would not help
            advice, fix = f"Besides, {further[0].cause}. {further[0].advice}".strip(), None
        elif mended and flaw.code != "broad-rule" and (cover := _listed_cover(mended, node, context)):
            advice, fix = f"{code(cover)} is listed too, so you can remove this rule.", None
            cost = cost._replace(severity="information")
        elif mended and self.action == "deny" and (reading := _denial_of_reading(mended, node, context)):
            advice, fix = f"{code(reading)} already blocks changes too, so you can remove this rule.", None
            cost = cost._replace(severity="information")
        elif further and (twice := further[0].mended(further[1])) and not _first_flaw(self, twice):
            advice, fix = f"Write {code(twice)}.", respell(node, twice)
        elif (flaw.needs_proof and self.action == "allow" and _loses_no_approval(node.text, context)) or (
            flaw is EARLY_WILDCARD and _approves_any_program(context)
        ):
            cost = cost._replace(severity="information")
        context.reject(flaw.code, at, flaw.cause, advice, cost=cost, fix=fix)
        return True

    def _cost(self, flaw: Flaw | None = None) -> Cost:
        if flaw is None or flaw.code == "invalid-rule":
            return Cost(self.reaction, severity=self.severity)
        severity = self.severity if (flaw.code, flaw.severity) == ("dead-rule", "error") else flaw.severity
        return Cost(flaw.reaction or self.reaction, "nothing", severity=severity)


class Condition(Rules):
    """A handler's `if`, where two rules need two handlers."""

    splitting = "Write one handler for each"

    def split(self, editor: "Editor", node: Scalar, parts: list[str], parent: Mapping) -> list[Edit]:
        return editor.repeat(parent, node, parts)


@lru_cache(2048)
def _several(text: str) -> list[str]:
    parts = [text[start:end] for start, end in joined_rules(text)]
    names = [parse_rule(part).name for part in parts]
    return parts if sum(bool(TOOLS.resolve(name)) or name.startswith("mcp__") for name in names) > 1 else []


def _is_listed_too(rule: str, faulty: Scalar, context: Context) -> bool:
    own = faulty.text.replace("MultiEdit", "").replace("NotebookEdit", "")  # which end in `Edit`
    spellings = [each for each in (rule, rule.replace(" *)", ":*)")) if "(" in each and each not in own]
    return bool(spellings) and is_listed(spellings, context)


def _listed_cover(mended: str, faulty: Scalar, context: Context) -> str | None:
    """A rule beside the faulty one that does what it was meant to do."""
    if _is_listed_too(mended, faulty, context):
        return mended
    rule = parse_rule(mended)
    if rule.name == "Bash":
        return _first_listed(_wider_commands(rule.content or "", context), faulty, context)
    if context.placement.kind.name != "settings" or (tool := rule.name) not in ("Edit", "Read"):
        return None
    if is_listed([f'"{tool}"', f"{tool}(*)"], context):
        return tool
    return _first_listed((f"{tool}({path})" for path in _wider_paths(rule.content or "")), faulty, context)


def _first_listed(rules: Iterable[str], faulty: Scalar, context: Context) -> str | None:
    return next((each for each in rules if each not in faulty.text and is_listed([each], context)), None)


def _wider_paths(pattern: str) -> list[str]:
    """Everything in each folder that the pattern starts with."""
    if ".." in pattern or pattern.startswith("$"):
        return []
    folders = [pattern[: found.end()] for found in re.finditer(r"\w/", pattern)][:_DEEPEST]
    everything = [] if pattern.startswith(("/", "~")) else ["**", "./**", "**/*"]
    return [*everything, *(f"{folder}**" for folder in folders)]


def _wider_commands(pattern: str, context: Context) -> list[str]:
    """The rules for the first words of a single command, with any arguments."""
    words = re.split(r"[*|;&<>]", pattern)[0].split(" ")[:-1]
    if context.keys[-2:-1] != ["deny"] and re.search(r"[|;&<>]", pattern):
        return []  # one denied command stops a chain, but each needs its own approval
    starts = (" ".join(words[:count]) for count in range(1, min(len(words), 3) + 1))
    return [f"Bash({start}{wildcard})" for start in starts for wildcard in (" *", ":*")]


def _approves_any_program(context: Context) -> bool:
    rules = (f"Bash({name}{wildcard})" for name in _INTERPRETERS for wildcard in (" *", ":*"))
    return is_listed(['"Bash"', "Bash(*)", *rules], context)


def _loses_no_approval(rule: str, context: Context) -> bool:
    if _is_saved_answer(rule, context) or is_listed(['"Bash"', "Bash(*)"], context):
        return True
    commands = re.split(r"&&|\|\|?|;", parse_rule(rule).content or "")
    programs = {command.split()[0].removesuffix(":*") for command in commands if command.strip()} - {
        "cd",
        "*",
    }
    return len(commands) > 1 and all(
        is_listed([f"Bash({each} *)", f"Bash({each}:*)"], context) for each in programs
    )


def _is_saved_answer(rule: str, context: Context) -> bool:
    """Claude Code itself saves whole command lines, when the user answers "don't ask again"."""
    is_whole_line = "*" not in rule and re.search(r"[|;&>]", rule) is not None
    return context.placement.scope == "local" or (is_whole_line and context.placement.kind.name == "settings")


def _denial_of_reading(mended: str, faulty: Scalar, context: Context) -> str | None:
    """Claude Code does not change a file that it may not read."""
    reading = mended.replace("Edit(", "Read(", 1)
    return reading if mended.startswith("Edit(") and _is_listed_too(reading, faulty, context) else None


def _names(rule: ParsedRule) -> Iterable[tuple[NameKind, Span]]:
    """The agents or skill that a specifier names."""
    kind = _NAMED.get(TOOLS.resolve(rule.name))
    if kind and rule.specifier:
        origin = rule.specifier.start
        for start, end in split_list(rule.text[origin : rule.specifier.end], ","):
            name = re.compile(r"/?(?!model:)([\w.:-]*\w)(?:[ :]\*)?").fullmatch(
                rule.text, origin + start, origin + end
            )
            if name:
                yield kind, Span(*name.span(1))


def _meaning(rule: ParsedRule) -> str:
    tool, content = TOOLS.resolve(rule.name), rule.content
    if not content or content == "*":
        if server := re.fullmatch(r"mcp__((?:(?!__)[^*])+)(?:__\*)?", rule.name):
            return f"every tool of the MCP server {code(server[1])}"
        return (
            f"every tool whose name matches {code(rule.name)}"
            if "*" in rule.name
            else f"every call of {code(rule.name)}"
        )
    if tool in ("Bash", "PowerShell"):
        if prefix := re.fullmatch(r"([^*]+)[ :]\*", content):
            return f"the command {code(prefix[1])}, alone or with any arguments"
        if "*" in content:
            return f"commands that match {code(content)}, where `*` stands for any text"
        return f"exactly the command {code(content)}"
    if tool in ("Read", "Edit", "Write", "Glob", "NotebookEdit"):
        anchor, _ = split_anchor(content)
        start = "" if anchor == "working folder" else f", relative to {ANCHOR_WORDS[anchor]}"
        return f"{code(rule.name)} on paths that match {code(content)} as in a `.gitignore`{start}"
    if tool == "WebFetch":
        return f"requests to {code(content.removeprefix('domain:'))}"
    return f"calls of {code(rule.name)} for {code(content)}"


@lru_cache(2048)  # a list of rules is read again after each keystroke
def _first_flaw(place: Rules, rule: str) -> tuple[Flaw, re.Match[str]] | None:
    for flaw in place.flaws:
        if (found := flaw.find(rule)) and (not flaw.needs_proof or _misses_own_command(place.action, rule)):
            return flaw, found
    return None


def _misses_own_command(action: Action | None, rule: str) -> bool:
    from agentls.hosts.claude.permissions.shell import pattern_meets  # few rules need the shell's grammar

    pattern = parse_rule(rule).content
    if not pattern:
        return False
    line = sample_commands(pattern)[-1]
    if not re.search("[\"']", line):
        line = re.sub(" +", " ", line).strip()
    return pattern_meets(action, pattern, line) is False
