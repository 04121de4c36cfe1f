"""Reports an allow or ask rule that a stricter one always overrides. The host's `decide` is the judge."""

import os
import re
from collections.abc import Iterator

from agentls.hosts import HOSTS
from agentls.model.facts import FileFacts, PermissionRule
from agentls.model.findings import Finding
from agentls.project.project import Project
from agentls.schema.wording import code

_MOST_PAIRS = 200_000  # of a rule and a stricter one
_MOST_JUDGED = 500  # of those pairs, by the evaluator
_STRICTER = {"allow": ("deny", "ask"), "ask": ("deny",)}


def check_overridden_rules(project: Project, facts: FileFacts) -> Iterator[Finding]:
    own = _in_force(facts)
    if all(rule.action == "deny" for rule in own):
        return
    limits = [(rule, _words(rule)) for rule in [*own, *_shared(project, own[0])] if rule.action != "allow"]
    exceptions = [limit for limit, _ in limits if "(!" in limit.text]
    budget = _MOST_JUDGED
    for rule in own[: _MOST_PAIRS // (len(limits) + 1)]:
        actions, text = _STRICTER.get(rule.action, ()), rule.text.lower()
        # The evaluator is slow, and can only say no unless the rule repeats the other's words.
        suspects = {
            limit for limit, words in limits if limit.action in actions and all(map(text.__contains__, words))
        }
        if not suspects:
            continue
        if (budget := budget - len(suspects) - len(exceptions)) < 0:
            return
        bearing = suspects.union(exceptions)
        stricter = [each for each, _ in limits if each in bearing and each.origin.host == rule.origin.host]
        if not _is_dead_anyway(rule, facts) and (winner := _winner(rule, stricter)):
            yield _overridden(rule, winner)


def _in_force(facts: FileFacts) -> list[PermissionRule]:
    return [rule for rule in facts.rules if rule.file_kind == "settings" and not rule.dropped]


def _is_dead_anyway(rule: PermissionRule, facts: FileFacts) -> bool:
    starts = (each.span.start for each in facts.findings if each.code == "dead-rule")
    return any(rule.span.start <= start < rule.span.end for start in starts)


def _shared(project: Project, rule: PermissionRule) -> list[PermissionRule]:
    """Personal settings cannot lift the project's limits. The other way round, overriding is the point."""
    if rule.origin.scope != "local":
        return []
    paths = project.sources.files(rule.origin._replace(scope="project"), ("settings",))
    return [each for path in paths if path != rule.path for each in _in_force(project.facts(path))]


def _words(rule: PermissionRule) -> list[str]:
    name, _, specifier = rule.text.lower().partition("(")
    return re.findall(r"[^\W_]+", specifier) or re.findall(r"[^\W_]+", name)


def _winner(rule: PermissionRule, stricter: list[PermissionRule]) -> PermissionRule | None:
    """A stricter rule, if such rules decide every call that this one is for."""
    from agentls.schema.dispatch import Call

    declared = HOSTS[rule.origin.host].dispatch
    if not declared or not (decide := declared().decide):
        return None
    root, winner = rule.origin.root, None
    for tool, argument in declared().samples(rule.text):
        call = Call(tool, argument, root, root, os.path.expanduser("~"), {})
        ruling = decide([*stricter, rule], call)
        if ruling.decision not in _STRICTER[rule.action] or not ruling.rules:
            return None
        winner = ruling.rules[0]
    return winner


def _overridden(rule: PermissionRule, winner: PermissionRule) -> Finding:
    place = "" if winner.path == rule.path else f" in {code(os.path.basename(winner.path))}"
    cause = f"the {winner.action} rule {code(winner.text)}{place} covers these calls and always wins"
    reaction = "blocks them" if winner.action == "deny" else "still asks before each of them"
    advice = f"Narrow the {winner.action} rule, or remove this one."
    hosts = (HOSTS[rule.origin.host].label,)
    # The host saves approvals in the personal file by itself, and the project's limit is meant to win.
    is_meant = rule.action == "allow" and winner.action == "deny" and winner.path != rule.path
    return Finding(
        rule.span, "information" if is_meant else "warning", "dead-rule", cause, reaction, advice, hosts
    )
