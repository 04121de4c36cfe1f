"""Each real host, set up as docs/agents.md says, writes a faulty agent, hears of it, and mends it."""

import json
import re
import shlex
import sysconfig

import pytest

from tests.cli.project import AGENT, Project, agent
from tests.differential.offline import INSTALLED, ROOT, Sandbox
from tests.differential.oracle import oracle_for
from tests.hooks.sessions import run_session
from tests.match import real_host

PAGE = (ROOT / "docs" / "agents.md").read_text(encoding="utf-8")
TITLES = {"qwen": "Qwen Code", "gemini": "Gemini CLI", "codex": "Codex", "copilot": "Copilot CLI"}
WITH_AGENTLS = {"PATH": f"{sysconfig.get_path('scripts')}:{INSTALLED}/node/bin:/usr/bin:/bin"}
FAULTY, MENDED = agent("permisionMode: plan"), agent("permissionMode: plan")
BY_SHELL = "cp faulty.txt .claude/agents/b.md"

# Stands for the user, whom Claude Code asks before any write to `.claude`.
APPROVAL = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}
APPROVER = {"hooks": [{"type": "command", "command": f"echo '{json.dumps(APPROVAL)}'"}]}


def documented(title):
    """The file and the text that the page gives for a host."""
    section = PAGE.split(f"## {title}\n")[1]
    return dict([re.search(r"(?s)In `([^`]+)`:\n\n```json\n(.*?)```", section).groups()])


def write_and_mend(host, path):
    change = {"old_string": "permisionMode", "new_string": "permissionMode"}
    added = "".join(f"+{line}\n" for line in FAULTY.splitlines())
    patches = (
        f"*** Add File: {path}\n{added}",
        f"*** Update File: {path}\n@@\n-permisionMode: plan\n+permissionMode: plan\n",
    )
    written = {"file_path": path, "content": FAULTY}
    return {
        "claude": [("Write", written), ("Edit", {"file_path": path, **change})],
        "qwen": [("write_file", written), ("edit", {"file_path": path, **change})],
        "gemini": [
            ("write_file", written),
            ("replace", {"file_path": path, "instruction": "Mend", **change}),
        ],
        "copilot": [
            ("create", {"path": path, "file_text": FAULTY}),
            ("edit", {"path": path, "old_str": "permisionMode", "new_str": "permissionMode"}),
        ],
        "codex": [f"apply_patch <<'END'\n*** Begin Patch\n{patch}*** End Patch\nEND" for patch in patches],
    }[host]


def hear(host, sandbox, *options):
    """Each thing that the model was told: when, and of which file."""
    files = {".claude/agents/old.md": agent("maxTurns: many", name="old")}
    sandbox.write(files | {"faulty.txt": agent("permisionMode: plan", name="b")})
    calls = [*write_and_mend(host, str(sandbox.project / AGENT)), BY_SHELL]
    session = run_session(host, sandbox, calls, *options, env=WITH_AGENTLS)
    assert (sandbox.project / AGENT).read_text(encoding="utf-8") == MENDED, session.output
    return re.findall(
        r"agentls found (.*?) in the agent configuration after this (\w+).*?:\\+n(\S+) ", session.request
    )


HEARD = [("1 problem", "edit", f"{AGENT}:4:1:"), ("1 problem", "turn", ".claude/agents/b.md:4:1:")]


def test_claude_code_with_the_plugin_hears_of_a_fault_and_nothing_after_the_fix():
    program = oracle_for("claude").folder / "claude"
    with Sandbox() as sandbox:
        for line in re.findall(r"(?m)^claude (plugin .*)", PAGE):
            done = sandbox.run(program, *shlex.split(line), cwd=ROOT)
            assert done.returncode == 0, done.stdout + done.stderr
        sandbox.write({".claude/settings.json": json.dumps({"hooks": {"PermissionRequest": [APPROVER]}})})
        heard = hear("claude", sandbox, "--tools", "Write,Edit")
    assert heard == [*HEARD, HEARD[-1]]  # it passes a stop's objection on twice


@pytest.mark.parametrize("host", TITLES)
def test_the_other_hosts_hear_through_their_hooks(host):
    with Sandbox() as sandbox:
        sandbox.write(documented(TITLES[host]))
        assert hear(host, sandbox) == HEARD


def test_opencode_hears_through_the_language_server():
    program = oracle_for("opencode").folder / "bin" / "opencode"
    model = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": "ADDRESS/v1"}, "models": {"m": {}}}
    own = json.dumps({"provider": {"mock": model}, "model": "mock/m"})
    variables = WITH_AGENTLS | {"OPENCODE_DISABLE_MODELS_FETCH": "1", "OPENCODE_CONFIG_CONTENT": own}
    with Sandbox() as sandbox:
        sandbox.run("git", "init")
        sandbox.write(documented("opencode"))
        path = str(sandbox.project / AGENT)
        calls = [("write", {"filePath": path, "content": text}) for text in (FAULTY, MENDED)]
        _, turns = real_host.session(sandbox, [program, "run", "--pure", "Go."], calls, variables)
    assert ["no agent key `permisionMode`" in turn["result"] for turn in turns] == [True, False]


@pytest.mark.parametrize("title", [*TITLES.values(), "opencode"])
def test_the_documented_setup_has_no_findings(title, tmp_path):
    project = Project(tmp_path / "project")
    for path, text in documented(title).items():
        project.write(path, text)
    assert project.found("message") == []


def test_the_plugin_has_no_findings(tmp_path):
    project = Project(tmp_path / "project")
    assert project.found("message", arguments=[str(ROOT / "editors" / "claude-code")]) == []
