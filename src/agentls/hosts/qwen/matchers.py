"""Finds the parts of a hook's matcher that never fit."""

import re
from collections.abc import Iterable

from agentls.hosts.qwen.events import TOOL_ID
from agentls.hosts.qwen.matching import EVERYTHING, entries, matched
from agentls.hosts.qwen.rules import complete_tools, refer_to_server
from agentls.hosts.qwen.tools import MATCHER_TOOLS
from agentls.schema.context import Context
from agentls.schema.findings import Severity
from agentls.schema.hooks import Event
from agentls.schema.language import Language, Offer, Token
from agentls.schema.spelling import nearest
from agentls.schema.wording import code, codes, did_you_mean, respell
from agentls.syntax.regex import regex_error, regex_finds
from agentls.syntax.tree import Scalar, Span

_NAME = r"[\w:-]+"
_NEVER = "never runs these hooks for it"


class Matcher(Language):
    def __init__(self, event: Event) -> None:
        self.event = event
        self.is_for_tools = event.subject == TOOL_ID
        self.subjects = [*MATCHER_TOOLS.tools] if self.is_for_tools else [*event.values]

    def check(self, node: Scalar, context: Context) -> None:
        text, parts = node.text, entries(node.text)
        if not text.strip() or any(text[start:end] in EVERYTHING for start, end in parts):
            return
        if not self.event.subject:
            cause = f"{code(self.event.name)} has nothing to match"
            context.report("dead-matcher", node, cause, "runs these hooks every time", severity="warning")
        elif re.fullmatch(rf"{_NAME}(?:\s*,\s*{_NAME})+", text) and (self.subjects or self.event.names):
            piped = re.sub(r"\s*,\s*", "|", text)
            cause, advice = "a comma does not separate names", f"Write {code(piped)}."
            context.report(
                "dead-matcher", node, cause, "never runs these hooks", advice, fix=respell(node, piped)
            )
        else:
            for part in parts:
                self._check_entry(node, part, context)

    def _check_entry(self, node: Scalar, span: Span, context: Context) -> None:
        entry, at = node.text[span.start : span.end], context.within(node, *span)
        if (
            self.is_for_tools
            and (rule := re.fullmatch(r"(\w+)\(.*\)", entry))
            and MATCHER_TOOLS.resolve(rule[1])
        ):
            cause = "a matcher sees the tool's id and not its input"
            context.report(
                "dead-matcher", at, cause, _NEVER, "Name the tool alone, and test the input in the hook."
            )
        elif error := regex_error(entry):
            context.report("invalid-matcher", at, f"this is not a valid regex ({error})", _NEVER)
        elif self.event.names == "command" and entry.startswith("/"):
            fix = respell(node, entry[1:], *span)
            context.report("dead-matcher", at, "a command's name has no slash", _NEVER, fix=fix)
        elif self.event.names and re.fullmatch(_NAME, entry):
            context.refer(self.event.names, entry, at, _NEVER)
        elif self.is_for_tools:
            self._check_tools(node, span, context)
        elif self.subjects and matched(entry, self.subjects) == []:
            meant = nearest(entry, self.subjects)
            others_fit = not meant and matched(node.text, self.subjects)
            context.report(
                "dead-matcher",
                at,
                f"{code(entry)} fits no value of {code(self.event.name)}",
                _NEVER,
                did_you_mean(meant) or f"Use {codes(self.subjects)}.",
                severity="warning" if others_fit else "error",
                fix=respell(node, meant, *span),
            )

    def _check_tools(self, node: Scalar, span: Span, context: Context) -> None:
        entry = node.text[span.start : span.end]
        if "mcp__" in entry:
            refer_to_server(node, node.text.index("mcp__", span.start), context)
        elif not re.fullmatch(_NAME, entry):
            self._check_regex(node, span, context)
        elif matched(entry, self.subjects, are_tools=True) == [] and not entry.startswith("mcp"):
            harmless = self._covers(node.text, MATCHER_TOOLS.foreign.get(entry))
            MATCHER_TOOLS.check(node, span, context, _NEVER, "information" if harmless else "error")

    def _check_regex(self, node: Scalar, span: Span, context: Context) -> None:
        cause = "a regex is compared with tool ids only"
        words = re.compile(r"\w+").finditer(node.text, *span)
        aliases = [word for word in words if word[0][0].isupper() and word[0] in MATCHER_TOOLS.aliases]
        for word in aliases:
            tool = MATCHER_TOOLS.aliases[word[0]]
            severity: Severity = "information" if re.search(rf"\b{tool}\b", node.text) else "error"
            at, fix = context.within(node, *word.span()), respell(node, tool, *word.span())
            reaction = f"never finds {code(word[0])}"
            context.report(
                "dead-matcher", at, cause, reaction, did_you_mean(tool), severity=severity, fix=fix
            )
        entry = node.text[span.start : span.end]
        if aliases or regex_finds(entry, self.subjects) != []:
            return
        if names := regex_finds(entry, [*MATCHER_TOOLS.aliases, *MATCHER_TOOLS.foreign]):
            advice = f"It would fit {code(names[0])}, which is not one."
            context.report("dead-matcher", context.within(node, *span), cause, _NEVER, advice)

    def _covers(self, matcher: str, tool: str | None) -> bool:
        return bool(tool and matched(matcher, [tool], are_tools=True))

    def tokens(self, text: str) -> Iterable[Token]:
        for span in entries(text):
            if not re.compile(_NAME).fullmatch(text, *span):
                yield Token(span, "pattern")
            elif self.is_for_tools:
                yield MATCHER_TOOLS.token(text, span)
            else:
                yield Token(span, "name" if self.event.names else "value")

    def explain(self, text: str) -> str:
        if not self.event.subject or text.strip() in EVERYTHING:
            return "Runs the hooks every time."
        found = matched(text, self.subjects, are_tools=self.is_for_tools)
        if found and len(found) <= 12:
            return f"Runs the hooks when {self.event.subject} is {codes(found)}."
        return f"Runs the hooks when the regex {code(text)} is found in {self.event.subject}."

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        start = max(map(before.rfind, "|(^ ")) + 1
        if self.is_for_tools:
            return complete_tools(start)
        return [Offer(start, dict.fromkeys(self.subjects, f"Says {self.event.subject}."), self.event.names)]
