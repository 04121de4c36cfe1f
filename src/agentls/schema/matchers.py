"""The matcher of a hook, for any host that can say which subjects a matcher picks."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from agentls.model.findings import Code, Severity
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.hooks import TOOL_NAME, Event
from agentls.schema.language import Language, Offer, Token
from agentls.schema.spelling import nearest
from agentls.schema.tools import Toolbox
from agentls.schema.wording import code, codes, did_you_mean, respell
from agentls.syntax.regex import NAME_GROUP, names_in, regex_error
from agentls.syntax.tree import Scalar, Span

_MOST_EXAMPLES = 11
_NEVER = "never runs these hooks"
_NEVER_FOR_IT = "never runs these hooks for it"
_RULE = r"\w+\([^()| :/*]*+[ :/*][^()|]*+\)"  # as in `Bash(git *)`


class Matching(NamedTuple):
    """How a host compares a matcher with an event's subject."""

    doc: str
    picks: Callable[[str, list[str]], list[str] | None]  # None: too costly to find out
    everything: tuple[str, ...] = ("", "*")
    error: Callable[[str], str | None] = regex_error
    tools: Toolbox = Toolbox({})
    all_tools: bool = False  # the host has no built-in tools besides these
    mcp: str = ""  # how the name of an MCP tool starts, with `{}` for its server
    severity: Severity = "error"  # of a matcher that picks nothing
    invalid: Cost | None = None  # what one that does not compile costs, if not the same as any fault
    # The names in a matcher that is a plain list; None for any other.
    exact_names: Callable[[str], list[Span] | None] = lambda matcher: None
    # Reports the faults that are this host's own. True if that leaves nothing more to say.
    check: Callable[[Event, Scalar, Context], bool] = lambda event, node, context: False

    def selects(self, matcher: str, subject: str) -> bool | None:
        """None if that is too costly to find out. A tool also goes by its aliases."""
        if not matcher or matcher in self.everything:
            return True
        aliases = [alias for alias, tool in self.tools.aliases.items() if tool == subject]
        picked = self.picks(matcher, [subject, *aliases])
        return None if picked is None else bool(picked)


