"""What a host does with a call, in its main conversation or in one agent."""

from collections.abc import Sequence
from typing import NamedTuple

from agentls.convert.rulings import Rulings
from agentls.model.facts import Action, Hook, PermissionRule
from agentls.portable.access import Access, Mode
from agentls.portable.terms import Meaning, Notes, Surroundings
from agentls.portable.tools import ASKING, WRITERS, ToolRule
from agentls.project.effective import Effective
from agentls.schema.hooks import TOOL_NAME

STRICTNESS: dict[Action, int] = {"allow": 0, "ask": 1, "deny": 2}
_COMMANDS = ("shell", "power_shell", "monitor")


class Attempt(NamedTuple):
    """A call in the shared vocabulary."""

    tool: str
    argument: str | None = None
    server: str = ""


class Answer(NamedTuple):
    action: Action
    rule: PermissionRule | None = None  # the one that decides
    is_habit: bool = False  # no rule, mode or list says so: it is what the host does when left alone


def plugin_servers(effective: Effective) -> dict[str, str]:
    """How tool names spell the servers of plugins, with the names that they are converted under."""
    servers = (item.fact for item in effective.definitions if item.fact.kind == "mcp-server")
    return {each.spellings[-1]: each.names.own for each in servers if each.origin.scope == "plugin"}


class Conversation:
    """`rules` and `meaning` are those of the agent or skill, if it is not the main conversation."""

    def __init__(
        self,
        rulings: Rulings,
        *,
        agent: str = "",
        rules: Sequence[PermissionRule] = (),
        meaning: Meaning | None = None,
    ) -> None:
        self.rulings = rulings
        self.effective = effective = rulings.effective
        host = effective.host
        self._answers: dict[Attempt, Answer] = {}
        self.plugin_servers = plugin_servers(effective)
        self.names = host.portable().tools
        self.dispatch = host.dispatch() if host.dispatch else None
        in_force = (item for item in effective.rules if item.state in ("active", "conditional"))
        settings = (item.fact for item in in_force if item.fact.origin.scope != "plugin")
        self.rules = [*(rule for rule in settings if rule.agent in ("", agent)), *rules]
        self._decide = rulings.under(self.rules)

        form = host.portable().forms.get("agent")
        access = form.term("tools") if form and form.key_for("tools") and meaning is not None else None
        # A host without tool lists says all of this in rules.
        self._meaning = meaning if meaning and isinstance(access, Access) else {}
        self._access = access if isinstance(access, Access) else None
        self.mode: Mode = self._meaning.get("mode", self._access.default_mode if self._access else "ask")

    @property
    def asks_by_habit(self) -> bool:
        return self.effective.host.portable().asks_by_habit

    def drawn_rules(self) -> list[ToolRule]:
        """Its rules and tool lists in the shared vocabulary."""
        if not self.names:
            return []
        read: list[ToolRule] = []
        notes = Notes.unheard()._replace(around=Surroundings(plugin_servers=self.plugin_servers))
        for rule in self.rules:
            read += self.names.read(rule.text, "approved" if rule.action == "allow" else "denied", notes)
        return [*read, *self._meaning.get("tools", ()), *self._meaning.get("denied", ())]

    def name_of(self, attempt: Attempt) -> str | None:
        """None if the host has no such tool."""
        if not self.names:
            return None
        if attempt.server:
            spellings = (spelt for spelt, own in self.plugin_servers.items() if own == attempt.server)
            return self.names.mcp_name(ToolRule("", (attempt.tool,), server=next(spellings, attempt.server)))
        return next(iter(self.names.named([attempt.tool])), None)

    def lists(self, attempt: Attempt) -> bool:
        return "tools" not in self._meaning or _names(self._meaning["tools"], attempt)

    def answer(self, attempt: Attempt) -> Answer:
        if attempt not in self._answers:
            self._answers[attempt] = self._answer(attempt)
        return self._answers[attempt]

    def _answer(self, attempt: Attempt) -> Answer:
        name = self.name_of(attempt)
        if not name or not self.lists(attempt) or _names(self._meaning.get("denied", ()), attempt):
            return Answer("deny")
        ruling = self._decide(name, attempt.argument)
        rule = next(iter(ruling.rules), None)
        needs_approval = bool(attempt.server) or attempt.tool in ASKING
        if ruling.decision in ("deny", "ask", "allow"):
            answer = Answer(ruling.decision, rule, is_habit=not rule)
        elif rule and rule.action != "allow":
            answer = Answer(rule.action, rule)
        else:
            answer = Answer("ask" if needs_approval else "allow", is_habit=True)
        return self._in_mode(answer, attempt)

    def guards(self, attempt: Attempt) -> list[Hook]:
        """The hooks of the settings that hear of the call before it runs."""
        dispatch, does = self.dispatch, self.names.does if self.names else {}
        if not dispatch or not dispatch.matching:
            return []
        # Hooks see the name of a single tool, where a tool list may take that of a set.
        name = next((name for name in dispatch.tools.tools if attempt.tool in does.get(name, ())), None)
        events = {event.name: event for event in dispatch.events if event.subject == TOOL_NAME}
        before_call = dispatch.fires_on(next(iter(events)), "settings")
        return [
            hook
            for hook, state, _, _ in self.effective.hooks
            if name
            and state == "active"
            and dispatch.fires_on(hook.event, hook.file_kind) == before_call
            and dispatch.matching(events[hook.event]).selects(hook.matcher.text if hook.matcher else "", name)
            is not False
        ]

    def _in_mode(self, answer: Answer, attempt: Attempt) -> Answer:
        changes_things = not attempt.server and attempt.tool in (*WRITERS, "shell")
        if (self.mode == "plan" and changes_things and not answer.rule) or (
            self.mode == "never-ask" and answer.action == "ask"
        ):
            return Answer("deny", answer.rule)
        if answer.action != "ask":
            return answer
        if self.mode == "bypass" and (answer.is_habit or (self._access and self._access.bypass_skips_rules)):
            return Answer("allow")
        if self.mode == "accept-edits" and not attempt.server:
            if self._access and self._access.edit_mode_skips_rules and attempt.tool not in _COMMANDS:
                return Answer("allow")
            if answer.is_habit and attempt.tool in WRITERS:
                return Answer("allow")
        return answer


def _names(rules: Sequence[ToolRule], attempt: Attempt) -> bool:
    if not attempt.server:
        return any(not rule.server and attempt.tool in rule.tools for rule in rules)
    return any(
        rule.server in ("*", attempt.server) and rule.tools[0] in ("*", attempt.tool) for rule in rules
    )
