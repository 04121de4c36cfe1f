"""Warns, once, where the skills of one project or plugin are more than the model is told of."""

from collections.abc import Iterator

from agentls.hosts import HOSTS
from agentls.model.facts import Definition, FileFacts, Origin
from agentls.model.findings import Finding
from agentls.project.project import Project

_FEWEST_NAMES = 14  # fewer cannot fill a default budget, and so the settings need not be read


def check_budget(project: Project, facts: FileFacts) -> Iterator[Finding]:
    for definition in facts.definitions:
        origin = definition.origin
        if definition.kind in ("skill", "command") and origin.scope in ("project", "plugin"):
            first = project.remembered(_first_loser, origin)
            if first and first[0] == definition.path:
                yield first[1]._replace(span=definition.span)


def _first_loser(project: Project, origin: Origin) -> tuple[str, Finding] | None:
    """The first that does not fit, and what to say there."""
    host = HOSTS[origin.host]
    tables = [project.definitions.of(origin, kind) for kind in host.naming() if kind in ("skill", "command")]
    if not host.startup or sum(len(table.by_name) for table in tables) < _FEWEST_NAMES:
        return None
    from agentls.project.session import session_in
    from agentls.schema.startup import Offered

    found = {each for table in tables for same in table.by_name.values() for each in same if not each.dropped}
    offered = [Offered(each, _values(project, each)) for each in sorted(found, key=lambda each: each.path)]
    session = session_in(project, host, origin.root, with_settings=False)._replace(is_personal=False)
    if not any(each.is_over_budget for each in host.startup().listing(offered, session).entries):
        return None
    if origin.scope == "project":
        session = session_in(project, host, origin.root)._replace(is_personal=False)
    turns_off = host.scopes().turns_off
    offered = [each for each in offered if not turns_off(each.definition, session.settings)]
    listing = host.startup().listing(offered, session)
    if not (losers := [each.definition for each in listing.entries if each.is_over_budget]):
        return None
    cause = (
        f"with this {origin.scope}'s skills, the list of skills has {listing.wanted:,} characters, "
        f"but the limit is {listing.budget:,} {listing.assumption}"
    )
    others = f" and {len(losers) - 1:,} more" if len(losers) > 1 else ""
    reaction = f"does not tell the model what this skill{others} can do"
    finding = Finding(
        losers[0].span, "warning", "over-budget", cause, reaction, listing.advice, (host.label,)
    )
    return losers[0].path, finding


def _values(project: Project, definition: Definition) -> dict[str, object]:
    return next(
        file.values for file in project.facts(definition.path).files if file.origin == definition.origin
    )