class Matcher(Language):
    def __init__(self, event: Event, matching: Matching) -> None:
        self.event = event
        self.matching = matching
        self.tools = matching.tools if event.subject == TOOL_NAME else Toolbox({})
        self.subjects = [*event.values, *self.tools.tools, *self.tools.aliases]

    def check(self, node: Scalar, context: Context) -> None:
        text, event, matching = node.text, self.event, self.matching
        if text in matching.everything or matching.check(event, node, context):
            return
        if not event.subject:
            if text not in ("", "*", ".*"):
                report_needless_matcher("dead-matcher", event, node, context)
        elif error := matching.error(text):
            cause = f"this matcher is not a valid regular expression ({error})"
            meant = ".*" if text in ("", "*") else None
            advice, fix = did_you_mean(meant), respell(node, meant)
            context.reject("invalid-matcher", node, cause, advice, cost=matching.invalid, fix=fix)
        elif self.tools.tools and re.fullmatch(_RULE, text) and self._is_dead(text):
            cause = "a matcher is compared with the tool's name, not its arguments"
            context.report("dead-matcher", node, cause, _NEVER, severity=matching.severity)
        elif self.subjects and re.fullmatch(r"\w+(?: *, *\w+)+", text):
            meant = re.sub(r" *, *", "|", text)
            meant = None if self._is_dead(meant) else meant
            cause, advice, fix = (
                "a comma does not separate names in a matcher",
                did_you_mean(meant),
                respell(node, meant),
            )
            context.report("dead-matcher", node, cause, _NEVER, advice, severity=matching.severity, fix=fix)
        elif event.values and self._is_dead(text):
            self._report_dead(node, Span(0, len(text)), context, _NEVER)
        else:
            for span in _words(text):
                self._check_word(node, span, context)
            if self.tools.tools and matching.mcp:
                self._check_servers(node, context)

    def tokens(self, text: str) -> Iterable[Token]:
        for part in re.finditer(r"[\w-]+|[^\w\s-]+", text):
            span = Span(*part.span())
            if not re.match(r"[\w-]", part[0]):
                yield Token(span, "operator")
            else:
                yield self.tools.token(text, span) if self.tools.tools else Token(span, "value")

    def explain(self, text: str) -> str:
        subject = self.event.subject
        if text in self.matching.everything or not subject:
            return f"Matches every {code(self.event.name)}."
        if (spans := self.matching.exact_names(text)) is not None:
            names = [text[start:end] for start, end in spans]
            is_dead = self.tools.tools and self._is_dead(text) and all(name.count("__") < 2 for name in names)
            return "" if is_dead else f"Matches when {subject} is exactly {codes(names)}."
        picked = self.matching.picks(text, self.subjects) or []
        examples = f" It matches {codes(picked, 'and')}." if 0 < len(picked) <= _MOST_EXAMPLES else ""
        return f"This is compared with {subject}.{examples} {self.matching.doc}"

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        start = max(map(before.rfind, "|,(^ ")) + 1
        if before.endswith("(?:", 0, start + 2):
            start += 2
        values = dict.fromkeys(self.event.values, f"One possible value of {self.event.subject}.")
        yield Offer(start, self.tools.tools or values, self.event.names)
        if self.tools.tools and self.matching.mcp:
            yield Offer(start, names="mcp-server", pattern=f"{self.matching.mcp}.*")

    def _is_dead(self, matcher: str) -> bool:
        return self.matching.picks(matcher, self.subjects) == []

    def _is_spare(self, word: str, matcher: str) -> bool:
        """A matcher that is shared between hosts lists each one's names, and tools that only some have."""
        if word not in self.tools.foreign:
            return False
        twin, picked = self.tools.foreign[word], self.matching.picks(matcher, self.subjects) or ()
        return twin in map(self.tools.resolve, picked) if twin else bool(picked)

    def _check_word(self, node: Scalar, span: Span, context: Context) -> None:
        word = node.text[span.start : span.end]
        if self.event.names:
            context.refer(self.event.names, word, context.within(node, *span), _NEVER_FOR_IT)
        elif not self._is_dead(word) or word.startswith("mcp"):
            return
        elif self.event.values:
            self._report_dead(node, span, context, _NEVER_FOR_IT)
        elif self.matching.all_tools or word in self.tools.foreign or nearest(word, self.subjects):
            severity = "information" if self._is_spare(word, node.text) else self.matching.severity
            self.tools.check(node, span, context, _NEVER_FOR_IT, severity)

    def _check_servers(self, node: Scalar, context: Context) -> None:
        prefix = self.matching.mcp
        for found in re.finditer(
            rf"\b(?:{prefix.format(f'([a-zA-Z0-9:-]+|{NAME_GROUP})')}|mcp__)", node.text
        ):
            if found[1]:
                for span in names_in(node.text, Span(*found.span(1))):
                    name = node.text[span.start : span.end]
                    context.refer("mcp-server", name, context.within(node, *span), _NEVER_FOR_IT)
            elif not prefix.startswith("mcp__"):
                cause = f"an MCP tool is named {code(prefix.format('<server>') + '<tool>')}"
                at = context.within(node, *found.span())
                context.report("dead-matcher", at, cause, _NEVER_FOR_IT, severity="warning")

    def _report_dead(self, node: Scalar, span: Span, context: Context, reaction: str) -> None:
        written, values = node.text[span.start : span.end], self.event.values
        meant = nearest(written, values)
        context.report(
            "dead-matcher",
            context.within(node, *span),
            f"{code(written)} matches none of {codes(values, 'and')}",
            reaction,
            did_you_mean(meant) or self.matching.doc,
            severity=self.matching.severity,
            fix=respell(node, meant, *span),
        )


def _words(matcher: str) -> list[Span]:
    """The alternatives that are plain names, as in `a|b.*|c` and `^(a|b)$`."""
    listed = re.fullmatch(r"\^?(?:\((?:\?:)?)?([^()\[\]]*?)\)?\$?", matcher)
    if not listed:
        return []
    parts = re.compile(r"[^|]+").finditer(matcher, *listed.span(1))
    return [Span(*part.span()) for part in parts if re.fullmatch(r"[\w-]+", part[0])]


def report_needless_matcher(as_code: Code, event: Event, node: Scalar, context: Context) -> None:
    """For an event that takes none. One that just repeats the event's name was not meant to select."""
    severity: Severity = "information" if node.text.lower() == event.name.lower() else "warning"
    cause = f"{code(event.name)} takes no matcher"
    context.report(as_code, node, cause, "runs these hooks every time", severity=severity)
