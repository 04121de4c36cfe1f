import pytest

from agentls.analysis.redaction import redacted
from agentls.analysis.verdict import analyse
from agentls.cli.inspector import Inspector, Task
from agentls.cli.reports import FORMATS
from agentls.workspace.loader import Loader
from tests.cli.project import AGENT, agent

SECRET = "zq7Xk"
YAML = agent(
    "mcpServers:",
    "  - one:",
    "      command: run",
    "      env:",
    f"        A: {SECRET}",
    f"        B: '{SECRET}' # or {SECRET}",
    f'  - two: {{type: http, url: "https://x.test", headers: {{C: "Bearer {SECRET}"}}, timeout: soon}}',
    "model: a: b",
)
JSON = f"""{{"mcpServers": {{"one": {{"command": 1, "env": {{"A": "{SECRET}", "B": "{SECRET}"}}}},
  "two": {{"type": "htp", "headers": {{
    "C": "Bearer {SECRET}"
  }}, "url": "https://x.test"}}
}}}}
"""


def shown(project, path, text):
    return redacted(analyse(Loader().load(str(project.root / path), text)))


def test_a_sound_file_loses_only_the_values(project):
    text = YAML.replace("model: a: b", "model: opus")
    expected = (
        text.replace(f"# or {SECRET}", "* ** *****").replace("Bearer", "******").replace(SECRET, "*****")
    )
    assert shown(project, AGENT, text) == expected
    assert shown(project, ".mcp.json", JSON) == JSON.replace("Bearer", "******").replace(SECRET, "*****")


@pytest.mark.parametrize(
    "lines",
    [
        [f"x: &a {SECRET}", "env: {A: *a}"],
        [f"x: &a {SECRET}", "y: [", "env: {A: *a}"],
        [f"x: &a {{A: {SECRET}}}", "env:", "  <<: *a"],
        ["env:", f"A: {SECRET}"],
        ["env:", f"  - A={SECRET}"],
        [f"env: {{A={SECRET}}}"],
        [f"env: {{A:{SECRET}}}"],
        [f"Header: {SECRET}"],
        [f'"\\x65nv": {SECRET}'],
        ["env:", "  A: |", f"    {SECRET}: {SECRET}"],
        ["x: |", "  env:", f"    A: {SECRET}"],
        ["# env:", f"#   A: {SECRET}"],
        ["env:", f"\tA: {SECRET}"],
        [f"env; {{A: {SECRET}}}"],
        [f'"env ": {{A: {SECRET}}}'],
        ["env", f"  A: {SECRET}"],
    ],
)
def test_odd_ways_to_write_a_secret(project, lines):
    assert SECRET not in shown(project, AGENT, agent(*lines))


@pytest.mark.parametrize(("path", "text"), [(AGENT, YAML), (".mcp.json", JSON)])
def test_no_slip_of_punctuation_shows_a_secret(project, path, text):
    """Each mark is left out, and doubled, in turn."""
    marks = [at for at, character in enumerate(text) if not character.isalnum()]
    for slip in {text[:at] + text[at] * times + text[at + 1 :] for at in marks for times in (0, 2)}:
        for mode in "check", "diff":
            inspector = Inspector(Loader(), [], Task(mode, unsafe=True))
            outcome, _ = inspector.inspect_piped(str(project.root / path), slip.encode())
            assert "has a bug" not in repr(outcome), slip
            assert SECRET not in repr(outcome), slip


@pytest.mark.parametrize(
    "arguments", [*(["--format", form] for form in FORMATS), ["--diff"], ["--write-baseline"]]
)
def test_no_report_shows_a_secret(project, arguments):
    project.write(AGENT, YAML)
    project.write(".mcp.json", JSON.replace(f'"{SECRET}"}}', f'["{SECRET}"],}}'))
    done = project.check("--verbose", "--unsafe-fixes", *arguments)
    baseline = project.read("agentls-baseline.json") if "--write-baseline" in arguments else ""
    assert ".mcp.json" in done.stdout + baseline
    assert SECRET not in done.stdout + done.stderr + baseline
