"""A hook group's `matcher`: everything, a list of exact names, or a JavaScript regex."""

import re
from functools import cache, partial

from agentls.hosts.claude.hooks.events import TAKE_IF
from agentls.hosts.claude.permissions.tool_names import check_tool, refer_to_server
from agentls.hosts.claude.tools import RETIRED, TOOLS
from agentls.model.findings import THE_RELEASE, Fix, Severity
from agentls.schema.context import Context
from agentls.schema.hooks import TOOL_NAME, Event
from agentls.schema.matchers import Matching, report_needless_matcher
from agentls.schema.spelling import nearest
from agentls.schema.tools import Toolbox
from agentls.schema.wording import code, codes, did_you_mean, respell
from agentls.syntax.regex import NAME_GROUP, names_in, regex_error, regex_finds
from agentls.syntax.rules import parse_rule, split_list
from agentls.syntax.tree import Mapping, Scalar, Sequence, Span

_NEVER = "never runs these hooks for it"
_TOOL_NAMES = [*TOOLS.tools, *TOOLS.aliases]


def exact_names(matcher: str, event: Event) -> list[Span] | None:
    """The names in a matcher that is a list; None for a regex."""
    allowed = r"[\w|]*" if event.name in ("FileChanged", "StopFailure") else r"[\w|, -]*"
    return split_list(matcher, "|,") if re.fullmatch(allowed, matcher, re.ASCII) else None


@cache
def matching(event: Event) -> Matching:
    def picks(matcher: str, subjects: list[str]) -> list[str] | None:
        if (spans := exact_names(matcher, event)) is None:
            return regex_finds(matcher, subjects)
        names = {matcher[start:end] for start, end in spans}
        return [subject for subject in subjects if subject in names]

    return Matching(
        "A matcher is either a list of exact names, or a JavaScript regular expression that may match any "
        "part of the value.",
        picks,
        tools=TOOLS if event.subject == TOOL_NAME else Toolbox({}),
        mcp="mcp__{}__",
        exact_names=partial(exact_names, event=event),
        check=_check,
    )


def selects(matcher: str, event: Event, subject: str) -> bool | None:
    """Whether the group's hooks run for `subject`; None where the regex is too costly to try."""
    return matching(event).selects(matcher, subject) if event.subject else True


def _check(event: Event, node: Scalar, context: Context) -> bool:
    """Claude Code's two forms of matcher leave no fault to the shared checks."""
    if node.text == ".*":
        return True
    if not event.subject:
        report_needless_matcher("ignored-key", event, node, context)
    elif (names := exact_names(node.text, event)) is not None:
        for name in names:
            _check_name(event, node, name, context)
    elif event.name != "FileChanged":
        _check_regex(event, node, context)
    else:
        _check_watched_paths(node, context)
    return True


def _check_watched_paths(node: Scalar, context: Context) -> None:
    """Each part is a path to watch. The whole is also a regex that the changed file's name must match."""
    parts = node.text.split("|")
    may_watch_folder = any(re.fullmatch(r"(?:.*/)?[\w-]+/?", part) and "*" not in part for part in parts)
    if "*" in node.text and not may_watch_folder and ".*" not in parts:
        cause = "`FileChanged` takes exact file names and no wildcards"
        advice = "List the names, separated by `|`."
    elif all(re.fullmatch(r"[\w.-]*/[\w./-]*", part) for part in parts):
        cause = "`FileChanged` compares its matcher with the file's name alone, without the folder"
        advice = "Add `|.*`, which matches every name."
    else:
        return
    context.report("dead-matcher", node, cause, _NEVER, advice, severity="warning")


