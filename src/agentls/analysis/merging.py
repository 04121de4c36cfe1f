"""Makes one diagnostic of each cause, however many hosts stumble on it."""

from agentls import limits
from agentls.hosts import HOSTS
from agentls.schema.findings import SEVERITIES, Code, Diagnostic
from agentls.schema.wording import series
from agentls.syntax.tree import Span

_TOO_MANY = f"agentls lists only the {limits.DIAGNOSTICS} gravest findings in a file, and this one has more."


def merge(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """In the order of the text."""
    if len(diagnostics) < 2:
        return diagnostics
    causes: dict[tuple[Span, Code], dict[tuple[str, ...], Diagnostic]] = {}
    for found in sorted(diagnostics, key=lambda found: SEVERITIES.index(found.severity)):
        causes.setdefault((found.span, found.code), {}).setdefault(found.hosts, found)
    kept = [_combined(*by_host.values()) for by_host in causes.values()]
    if len(kept) > limits.DIAGNOSTICS:
        kept[limits.DIAGNOSTICS :] = [
            Diagnostic(Span(0, 0), "warning", "over-limit", _TOO_MANY, kept[0].hosts)
        ]
    return sorted(kept, key=lambda found: (found.span, found.code))


def _combined(gravest: Diagnostic, *others: Diagnostic) -> Diagnostic:
    if not others:
        return gravest
    group = gravest, *others
    safe = all(any(fix.safe for fix in found.fixes) for found in group)
    fixes = next((found.fixes for found in group if found.fixes), ())
    alike: dict[str, list[Diagnostic]] = {}
    for found in group:
        alike.setdefault(_without_host(found), []).append(found)
    return gravest._replace(
        message=" ".join(_said_once(*same) for same in alike.values()),
        hosts=tuple(dict.fromkeys(host for found in group for host in found.hosts)),
        fixes=tuple(fix._replace(safe=fix.safe and safe) for fix in fixes),
    )


def _without_host(found: Diagnostic) -> str:
    message = found.message
    for host in (HOSTS[name] for name in found.hosts):
        message = message.replace(f"{host.title} {host.release}", "").replace(host.title, "")
    return message


def _said_once(first: Diagnostic, *echoes: Diagnostic) -> str:
    titles = [HOSTS[name].title for found in echoes if found.message != first.message for name in found.hosts]
    return first.message + f" The same holds for {series(titles, 'and')}." * bool(titles)
