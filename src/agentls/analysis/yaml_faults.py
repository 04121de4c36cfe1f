"""Reports invalid YAML by what it costs once the host has tried to repair it."""

import re
from bisect import bisect_left

from agentls.analysis.repair_effects import is_faithful, is_rescued, is_unchanged, reading
from agentls.model.findings import THE_HOST, Code, Fix
from agentls.schema.containers import Record
from agentls.schema.context import Context
from agentls.schema.costs import Cost
from agentls.schema.formats import Frontmatter
from agentls.schema.wording import code
from agentls.syntax.lines import line_start
from agentls.syntax.tree import Broken, Edit, Mapping, Node, Pair, Parsed, Problem, Span
from agentls.syntax.yaml import NO_SPACE, RUNS_ON, parse_yaml
from agentls.syntax.yaml_events import COLON_IN_VALUE

_NESTED_PAIR = r"""( +)(?:"[^"\n]*"|'[^'\n]*'|[\w-]+): \S"""
_PARAGRAPH = r"\n[ \t]*\r?\n(?![\w-]+:|[\s#-])([^\r\n]+)"


def parse_as_host(text: str, form: Frontmatter, block: Span) -> Node | None:
    """The tree that the host gets from the block, if any."""
    first = _first_pass(text, form, block)
    last = form.second_pass(text, block, form.dialect) if first.problems and form.second_pass else first
    return last.root if isinstance(last, Parsed) and not last.problems else None


def report_faults(context: Context, form: Frontmatter, block: Span) -> tuple[Node, Node | None]:
    """The tree that the author meant, and the host's if it gets one."""
    meant, problems = _first_pass(context.source, form, block)
    if not problems:
        return meant, meant
    if excess := next((problem for problem in problems if problem.over_limit), None):
        context.refusal = context.report(
            "over-limit", excess.span, f"agentls stops checking here: {excess.cause}"
        ).message
        return Broken(*block), None
    second = form.second_pass(context.source, block, form.dialect) if form.second_pass else None
    if isinstance(second, Parsed) and not second.problems:
        return _report_repair(context, meant, problems, second.root), second.root

    cost = second if isinstance(second, Cost) else form.lost
    left = second.problems if isinstance(second, Parsed) else problems
    fatal = {problem for problem in problems if any(_overlap(problem.entry, other.entry) for other in left)}
    if prompt := _start_of_prompt(context.source, block, problems):
        problems = [problem for problem in problems if problem.span.start < prompt.start]
        cause, advice = "the frontmatter is not closed before this text", "Put a line of `---` above it."
        context.reject("invalid-syntax", prompt, cause, advice, cost=cost)
    for problem in problems:
        cause, fix = problem.cause, _remedy(meant, problem)
        if fatal and problem not in fatal:
            _report_repaired(context, problem, fix)
            continue
        if cause == COLON_IN_VALUE and _is_indented_too_far(context.source, problem.span.start):
            cause, fix = "this key is indented further than the key above it", None
        if not fatal:
            victim = _pair_in(meant, left[0].entry)
            cause += (
                f". The attempt to repair that breaks {code(victim.key.text) if victim else 'another line'}"
            )
        context.reject(_code(problem), problem.span, cause, cost=cost, fix=fix)
    context.fault = None
    return meant, None


def _start_of_prompt(text: str, block: Span, problems: list[Problem]) -> Span | None:
    """Without its closing line, the block runs on through the prompt to the first horizontal rule."""
    prose = re.compile(_PARAGRAPH).search(text, *block)
    if not prose or not re.compile(r"\n#+ ").search(text, *block):
        return None
    is_broken_there = any(_overlap(problem.entry, Span(*prose.span(1))) for problem in problems)
    return Span(*prose.span(1)) if is_broken_there else None