def _check_name(event: Event, node: Scalar, span: Span, context: Context) -> None:
    name, values = node.text[span.start : span.end], event.values
    if " " in name and (event.subject == TOOL_NAME or values):
        words = name.split()
        if set(words) <= {*values, *_TOOL_NAMES}:
            _report_dead(
                node, span, context, "names must be separated by `|` and not by spaces", "|".join(words)
            )
        else:
            _report_dead(node, span, context, f"a matcher is compared with {event.subject} only")
    elif event.subject == TOOL_NAME and re.fullmatch(r"mcp__(?:(?!__).)*(?:__)?", name):
        meant = "mcp__.*" if name == "mcp__" else f"{name.removesuffix('__')}__.*"
        _report_dead(node, span, context, "a matcher without a pattern must be a tool's full name", meant)
    elif event.subject == TOOL_NAME:
        check_tool(node, span, context, _NEVER)
    elif values and name not in values:
        meant_value = nearest(name, values)
        cause = f"{event.subject} is never {code(name)} in {THE_RELEASE}"
        advice = did_you_mean(meant_value) or f"Use {codes(values)}."
        severity: Severity = "error" if meant_value else "warning"
        fix = respell(node, meant_value, *span)
        context.report(
            "dead-matcher", context.within(node, *span), cause, _NEVER, advice, severity=severity, fix=fix
        )
    elif event.names:
        context.refer(event.names, name, context.within(node, *span), _NEVER)


def _check_regex(event: Event, node: Scalar, context: Context) -> None:
    text = node.text
    error = regex_error(text)
    if event.subject == TOOL_NAME and _check_joined_names(node, context):
        return
    if not error and "||" in text and regex_finds(text, ["\0"]):
        cause = "a matcher is a regular expression, where the nothing between `||` matches every name"
        at = context.within(node, text.index("||"), text.index("||") + 2)
        advice = f"It is compared with {event.subject} only. Separate names with a single `|`."
        context.report("broad-rule", at, cause, "runs these hooks every time", advice, severity="warning")
        return
    group = re.fullmatch(r"\^?\((?:\?:)?(\w[^()]*)\)\$?", text)
    start, end = group.span(1) if group else (0, len(text))
    branches = [Span(start + a, start + b) for a, b in split_list(text[start:end], "|")]
    rules = [
        span for span in branches if event.subject == TOOL_NAME and _is_rule(text[span.start : span.end])
    ]
    for span in rules:
        cause = "a matcher is compared with the tool's name, not with its input"
        advice = "Name the tool here, and put the rule in the handler's `if`."
        fix = _move_to_if(node, context.parents[-1]) if len(branches) == 1 and event.name in TAKE_IF else None
        context.report("dead-matcher", context.within(node, *span), cause, _NEVER, advice, fix=fix)
    if error and not rules:
        meant = ".*" if text == "**" else None
        advice = "To match any text, write `.*`." if text.startswith("*") else ""
        cause = f"this is not a valid JavaScript regular expression ({error})"
        context.report(
            "invalid-matcher", node, cause, "never runs these hooks", advice, fix=respell(node, meant)
        )
    elif not error:
        for span in branches:
            if span not in rules:
                _check_branch(event, node, span, context)


def _check_joined_names(node: Scalar, context: Context) -> bool:
    """Tools' names with something else than `|` between or around them: `Write;Bash`, `[Write|Bash]`."""
    names = re.findall(r"\w+", node.text)
    if not names or not all(name in _TOOL_NAMES or name in RETIRED for name in names):
        return False
    meant = "|".join(names)
    if re.fullmatch(r"""\[[\w|, "']+\]""", node.text):
        cause, reaction = (
            "square brackets match any single letter that is between them",
            "runs these hooks for other tools too",
        )
        fix = respell(node, meant)
        context.report("broad-rule", node, cause, reaction, did_you_mean(meant), severity="warning", fix=fix)
    elif re.fullmatch(r"\w+(?: ?(?:[;+./]|&&?|\\\|) ?\w+)+", node.text):
        _report_dead(node, Span(0, len(node.text)), context, "only `|` or a comma separates names", meant)
    elif len(names) == 1 and node.text == f"!{meant}":
        cause = "`!` does not negate a matcher"
        _report_dead(node, Span(0, len(node.text)), context, cause, f"^(?!{meant}$)")
    else:
        return False
    return True


def _check_branch(event: Event, node: Scalar, span: Span, context: Context) -> None:
    branch, values = node.text[span.start : span.end], list(event.values)
    if regex_error(branch):
        return  # only a piece of a larger construct
    if event.subject == TOOL_NAME:
        _check_tool_branch(node, span, context)
    elif values and regex_finds(branch, values) == []:
        cause = f"{event.subject} never matches this regular expression"
        _report_dead(node, span, context, cause, severity="warning")
    elif event.names and (name := re.compile(r"\^?([\w:-]+)\$?").fullmatch(node.text, *span)):
        # A plugin's `kit:helper` makes a regex by its colon alone.
        context.refer(event.names, name[1], context.within(node, *name.span(1)))


