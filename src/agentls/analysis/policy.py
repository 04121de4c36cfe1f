"""What is left of a file's diagnostics once the user has had a say."""

from agentls.analysis.verdict import Analysis
from agentls.schema.findings import Diagnostic


def apply_policy(analysis: Analysis, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Applies suppression comments, then the configuration. Give it all of the file's diagnostics."""
    document = analysis.document
    if document.excluded:
        return []
    if analysis.verdicts and "agentls:" in document.text:
        from agentls.analysis.suppression import suppress

        diagnostics = suppress(analysis, diagnostics)
    if not document.severities:
        return diagnostics
    rated = ((found, document.severities.get(found.code, found.severity)) for found in diagnostics)
    return [found._replace(severity=severity) for found, severity in rated if severity]
