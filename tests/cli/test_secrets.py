import json

import pytest

from agentls.analysis.redaction import redacted
from agentls.analysis.verdict import analyse
from agentls.cli.inspector import Inspector, Task
from agentls.cli.reports import FORMATS
from agentls.syntax.credentials import KnownSecrets, starred, without_credentials
from agentls.workspace.loader import Loader
from tests.cli.project import AGENT, SETTINGS, agent
from tests.hooks.samples import hook_file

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
CODEX = ".codex/config.toml"
TOML = f"""[mcp_servers.one]
command = 1
env = {{ A = "{SECRET}", B = ['{SECRET}'] }}
cwd = "."
[mcp_servers.two]
url = "https://x.test"
http_headers."C" = ["{SECRET}"]
[mcp_servers.'three'.env]
d = ["{SECRET}"]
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


@pytest.mark.parametrize(("path", "text"), [(AGENT, YAML), (".mcp.json", JSON), (CODEX, TOML)])
def test_no_slip_of_punctuation_shows_a_secret(project, path, text):
    """Each mark is left out, and doubled, in turn."""
    marks = [at for at, character in enumerate(text) if not character.isalnum()]
    for slip in {text[:at] + text[at] * times + text[at + 1 :] for at in marks for times in (0, 2)}:
        for mode in "check", "diff":
            inspector = Inspector(Loader(), [], Task(mode, unsafe=True))
            outcome, _ = inspector.inspect_piped(str(project.root / path), slip.encode())
            assert "a bug in agentls" not in repr(outcome), slip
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


IN_TEXT = [
    f"deploy --api-key {SECRET}",
    f"deploy --token='{SECRET}'",
    f"curl https://x.test/a?page=1&token={SECRET}",
    f"curl https://me:{SECRET}@x.test/a",
    f"curl -u me:{SECRET} x.test",
    f"curl -H 'Authorization: Bearer {SECRET}' x.test",
    f'curl -H "X-Api-Key: {SECRET}" x.test',
    f"DATABASE={SECRET} deploy",
    f"deploy ghp_{SECRET}{SECRET}{SECRET}{SECRET}",
]


@pytest.mark.parametrize("command", IN_TEXT)
def test_a_credential_in_a_command_reaches_no_report(project, command):
    rules = [f"Bash({command}", f"bash({command})", f" Bash({command})", command]
    handler = {"type": "command", "command": command, "if": f"Bash({command})", "timeout": 5000}
    settings = {"permissions": {"deny": rules}, "hooks": {"PreToolUse": [{"hooks": [handler]}]}}
    project.write(SETTINGS, json.dumps(settings))
    project.write(".mcp.json", json.dumps({"mcpServers": {"a": {"command": command}}}, indent=1))
    project.write(AGENT, agent(f"tools: {json.dumps(command)}"))
    runs = [["check", "-v", "--format", form] for form in FORMATS]
    runs += [["check", "--diff", "--unsafe-fixes"], ["check", "--write-baseline"]]
    for form in "text", "json":
        runs += [["show", "--format", form, SETTINGS, ".mcp.json"], ["match", "--format", form, "Bash(ls)"]]
        runs += [["convert", "--format", form, "--dry-run", "--to", "opencode", "--out", ".", "."]]
    for arguments in runs:
        done = project.run(*arguments)
        assert done.stdout and SECRET not in done.stdout + done.stderr, arguments
    assert SECRET not in project.read("agentls-baseline.json")


def test_a_credential_that_follows_its_flag_in_a_list(project):
    server = {"command": "db", "args": ["--password", SECRET, 5]}
    project.write(".mcp.json", json.dumps({"mcpServers": {"a": server}}))
    project.write(
        AGENT,
        agent("mcpServers:", "- a:", "    command: db", "    args:", "    - --token", f"    - {SECRET}"),
    )
    assert SECRET not in project.check().stdout + project.run("show", AGENT).stdout
    assert SECRET in project.run("show", "--format", "json", "--show-secrets", AGENT).stdout


@pytest.mark.parametrize(
    "text",
    [
        "deploy --token $TOKEN",
        "Bash(TOKEN=* deploy)",
        "CI=1 npm test",
        "a Bearer token",
        "git@x.test:a/b",
        "mysql -p shop; mkdir -p a",
    ],
)
def test_what_is_no_credential_stays(text):
    assert without_credentials(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Bash(mysql -u root -p{} *)",
        "sshpass -p {} ssh shop",
        "docker login -u me -p '{}'",
        "redis-cli -h db -a {} ping",
        "https://mcp.zapier.com/api/mcp/s/{}",
    ],
)
def test_a_password_after_a_programs_own_short_flag(text):
    assert without_credentials(text.format("Hunter2xyz")) == text.format("*" * 10)


def test_a_diff_shows_the_action_of_a_rule_about_env_files(project):
    rules = 'permission:\n  edit:\n    "**/*.env*": "deny"\n    "*": "allow"\n'
    project.write(".opencode/agent/a.md", f"---\ndescription: Edits\n{rules}---\nEdit.\n")
    assert '"**/*.env*": "deny"' in project.check("--diff", "--unsafe-fixes").stdout


def test_a_rules_action_is_no_credential_unless_it_only_starts_like_one():
    assert without_credentials('"*.key": "deny"') == '"*.key": "deny"'
    assert without_credentials("key: ask-me") == "key: ******"


def test_toml_loses_only_the_values(project):
    assert shown(project, CODEX, TOML) == TOML.replace(SECRET, "*****")


@pytest.mark.parametrize(
    ("broken", "expected"),
    [(f"e = {SECRET}", "e = *****"), ("[mcp_servers.four", "[mcp_servers.four"), (f"{SECRET}==", "*******")],
)
def test_toml_keeps_its_keys_after_a_syntax_error(project, broken, expected):
    lines = shown(project, CODEX, f"{TOML}{broken}\n").splitlines()
    assert lines[-3:] == ["[mcp_servers.'three'.env]", 'd = ["*****"]', expected]


def test_a_script_is_readable_after_a_secret(project):
    text = f'post(headers={{\n  "A": "{SECRET}",\n}}, json=call["tool"])\nexit(1)\n'
    project.write(SETTINGS, hook_file("claude", {"Stop": [{"type": "command", "command": "python3 a.py"}]}))
    project.write("a.py", f"import json, sys\ncall = json.load(sys.stdin)\n{text}")
    assert '}, json=call["tool"])' in project.check().stdout


SERVER = {"command": 1, "env": {"a": SECRET}, "headers": {"b": SECRET}}
IN_SCRIPTS = {
    "bash a.sh": f"""jq .toolInput; curl https://hooks.slack.com/services/T0/B0/{SECRET}
