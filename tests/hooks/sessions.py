"""Starts each real host in a sandbox, where a scripted model has it run some shell commands."""

import json
from typing import NamedTuple

from tests.differential.oracle import oracle_for
from tests.match.real_host import run_script

HOOK_FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "copilot": ".github/hooks/hooks.json",
    "gemini": ".gemini/settings.json",
    "qwen": ".qwen/settings.json",
}


class Session(NamedTuple):
    request: str  # the last that the model got, with all that it was told
    output: str


def run_session(host, sandbox, calls, *options, env=None):
    """Each call is a shell command, or a tool's name with its input."""
    sandbox.run("git", "init")
    command, own_env, shell_call = STARTERS[host](oracle_for(host), sandbox)
    calls = [shell_call(call) if isinstance(call, str) else call for call in calls]
    report = run_script(sandbox, [*command, *options], calls, own_env | (env or {}))
    return Session(json.dumps(report["last_request"]), report["stdout"] + report["stderr"])


def _claude(oracle, sandbox):
    trust = {"projects": {str(sandbox.project): {"hasTrustDialogAccepted": True}}}
    sandbox.write({"../home/.claude.json": json.dumps(trust)})
    command = [oracle.folder / "claude", "-p", "Go.", "--permission-mode", "default", "--tools", "Bash"]
    command += ["--allowedTools", "Bash(touch *)", "--output-format", "stream-json", "--verbose"]
    env = {"ANTHROPIC_BASE_URL": "ADDRESS", "ANTHROPIC_API_KEY": "dummy"}
    env["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1"
    return command, env, lambda line: ("Bash", {"command": line})


def _codex(oracle, sandbox):
    sandbox.write(
        {"../home/.codex/config.toml": f'[projects."{sandbox.project}"]\ntrust_level = "trusted"\n'}
    )
    provider = 'model_providers.mock={name="mock", base_url="ADDRESS/v1", wire_api="responses"}'
    command = [oracle.program, "exec", "-c", provider, "-c", "model_provider=mock", "-m", "m"]
    command += ["--sandbox", "danger-full-access", "--dangerously-bypass-hook-trust", "Go."]
    return command, {}, lambda line: ("exec_command", {"cmd": line})


def _copilot(oracle, sandbox):
    sandbox.write({"../home/.copilot/config.json": json.dumps({"trustedFolders": [str(sandbox.project)]})})
    command = [oracle.folder / "copilot", "--no-auto-update", "--allow-all-tools", "-p", "Go."]
    env = {"COPILOT_OFFLINE": "true", "COPILOT_PROVIDER_BASE_URL": "ADDRESS/v1", "COPILOT_MODEL": "m"}
    return command, env, lambda line: ("bash", {"command": line, "description": "Runs"})


def _gemini(oracle, sandbox):
    settings = {"security": {"auth": {"selectedType": "gemini-api-key"}}}
    settings["privacy"] = {"usageStatisticsEnabled": False}
    sandbox.write({"../home/.gemini/settings.json": json.dumps(settings)})
    command = [
        "node",
        oracle.folder / "bundle" / "gemini.js",
        "--yolo",
        "-m",
        "gemini-2.5-flash",
        "-p",
        "Go.",
    ]
    env = {"GOOGLE_GEMINI_BASE_URL": "ADDRESS", "GEMINI_API_KEY": "dummy", "GEMINI_CLI_NO_RELAUNCH": "true"}
    env["GEMINI_CLI_TRUST_WORKSPACE"] = "true"
    return command, env, lambda line: ("run_shell_command", {"command": line})


def _qwen(oracle, sandbox):
    command = ["node", oracle.folder / "cli.js", "--auth-type", "openai", "--yolo", "-p", "Go."]
    env = {"OPENAI_BASE_URL": "ADDRESS/v1", "OPENAI_API_KEY": "dummy", "OPENAI_MODEL": "m"}
    return command, env, lambda line: ("run_shell_command", {"command": line, "description": "Runs"})


STARTERS = {"claude": _claude, "codex": _codex, "copilot": _copilot, "gemini": _gemini, "qwen": _qwen}
