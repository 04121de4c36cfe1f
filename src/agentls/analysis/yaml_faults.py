"""Reports invalid YAML by what it costs once the host has tried to repair it."""

from agentls.schema.context import Context
from agentls.schema.findings import Code, Cost, Fix
from agentls.schema.formats import Frontmatter
from agentls.schema.wording import code
from agentls.syntax.tree import Broken, Mapping, Node, Pair, Parsed, Problem, Scalar, Span, holds, plain


def parse_as_host(text: str, form: Frontmatter, block: Span) -> Node | None:
    """The tree that the host gets from the block, if any."""
    first = form.first_pass(text, block, form.dialect)
    last = form.second_pass(text, block, form.dialect) if first.problems and form.second_pass else first
    return last.root if isinstance(last, Parsed) and not last.problems else None


def report_faults(context: Context, form: Frontmatter, block: Span) -> tuple[Node, Node | None]:
    """The tree that the author meant, and the host's if it gets one."""
    meant, problems = form.first_pass(context.source, block, form.dialect)
    if not problems:
        return meant, meant
    if excess := next((problem for problem in problems if problem.over_limit), None):
        context.refusal = context.report("over-limit", excess.span, f"agentls stops here: {excess.cause}")
        return meant, None
    second = form.second_pass(context.source, block, form.dialect) if form.second_pass else None
    if isinstance(second, Parsed) and not second.problems:
        return _report_repair(context, meant, problems, second.root), second.root

    cost = second if isinstance(second, Cost) else form.lost
    left = second.problems if isinstance(second, Parsed) else problems
    fatal = [problem for problem in problems if any(_overlap(problem.entry, other.entry) for other in left)]
    for problem in problems:
        fix = _quote(context, meant, problem)
        if problem in fatal:
            kind: Code = "duplicate-key" if problem.duplicate else "invalid-syntax"
            context.reject(kind, problem.span, problem.cause, cost=cost, fix=fix)
        elif fatal:
            _report_repaired(context, problem, fix)
        else:
            victim = _pair_in(meant, left[0].entry)
            name = code(victim.key.text) if victim else "another line"
            cause = f"{problem.cause}. The repair for that breaks {name}"
            context.reject("invalid-syntax", problem.span, cause, cost=cost, fix=fix)
    context.fault = None
    return meant, None


def _report_repair(context: Context, meant: Node, problems: list[Problem], repaired: Node) -> Node:
    """Reports a repair that worked, or seemed to, and fills the gaps in the author's tree from it."""
    if not isinstance(meant, Mapping) or not isinstance(repaired, Mapping):
        context.report("invalid-syntax", problems[0].span, problems[0].cause, "misreads the frontmatter")
        return meant
    broken = [_pair_in(meant, problem.entry) for problem in problems]
    sound = [pair for pair in meant.pairs if pair not in broken and meant.pair(pair.key.text) is pair]
    harmed = [pair for pair in sound if not _same(pair.value, repaired.get(pair.key.text))]
    for problem, pair in zip(problems, broken, strict=True):
        mended = repaired.get(pair.key.text) if pair else None
        if problem.duplicate and not harmed:
            continue  # the walk reports it
        faithful = (
            pair is not None and mended is not None and _is_faithful(context.source, pair.value, mended)
        )
        fix = _quote(context, meant, problem, safe=faithful and not harmed)
        if harmed:
            key = harmed[0].key.text
            reaction = f"parses the whole block another way, and {_reading(key, repaired.get(key))}"
            context.report("invalid-syntax", problem.span, problem.cause, reaction, fix=fix)
        elif faithful:
            _report_repaired(context, problem, fix)
        else:
            reaction = _reading(pair.key.text, mended) if pair else "skips it"
            context.report("invalid-syntax", problem.span, problem.cause, reaction, fix=fix)
        if pair and mended and faithful and pair in meant.pairs:
            meant.pairs[meant.pairs.index(pair)] = Pair(pair.key, mended)
    return meant


def _report_repaired(context: Context, problem: Problem, fix: Fix | None) -> None:
    advice = f"{context.host} repairs this, but other programs may refuse the file."
    cause = f"this is not valid YAML: {problem.cause}"
    context.report("repaired-syntax", problem.span, cause, advice=advice, severity="information", fix=fix)


def _is_faithful(source: str, written: Node, mended: Node) -> bool:
    """Whether a repaired value is what its author plainly meant."""
    if isinstance(mended, Scalar) and isinstance(written, Broken):
        return mended.text == source[written.start : written.end]
    if isinstance(written, Broken):
        return mended.end >= written.end
    return _same(written, mended) or (
        isinstance(mended, Scalar) and mended.text == source[written.start : written.end]
    )


def _same(a: Node, b: Node | None) -> bool:
    if isinstance(a, Scalar) and a.value is None:
        return b is None or not plain(b)
    return b is not None and repr(plain(a)) == repr(plain(b))


def _reading(key: str, value: Node | None) -> str:
    if value is None:
        return f"loses {code(key)}"
    # Only a one-line value of the top level is quoted, since nested ones may be secrets.
    if isinstance(value, Scalar) and not any(word in f"{key} {value.text}" for word in ("env", "headers")):
        return f"reads {code(key)} as the text {code(value.text)}"
    return f"misreads {code(key)}"


def _quote(context: Context, root: Node, problem: Problem, *, safe: bool = False) -> Fix | None:
    """The fix for a broken one-line value, or for the one line of a nested entry that breaks it."""
    pair = _pair_in(root, problem.entry)
    if problem.duplicate or not pair:
        return None
    return Fix("Quote the value", lambda editor: editor.quote_broken(pair, problem.span), safe)


def _pair_in(root: Node, entry: Span) -> Pair | None:
    pairs = root.pairs if isinstance(root, Mapping) else []
    return next((pair for pair in pairs if holds(entry, pair.key.start) and pair.key.start < entry.end), None)


def _overlap(a: Span, b: Span) -> bool:
    return a.start < b.end and b.start < a.end