jq .toolName; curl "https://discord.com/api/webhooks/1/{SECRET}" "${{API_KEY:-{SECRET}}}"
""",
    "python3 a.py": f"""import json, os, sys
call = json.load(sys.stdin); token: str = "{SECRET}"; call["toolInput"]
post(call["toolName"], os.getenv("API_KEY", "{SECRET}"), headers={{"X": "{SECRET}"}})
""",
    "node a.js": f"""const call = JSON.parse(require("fs").readFileSync(0))
const secret = '{SECRET}'; call.toolInput
post(call.toolName, process.env.TOKEN || "{SECRET}")
""",
}
IN_OTHER_KINDS = {
    CODEX: f"""modle = "x"
[mcp_servers.four]
url = "https://x.test"
bearer_token = "{SECRET}"
[model_providers.x]
experimental_bearer_token = "{SECRET}"
query_params = {{ k = "{SECRET}", z = 1 }}
[shell_environment_policy]
set = {{ db = "{SECRET}", z = 1 }}
{TOML}""",
    "home/.codex/config.toml": f"""[model_providers.x]
name = "x"
experimental_bearer_token = "{SECRET}"
query_params = {{ k = "{SECRET}" }}
[shell_environment_policy]
set = {{ db = "{SECRET}" }}
inherrit = "all"
""",
    ".vscode/mcp.json": json.dumps(
        {"servers": {"a": SERVER}, "inputs": [{"id": "k", "type": 1, "password": True, "default": SECRET}]}
    ),
    ".cursor/mcp.json": json.dumps({"mcpServers": {"a": SERVER | {"auth": {"CLIENT_ID": SECRET}}}}),
    "home/.claude.json": json.dumps(
        {
            "primaryApiKey": SECRET,
            "customApiKeyResponses": {"approved": [SECRET]},
            "mcpServers": {"a": SERVER},
            "projects": {"/x": {"mcpServers": {"a": SERVER}}},
        }
    ),
    ".opencode/plugins/a.ts": f'const token = "{SECRET}"; '
    'export const P = () => ({ "permission.ask"() {} })',
}


@pytest.mark.parametrize("ending", ["}}}", ",}}}", "}"])
@pytest.mark.parametrize("indent", [None, 2])
def test_what_claude_code_keeps_for_itself_is_hidden_beside_the_servers(project, monkeypatch, indent, ending):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(project.root))
    own = {"history": [{"display": f"ask {SECRET}"}], "mcpServers": {"db": {"command": "run-db"}}}
    state = {"oauthAccount": {"emailAddress": SECRET}, "projects": {"/x": own}}
    text = json.dumps(state, indent=indent).rstrip("}\n ") + "}}" + ending
    hidden = shown(project, ".claude.json", text)
    assert SECRET not in hidden
    assert "mcpServers" in hidden
    assert "run-db" in hidden or ending != "}}}"


def test_no_command_shows_a_secret_from_toml_servers_or_scripts(project):
    hooks = [{"type": "command", "command": command} for command in IN_SCRIPTS]
    project.write(SETTINGS, hook_file("claude", {"PreToolUse": hooks}))
    files = IN_OTHER_KINDS | {command.split()[1]: text for command, text in IN_SCRIPTS.items()}
    for path, text in files.items():
        project.write(path, text)
    home = dict.fromkeys(("HOME", "USERPROFILE"), str(project.root / "home"))
    listed = project.check("--format", "concise", **home).stdout
    assert [path for path in files if f"{path}:" not in listed] == []

    runs = [["check", "-v", "--format", form] for form in FORMATS]
    runs += [["check", "--diff", "--unsafe-fixes"], ["check", *files], ["status", "-v"]]
    for form in "text", "json":
        runs += [["show", "--format", form, *IN_OTHER_KINDS], ["match", "--format", form, "Bash(ls)"]]
    for arguments in *runs, ["status", "--format", "json"], ["check", "--write-baseline"]:
        done = project.run(*arguments, **home)
        assert done.stdout + done.stderr and SECRET not in done.stdout + done.stderr, arguments
    assert SECRET not in project.read("agentls-baseline.json")
    (project.root / "agentls-baseline.json").unlink()
    for path in CODEX, "a.py":
        edited = {"file_path": str(project.root / path), "content": files[path]}
        event = {"hook_event_name": "PostToolUse", "tool_name": "Write", "tool_input": edited}
        done = project.run("hook", stdin=json.dumps(event | {"cwd": str(project.root)}), **home)
        assert path in done.stdout + done.stderr and SECRET not in done.stdout + done.stderr


def test_many_secrets_are_found_in_a_message():
    secrets = KnownSecrets(f"pass{number}" for number in range(10, 5000))
    assert starred("a pass123, a pass7", secrets.spans_in("a pass123, a pass7")) == "a *******, a pass7"