def _check_tool_branch(node: Scalar, span: Span, context: Context) -> None:
    text, branch = node.text, node.text[span.start : span.end]
    if text.endswith(" ", 0, span.start) or text.startswith(" ", span.end):
        _report_dead(node, span, context, "the spaces around this are part of the regular expression")
    elif regex_finds(branch, _TOOL_NAMES) != []:
        return
    elif (
        re.fullmatch(r"mcp__[\w-]*\*[\w*-]+", branch)
        and regex_finds(branch, [branch.replace("*", "x")]) == []
    ):
        cause = "in a regular expression, `*` only repeats the character before it"
        _report_dead(node, span, context, cause, branch.replace("*", ".*"))
    elif re.search(r"""[ "'=/,;:!&]|\\\.""", re.sub(r"\[[^]]*\]|\{[^}]*\}|\(\?<?[:!=]", "", branch)):
        _report_dead(
            node,
            span,
            context,
            "this regular expression is compared with the tool's name, and no name can match it",
        )
    elif group := re.compile(rf"\^?mcp__({NAME_GROUP})__").match(text, *span):
        for name in names_in(text, Span(*group.span(1))):
            context.refer("mcp-server", text[name.start : name.end], context.within(node, *name))
    elif "mcp__" in branch:
        refer_to_server(node, span, context)
    elif server := re.compile(r"\^?(mcp_([A-Za-z0-9-]+)_)").match(text, *span):
        cause = "an MCP tool is named `mcp__server__tool`"
        _report_dead(node, Span(*server.span(1)), context, cause, f"mcp__{server[2]}__")
    elif word := re.compile(r"\^?([A-Za-z]+)(?:\$|\.\*)?").fullmatch(text, *span):
        _check_word(node, Span(*word.span(1)), context)


def _check_word(node: Scalar, span: Span, context: Context) -> None:
    """A word in a regex that finds no built-in tool."""
    word = node.text[span.start : span.end]
    if word in RETIRED or not (meant := nearest(word, TOOLS.tools)):
        return
    if not word.islower() or word == "bash" or node.text.startswith("^"):
        _report_dead(node, span, context, f"no tool is called {code(word)}", meant)
    elif word == meant.lower() and meant not in node.text:
        cause = f"upper and lower case differ here, and {code(word)} can match only the names of MCP tools"
        at, fix = context.within(node, *span), respell(node, meant, *span)
        reaction = f"never runs these hooks for {code(meant)}"
        context.report("dead-matcher", at, cause, reaction, severity="warning", fix=fix)


def _is_rule(branch: str) -> bool:
    """`Bash(git *)` or `Edit:*.ts`, unless it happens to be a regex that works, such as `Task(Get|List)`."""
    tool = re.match(r"\^?(\w+)(?: ?\\?\(|:)", branch)
    return bool(tool and TOOLS.resolve(tool[1])) and regex_finds(branch, _TOOL_NAMES) == []


def _report_dead(
    node: Scalar,
    span: Span,
    context: Context,
    cause: str,
    meant: str | None = None,
    severity: Severity = "error",
) -> None:
    at, fix = context.within(node, *span), respell(node, meant, *span)
    context.report("dead-matcher", at, cause, _NEVER, did_you_mean(meant), severity=severity, fix=fix)


def _move_to_if(node: Scalar, group: Mapping) -> Fix | None:
    rule, listed = parse_rule(node.text), group.get("hooks")
    handlers = (
        [item for item in listed.items if isinstance(item, Mapping)] if isinstance(listed, Sequence) else []
    )
    if (
        rule.fault
        or not rule.specifier
        or not TOOLS.resolve(rule.name)
        or any(item.pair("if") for item in handlers)
    ):
        return None
    return Fix(
        "Move the rule to `if`",
        lambda editor: [
            *editor.retext(node, rule.name),
            *(edit for handler in handlers for edit in editor.add(handler, {"if": node.text})),
        ],
    )
