"""What the hosts' hooks have in common: events, groups of handlers, and timeouts."""

from collections.abc import Callable, Iterable
from collections.abc import Mapping as Table
from functools import partial
from typing import NamedTuple

from agentls.schema.containers import Field, Mistake, Record, Unknown
from agentls.schema.context import Context
from agentls.schema.findings import Cost, Fix, NameKind
from agentls.schema.shapes import Deferred, OneOf, Shape
from agentls.schema.wording import code, codes
from agentls.syntax.tree import Mapping, Node, Scalar

TOOL_NAME = "the tool name"  # the subject of a tool event

# Names that people carry over to the hosts whose events are called `PreToolUse` and so on.
BEFORE_AND_AFTER = {
    theirs: Mistake(instead=ours, severity="error")
    for theirs, ours in {
        "BeforeTool": "PreToolUse",
        "AfterTool": "PostToolUse",
        "BeforeAgent": "UserPromptSubmit",
        "AfterAgent": "Stop",
        "PreCompress": "PreCompact",
    }.items()
}


class Event(NamedTuple):
    name: str
    fires: str  # a sentence
    subject: str = ""  # what the matcher is compared with, such as "the tool name"; empty: no matcher
    values: tuple[str, ...] = ()  # every value that the subject can take, where they are few
    names: NameKind | None = None  # or the kind of name that it is
    handlers: tuple[str, ...] = ()  # the handler types that it runs; empty: all
    stdin: str = ""  # the fields of its own that a hook receives
    exit_two: str = ""  # completes "Exit code 2 ___."

    @property
    def doc(self) -> str:
        matcher = f"compared with {self.subject}" if self.subject else "none; the hooks always run"
        facts = {
            "Matcher": matcher + (f" ({codes(self.values)})" if self.values else ""),
            "Handlers": codes(self.handlers, "and"),
            "Input on stdin": self.stdin,
            "Exit code 2": self.exit_two,
        }
        return "\n".join(
            [f"{self.fires}\n", *(f"- {label}: {fact}." for label, fact in facts.items() if fact)]
        )


def events_record(
    events: Iterable[Event],
    hooks_of: Callable[[Event], Shape],
    *,
    cost_of: Callable[[Event], Cost | None],
    template_of: Callable[[Event], object] | None = None,
    others: Table[str, Field] | None = None,
    unique: bool = False,
    mistakes: Table[str, Mistake] | None = None,
    unknown: Unknown = Unknown("warning", "never runs these hooks"),  # noqa: B008
) -> Record:
    """The map from each event to its hooks. `others` are keys that may stand beside the events."""
    fields = {
        event.name: Field(
            Deferred(partial(hooks_of, event)),
            event.doc,
            cost=cost_of(event),
            restricts=True,
            template=(template_of or group_template)(event),
        )
        for event in events
    }
    return Record(
        {**fields, **(others or {})},
        noun="hook event",
        unknown=unknown,
        mistakes=mistakes,
        names="events",
        unique=unique,
    )


def group_template(event: Event) -> list[dict[str, object]]:
    matcher = f"${{1|{','.join(event.values)}|}}" if event.values else "${1:*}"
    handlers = {"hooks": [{"type": "command", "command": "${2:./script.sh}"}]}
    return [{"matcher": matcher, **handlers} if event.subject else {**handlers}]


def grouped(group: Record, cost: Cost | None = None) -> Shape:
    """A group of handlers, with one clear message for a handler that was written in its place."""

    def check(node: Mapping, value: object, context: Context) -> None:
        cause, advice = "this handler is not inside a group", "Put it in a `hooks` list."
        title = "Wrap the handler in a group"
        fix = Fix(title, lambda editor: editor.wrap(node, "hooks", in_list=True, keep="matcher"))
        context.reject("missing-key", context.head(node), cause, advice, cost=cost, fix=fix)

    def choose(node: Node) -> Shape:
        is_handler = (
            isinstance(node, Mapping)
            and not node.pair("hooks")
            and (node.pair("type") or node.pair("command"))
        )
        return stray if is_handler else group

    stray = Record({}, unknown=Unknown(None), check=check)
    return OneOf(group, choose=choose)


def duration(seconds: float) -> str:
    """A length of time as a person would say it."""
    for unit, size in ("days", 86400), ("h", 3600), ("min", 60), ("s", 1):
        if seconds >= 2 * size or (size == 1 and seconds >= 1):
            return f"{seconds / size:,.0f} {unit}" if seconds >= 10 * size else f"{seconds / size:.2g} {unit}"
    return f"{seconds * 1000:.3g} ms"


def check_seconds(node: Scalar, seconds: float, context: Context) -> None:
    """For a timeout in seconds: a round number of thousands was meant as milliseconds."""
    if (
        seconds >= 1000
        and (seconds % 1000 == 0 or seconds > 7200 or seconds in (1500, 2500))
        and seconds != 86400
    ):
        _wrong_unit(node, context, "seconds", seconds, seconds / 1000)


def check_milliseconds(node: Scalar, milliseconds: float, context: Context) -> None:
    """For a timeout in milliseconds: no process starts within so few."""
    if 0 < milliseconds <= 120:
        _wrong_unit(node, context, "milliseconds", milliseconds / 1000, milliseconds * 1000)


def _wrong_unit(node: Scalar, context: Context, unit: str, seconds: float, meant: float) -> None:
    number = int(meant) if meant % 1 == 0 else meant
    advice = f"For {duration(meant if unit == 'seconds' else meant / 1000)}, write {code(str(number))}."
    fix = Fix(f"Change to {code(str(number))}", lambda editor: editor.replace(node, number))
    reaction = f"allows {duration(seconds)}"
    context.report(
        "timeout-unit", node, f"this timeout is in {unit}", reaction, advice, severity="warning", fix=fix
    )
