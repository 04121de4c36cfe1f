"""A host's rulings in one folder. Most agents add no rule, so a call is decided once for them all."""

from collections.abc import Callable
from functools import cache

from agentls.match.effect import Effects
from agentls.match.permission import call_in
from agentls.model.facts import PermissionRule
from agentls.project.effective import Effective
from agentls.project.project import Project
from agentls.schema.dispatch import Ruling

Decide = Callable[[str, str | None], Ruling]  # given a tool's name and its argument


class Rulings:
    def __init__(self, project: Project, effective: Effective) -> None:
        self.project = project
        self.effective = effective
        self.effects = Effects(project)
        self._by_rules: dict[tuple[PermissionRule, ...], Decide] = {}

    def under(self, rules: list[PermissionRule]) -> Decide:
        host = self.effective.host

        @cache
        def decide(tool: str, argument: str | None) -> Ruling:
            if not host.dispatch or not (decide_call := host.dispatch().decide):
                return Ruling("default", "")
            return decide_call(rules, call_in(self.effective, tool, argument))

        return self._by_rules.setdefault(tuple(rules), decide)
