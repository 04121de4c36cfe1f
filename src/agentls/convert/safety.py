"""Holds a conversion to three promises, by putting the same calls to the source and the target.

What the source denies stays denied. Nothing that is written allows a call that the source asks about.
Nothing that the target denied or asked about becomes looser.
"""

from collections.abc import Callable, Iterator

from agentls.analysis.facts import facts_of
from agentls.analysis.verdict import Analysis, Verdict
from agentls.convert.breaches import Breach, against_source, against_target
from agentls.convert.conversation import Attempt, Conversation, plugin_servers
from agentls.convert.conversion import Conversion
from agentls.convert.destination import Destination
from agentls.convert.probes import ANY, probes
from agentls.convert.rulings import Rulings
from agentls.convert.source import Source, approvals
from agentls.convert.tightening import tightened
from agentls.convert.translation import Limits, meaning_of
from agentls.model.facts import Hook
from agentls.model.findings import SEVERITIES
from agentls.portable.hooks import may_block
from agentls.portable.terms import Note, Surroundings
from agentls.project.effective import Effective
from agentls.schema.wording import code, series

_FIELD = ("(limits)",)
_MOST_NAMED = 5
_GUARDED = ("shell", "edit", "write", "read", "web_fetch")


def safely(source: Source, destination: Destination, convert: Callable[[Limits], Conversion]) -> Conversion:
    """The conversion with the limits that it needs, and a note that needs consent for each that it lacks."""
    plain = convert(Limits())
    kind = source.verdict.placement.kind
    if plain.refusal or not (plain.files or plain.additions):
        return plain
    check = _Check(source, destination)
    breaches = (
        check.of_settings
        if not kind.has_prompt
        else check.of_agent
        if kind.name == "agent"
        else check.of_approvals
    )
    conversion, closed, still_open = tightened(plain, convert, breaches, may_deny_tools=kind.name == "agent")
    title, notes = destination.host.title, list(plain.notes)
    notes += [
        Note(_FIELD, "added", f"{each}, so the converted file keeps that limit.") for each in _causes(closed)
    ]
    advice = "Convert the settings too. " if check.settings_would_help(still_open) else ""
    for cause in _causes(still_open):
        notes.append(
            Note(_FIELD, "lost", f"{cause}, but the converted file would not. {advice}".strip(), True)
        )
    if kind.name == "agent" and not conversion.refusal:
        if key := check.changed_mode_key(plain, conversion):
            reason = f"In {title} that mode would approve more calls, so the agent asks instead."
            notes = [Note((key,), "approximated", reason) if note.field == (key,) else note for note in notes]
        for cause in _causes(check.of_replaced(conversion)):
            notes.append(Note(_FIELD, "lost", f"{cause} in the agent that this replaces.", True))
        for limit in check.lost_limits(conversion):
            notes.append(
                Note(_FIELD, "lost", f"{limit} limits this agent, but would not do so in {title}.", True)
            )
    return conversion._replace(notes=notes)