def _is_indented_too_far(text: str, at: int) -> bool:
    """YAML takes such a key for more of the value above, and stumbles only on its colon."""
    start = line_start(text, at)
    above = re.compile(_NESTED_PAIR).match(text, line_start(text, max(0, start - 1)))
    own = re.compile(_NESTED_PAIR).match(text, start)
    return bool(above and own and len(own[1]) > len(above[1]))


def _first_pass(text: str, form: Frontmatter, block: Span) -> Parsed:
    return (form.first_pass or parse_yaml)(text, block, form.dialect)


def _report_repair(context: Context, meant: Node, problems: list[Problem], repaired: Node) -> Node:
    """Reports a repair that worked, or seemed to, and fills the gaps in the author's tree from it."""
    if not isinstance(meant, Mapping) or not isinstance(repaired, Mapping):
        context.report("invalid-syntax", problems[0].span, problems[0].cause, "misreads the frontmatter")
        return meant
    got = {key.text: value for key, value in repaired.pairs}
    meant.pairs = [
        Pair(key, got[key.text] if is_rescued(context.source, value, got.get(key.text)) else value)
        for key, value in meant.pairs
    ]
    broken = {problem: _pair_in(meant, problem.entry) for problem in problems}
    spoilt = {pair.key.text for problem, pair in broken.items() if pair and not problem.duplicate}
    sound = {key.text: value for key, value in meant.pairs if key.text not in spoilt}
    harmed = next((k for k in sound if _matters(context, k) and not is_unchanged(sound[k], got.get(k))), None)
    mended: dict[Pair, Pair] = {}
    for problem, pair in broken.items():
        if problem.duplicate and not harmed:
            continue  # the walk reports it
        key = pair.key.text if pair else ""
        faithful = pair is not None and is_faithful(context.source, pair.value, got.get(key))
        fix = _remedy(meant, problem, safe=faithful and not harmed)
        if pair and faithful and key in got:
            mended[pair] = Pair(pair.key, got[key])
        if harmed:
            reaction = f"parses all the keys in another way, and {reading(harmed, got.get(harmed))}"
        elif pair and (faithful or not _matters(context, key)):
            _report_repaired(context, problem, fix)
            continue
        else:
            reaction = reading(key, got.get(key)) if pair else "skips it"
        context.report(_code(problem), problem.span, problem.cause, reaction, fix=fix)
    meant.pairs = [mended.get(pair, pair) for pair in meant.pairs]
    return meant


def _report_repaired(context: Context, problem: Problem, fix: Fix | None) -> None:
    advice = f"{THE_HOST} repairs this, but other programs may refuse the file."
    cause = f"this is not valid YAML: {problem.cause}"
    context.report("repaired-syntax", problem.span, cause, advice=advice, severity="information", fix=fix)


def _matters(context: Context, key: str) -> bool:
    """Whether the host does anything with a top-level key."""
    shapes = context.placement.kind.shape.alternatives()
    return any(not isinstance(s, Record) or key in s.fields or s.unknown.kept for s in shapes)


def _code(problem: Problem) -> Code:
    return "duplicate-key" if problem.duplicate else "invalid-syntax"


def _remedy(root: Node, problem: Problem, *, safe: bool = False) -> Fix | None:
    """The fix for a broken one-line value, or for the one line of a nested entry that breaks it."""
    if problem.cause == NO_SPACE:
        at = problem.span.start + 1
        return Fix("Add the space", lambda editor: [Edit(at, at, " ")])
    pair = _pair_in(root, problem.entry)
    if problem.duplicate or problem.cause == RUNS_ON or not pair:
        return None
    return Fix("Quote the value", lambda editor: editor.quote_broken(pair, problem.span), safe)


def _pair_in(root: Node, entry: Span) -> Pair | None:
    pairs = root.pairs if isinstance(root, Mapping) else []
    index = bisect_left(pairs, entry.start, key=lambda pair: pair.key.start)
    return pairs[index] if index < len(pairs) and entry.start <= pairs[index].key.start < entry.end else None


def _overlap(a: Span, b: Span) -> bool:
    return a.start < b.end and b.start < a.end