class _Check:
    def __init__(self, source: Source, destination: Destination) -> None:
        self._source = source
        self._destination = destination
        self._theirs = _conversation(source.rulings, source.analysis, source.verdict)
        self._before = Conversation(destination.rulings())

    def of_settings(self, conversion: Conversion) -> list[Breach]:
        rulings = self._destination.rulings(conversion)
        running = self._destination.host.scopes().main_agent(rulings.effective.settings)
        before, after = (Conversation(each, agent=running) for each in (self._before.rulings, rulings))
        calls = probes(self._theirs, before, after)
        earlier = {(rule.action, rule.text) for rule in before.rules}
        path = self._source.analysis.document.path
        servers = meaning_of(self._source.verdict, self._source.around).get("servers", ())

        def is_our_doing(breach: Breach) -> bool:
            theirs, ours = breach.before.rule, breach.after.rule
            is_new = ours is not None and (ours.action, ours.text) not in earlier
            return is_new or bool(theirs and (theirs.path == path or breach.probe.attempt.server in servers))

        widened = filter(is_our_doing, against_source(self._theirs, after, calls))
        return [*widened, *against_target(before, after, calls)]

    def of_agent(self, conversion: Conversion) -> list[Breach]:
        after = self._after(conversion)
        calls = probes(self._theirs, after)
        # That the target's own settings approve what the source asks about by habit is the user's choice.
        widened = [
            breach
            for breach in against_source(self._theirs, after, calls)
            if not (breach.before.is_habit and breach.after.rule in self._before.rules)
        ]
        return [*widened, *against_target(self._before, after, calls)]

    def of_approvals(self, conversion: Conversion) -> list[Breach]:
        after = self._after(conversion)
        if after.rules == self._before.rules:
            return []
        widened = against_source(self._theirs, after, probes(self._theirs, after))
        return [each for each in widened if each.after.rule and each.after.rule not in self._before.rules]

    def of_replaced(self, conversion: Conversion) -> list[Breach]:
        """These are not mended, since the user may be loosening an earlier copy on purpose."""
        old = self._destination.replaced(conversion)
        if not old or old.verdicts[0].refusal:
            return []
        before, after = _conversation(self._before.rulings, old, old.verdicts[0]), self._after(conversion)
        return list(against_target(before, after, probes(before, after)))

    def lost_limits(self, conversion: Conversion) -> Iterator[str]:
        """What limits the source's agent besides rules."""
        after = self._after(conversion)
        tools = [tool for tool in _GUARDED if after.answer(Attempt(tool, "x")).action != "deny"]
        still_limited = {tool for each in _session_limits(after.effective).values() for tool in each}
        for key, limited in _session_limits(self._theirs.effective).items():
            if set(limited) & set(tools) - still_limited:
                yield f"The setting {code(key)}"
        for attempt in map(Attempt, tools):
            hooks = [
                hook for hook in self._theirs.guards(attempt) if may_block(hook.fields, self._source.around)
            ]
            kept = [hook for hook in after.guards(attempt) if _still_guards(after.rulings, hook, attempt)]
            if len(hooks) > len(kept):
                name = code(self._theirs.name_of(attempt) or "")
                yield f"A {code(hooks[0].event)} hook in the settings, which may block {name},"
                return

    def changed_mode_key(self, plain: Conversion, conversion: Conversion) -> str | None:
        """The source's key for the mode, if tightening has replaced that mode."""
        if conversion is plain or self._after(plain).mode == self._after(conversion).mode:
            return None
        verdict = self._source.verdict
        form = verdict.placement.host.portable().forms["agent"]
        return form.term("mode").key_for("mode", verdict.values) if form.key_for("mode") else None

    def settings_would_help(self, breaches: list[Breach]) -> bool:
        takes_rules = self._destination.host.portable().takes_rules
        rules = [breach.before.rule for breach in breaches if breach.by is self._theirs]
        path = self._source.analysis.document.path
        return takes_rules and any(rule and rule.path != path for rule in rules)

    def _after(self, conversion: Conversion) -> Conversation:
        assert conversion.result
        return _conversation(self._before.rulings, conversion.result, conversion.result.verdicts[0])


def _conversation(rulings: Rulings, analysis: Analysis, verdict: Verdict) -> Conversation:
    """The one in which this file is in force."""
    placement, path, effective = verdict.placement, analysis.document.path, rulings.effective
    if placement.kind.has_prompt and placement.kind.name != "agent":
        return Conversation(rulings, rules=approvals(path, verdict))
    facts = facts_of(analysis)
    rules = [rule for rule in facts.rules if rule.origin == placement.origin and not rule.dropped]
    if placement.kind.name == "agent":
        name = next((each.names.full[0] for each in facts.definitions if each.kind == "agent"), "")
        meaning = meaning_of(verdict, Surroundings(plugin_servers=plugin_servers(effective)))
        return Conversation(rulings, agent=name, rules=rules, meaning=meaning)
    is_read = any(file.path == path for file in effective.files)
    return Conversation(rulings, rules=[] if is_read else [rule for rule in rules if not rule.agent])


def _still_guards(target: Rulings, hook: Hook, attempt: Attempt) -> bool:
    """A hook that the target finds in another host's file has not been rewritten for it."""
    if target.project.loader.detector.owner(hook.path) in (None, target.effective.host):
        return True
    # Only the shell's argument has the same name in every host: `file_path` may be `path` here.
    return attempt.tool == "shell" and not target.effects.why_none(hook, SEVERITIES)


def _session_limits(effective: Effective) -> dict[str, tuple[str, ...]]:
    return dict(effective.host.portable().session_limits(effective.settings.merged))


def _causes(breaches: list[Breach]) -> Iterator[str]:
    groups: dict[tuple[str, str], dict[str, None]] = {}
    for probe, before, _, by in breaches:
        name = before.rule.text if before.rule else (by.name_of(probe.attempt) or "").replace(ANY, "*")
        if not before.rule and probe.cover.pattern and before.is_habit and probe.attempt.tool == "read":
            name = f"{name}({probe.cover.pattern.removeprefix('**/')})"
        verb = "denies" if (before.rule.action if before.rule else before.action) == "deny" else "asks about"
        groups.setdefault((by.effective.host.title, verb), {})[name] = None
    for (title, verb), names in groups.items():
        more = [f"{len(names) - _MOST_NAMED} more"] if len(names) > _MOST_NAMED else []
        yield f"{title} {verb} {series([*map(code, list(names)[:_MOST_NAMED]), *more], 'and')}"
