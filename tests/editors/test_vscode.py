"""The built .vsix, installed in real VS Code on a PATH without agentls or Python."""

import json
import os
import re
import signal
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from agentls import __version__
from agentls.hosts import HOSTS
from agentls.syntax.wildcards import alternatives
from agentls.workspace.places import glob_regex
from tests.editors.programs import ROOT, SEARCH_PATH, find, missing, run, write
from tests.editors.vscode_window import CHROMIUM_OFFLINE, Window, install, serve

EXTENSION = ROOT / "editors" / "vscode"
AGENT_FILE = ".claude/agents/reviewer.md"
AGENT = """\
---
name: reviewer
description: Reviews a change before it is committed
permissionMode: plan
tools: Read, Grep, Bash
hooks:
  PreToolUse:
    - matcher: Bash
      hooks:
        - type: command
          command: make lint
          timeout: 5000
          if: bash(git commit:*)
---
Review the staged change, and list what could break.
"""


@pytest.fixture(scope="module")
def extensions(tmp_path_factory):
    """A folder of extensions, with the freshly built one installed."""
    if not (EXTENSION / "node_modules").exists():
        missing("node_modules")
    folder = tmp_path_factory.mktemp("vscode")
    build = (find("npm"), "run", "package", "--", folder / "agentls.vsix")
    run(*build, cwd=EXTENSION, env={**os.environ, "PATH": SEARCH_PATH})
    install(folder / "agentls.vsix", folder / "home", folder / "extensions")
    return folder / "extensions"


@pytest.fixture
def project(tmp_path):
    write(tmp_path / "shop", {AGENT_FILE: AGENT})
    return tmp_path / "shop"


@pytest.fixture
def vscode(extensions, tmp_path):
    with ExitStack() as running:

        def launch(file, trusted=True, **workspace):
            address = running.enter_context(serve(tmp_path / "home", extensions, trusted))
            chromium = running.enter_context(sync_playwright()).chromium
            browser = chromium.launch(executable_path=find("chromium"), args=CHROMIUM_OFFLINE)
            page = browser.new_page(viewport={"width": 1080, "height": 610}, device_scale_factor=2)
            running.callback(page.screenshot, path=tmp_path / "last-seen.png")
            return Window(page, address, file, **workspace)

        yield launch


def recording_program(path):
    """Writes an agentls that notes each run in the file that is returned."""
    record = path.with_suffix(".ran")
    write(path.parent, {path.name: f'#!/bin/sh\necho "$1" >> {record}\nexec {find("agentls")} "$@"\n'})
    path.chmod(0o755)
    return record


def configure(project, **settings):
    write(project, {".vscode/settings.json": json.dumps({f"agentls.{k}": v for k, v in settings.items()})})


def test_the_extension_offers_every_host():
    settings = json.loads((EXTENSION / "package.json").read_text())["contributes"]["configuration"]
    assert set(settings["properties"]["agentls.hosts"]["items"]["enum"]) == set(HOSTS)


def test_the_extension_starts_for_each_hosts_files():
    events = json.loads((EXTENSION / "package.json").read_text())["activationEvents"]
    globs = [glob for event in events for glob in alternatives(event.removeprefix("workspaceContains:"))]
    for marker in {marker for host in HOSTS.values() for marker in host.markers} - {".config/opencode"}:
        assert any(glob_regex(glob).fullmatch(path) for glob in globs for path in (marker, f"{marker}/a")), (
            marker
        )


def test_the_extension_has_the_version_of_the_server():
    assert json.loads((EXTENSION / "package.json").read_text())["version"] == __version__


def test_the_frozen_server_lacks_no_host_and_no_parser(extensions, project):
    skill = "---\nname: ship\ndescription: Ships\n---\nSee [the steps](absent.md).\n"
    group = {"matcher": "(?i)bash", "hooks": [{"type": "command", "command": "./absent.sh && true"}]}
    write(project, {".agents/skills/ship/SKILL.md": skill, "agentls.toml": "version = 1\n"})
    write(project, {".claude/settings.json": json.dumps({"hooks": {"PreToolUse": [group]}})})
    group["hooks"] = [{"type": "command", "command": f"node guard.{suffix}"} for suffix in ("js", "ts")]
    write(project, {".claude/settings.local.json": json.dumps({"hooks": {"PreToolUse": [group]}})})
    write(project, dict.fromkeys(("guard.js", "guard.ts"), 'console.log(JSON.stringify({decision: "deny"}))'))
    write(project, {".codex/config.toml": 'features = {\n  apps = "yes",\n}\n'})  # TOML 1.1
    check = ["check", "--format", "json", *(f"--host={name}" for name in HOSTS)]
    frozen, source = (
        subprocess.run([program, *check], cwd=project, env={}, capture_output=True, text=True)
        for program in (next(extensions.glob("*/dist/server/agentls")), find("agentls"))
    )
    assert (frozen.stdout, frozen.stderr) == (source.stdout, "")
    assert json.loads(frozen.stdout)["files_checked"] >= 3


def test_editing_an_agent(vscode, project):
    window = vscode(project / AGENT_FILE, folder=project)
    expect(window.errors).to_have_count(1)
    expect(window.status).to_have_text("Claude Code agent")
    expect(window.show_hover(4, 3)).to_contain_text("permissionMode · Claude Code")
    window.press("Control+B")  # hides the side bar
    expect(window.show_hover(13, 16)).to_contain_text("Quick Fix")
    expect(window.hover.locator(".marker")).to_contain_text("`Bash`")
    expect(window.page.locator(".view-lines")).to_contain_text("83 min")
    window.page.screenshot(path=ROOT / "build" / "vscode.png", animations="disabled")

    window.go_to(13, 19)
    window.press(*["Backspace"] * 4)
    window.type("Bas")
    expect(window.suggestions).to_contain_text("Bash")
    window.press("Enter")
    expect(window.errors).to_have_count(0)

    window.go_to(5, 1)
    window.press("Control+Shift+Enter")
    window.type("maxT")
    expect(window.suggestions).to_contain_text("maxTurns")
    window.press("Enter")
    window.type("3")

    window.status.click()
    loaded = window.view
    expect(loaded).to_contain_text("maxTurns: 3")
    window.go_to(2, 7)
    window.type("strict-")
    expect(loaded).to_contain_text("strict-reviewer")


def test_suggestions_appear_when_typing_runs_ahead_of_the_server(vscode, project, tmp_path):
    program, pid = tmp_path / "agentls", tmp_path / "pid"
    program.write_text(f'#!/bin/sh\necho $$ > {pid}\nexec {find("agentls")} "$@"\n')
    program.chmod(0o755)
    configure(project, path=str(program))
    window = vscode(project / AGENT_FILE, folder=project)
    expect(window.errors).to_have_count(1)
    window.go_to(5, 1)
    window.press("Control+Shift+Enter")

    server = int(pid.read_text())
    os.kill(server, signal.SIGSTOP)
    window.page.keyboard.type("maxT", delay=300)
    os.kill(server, signal.SIGCONT)
    expect(window.suggestions).to_contain_text("maxTurns")


def test_each_kind_of_file_in_and_outside_a_multi_root_workspace(vscode, project, tmp_path):
    front = "---\nname: ship\ndescription: Ships\n{}\n---\nShip it.\n".format
    faults = {
        "shop/.claude/skills/ship/SKILL.md": (front("context: frok"), 4, 11, "fork"),
        "shop/.claude/commands/tag.md": (front("context: frok"), 4, 11, "fork"),
        "plugin/hooks/hooks.json": ('{"hooks": {"Stopp": []}}', 1, 15, "never run"),
        "home/.claude/agents/mine.md": (front("permissionMode: plna"), 4, 18, "plan"),
    }
    write(tmp_path, {name: text for name, (text, *_) in faults.items()})
    write(tmp_path, {"plugin/.claude-plugin/plugin.json": '{"name": "plugin"}'})
    write(tmp_path, {"both.code-workspace": '{"folders": [{"path": "shop"}, {"path": "plugin"}]}'})
    window = vscode(project / AGENT_FILE, workspace=tmp_path / "both.code-workspace")
    expect(window.errors).to_have_count(1)
    expect(window.problems).to_have_text(re.compile(r"^\s*4\s"))  # the errors of both folders
    for name, (_, line, column, remedy) in faults.items():
        window.open(tmp_path / name)
        expect(window.errors).to_have_count(1)
        finding = window.show_hover(line, column).locator(".marker", has_text="agentls")
        expect(finding).to_contain_text(remedy)

    # Only an open file gets quick fixes, so these show that the server is attached.
    hook = {"type": "command", "command": 'sh "$CLAUDE_PROJECT_DIR"/guard.sh'}
    others = {
        ".cursor/rules/a.mdc": ("---\ndescriptoin: Style\n---\nBe brief.\n", 2, 3, "`description`"),
        ".codex/config.toml": ('approval_policy = "nevr"\n', 1, 21, "`never`"),
        "guard.sh": ("jq -r .toolInput.command\n", 1, 10, "`tool_input`"),
    }
    write(project, {".claude/settings.json": json.dumps({"hooks": {"PreToolUse": [{"hooks": [hook]}]}})})
    write(project, {name: text for name, (text, *_) in others.items()})
    for name, (_, line, column, remedy) in others.items():
        window.open(project / name)
        expect(window.page.locator(".squiggly-error, .squiggly-warning").first).to_be_attached()
        expect(window.show_hover(line, column)).to_contain_text(remedy)
        expect(window.hover).to_contain_text("Quick Fix")


def test_typing_opens_completion_in_frontmatter_but_not_in_other_markdown(vscode, project):
    text = "---\ndescription: Tags a release\n\n---\nargue\n"
    write(project, {".claude/commands/tag.md": text, "notes.md": text})
    window = vscode(project / ".claude/commands/tag.md", folder=project)
    expect(window.status).to_have_text("Claude Code command")
    window.go_to(3, 1)
    window.type("argu")
    expect(window.suggestions).to_contain_text("argument-hint")

    window.open(project / "notes.md")
    expect(window.status).to_be_hidden()
    window.go_to(3, 1)
    window.type("argu")
    window.page.wait_for_timeout(1000)
    assert not window.suggestions.is_visible()


def test_closed_files_and_a_move_in_the_explorer(vscode, tmp_path):
    def settings(script):
        hook = {"type": "command", "command": f'sh "$CLAUDE_PROJECT_DIR"/{script}'}
        return json.dumps({"hooks": {"Stop": [{"hooks": [hook]}]}})

    shop = tmp_path / "shop"
    faulty = "---\nname: a{}\ndescription: Reviews\nmaxTurns: many\n---\nReview.\n"
    write(shop, {f".claude/agents/a{number}.md": faulty.format(number) for number in range(30)})
    write(shop, {".claude/settings.json": settings("guard.sh"), "guard.sh": "true\n", "bin/x": ""})
    window = vscode(None, folder=shop)
    expect(window.problems).to_have_text(re.compile(r"^\s*30\s+0\s*$"))

    window.in_explorer("guard.sh").drag_to(window.in_explorer("bin"))
    window.dialog.get_by_role("button", name="Move").click()
    window.dialog.get_by_role("button", name="OK").click()  # to the changes that agentls proposes
    window.until(lambda: (shop / ".claude/settings.json").read_text() == settings("bin/guard.sh"))
    (shop / "bin/guard.sh").unlink()
    expect(window.problems).to_have_text(re.compile(r"^\s*31\s+0\s*$"))

    configure(shop, diagnosticMode="openFilesOnly")
    expect(window.problems).not_to_contain_text("3")


TYPED = {
    ".claude/settings.json": """\
{
"permissions": {
"allow": [
"Bash(npm test *)",
"Read"
],
"deny": [
"WebFetch"
]
},
"disableAllHooks": false
}
""",
    ".claude/agents/typed.md": """\
---
name: typed
description: Reviews
model: opus
tools: Read, Grep
disallowedTools: 
  - Write
hooks:
  Stop:
    - hooks:
        - type: command
          command: make
---
""",  # noqa: W291
    ".claude/commands/typed.md": "---\nallowed-tools: Read\n---\nTag $ARGUMENTS\nPrices are in $\n",
}


def test_typing_a_valid_file_gives_exactly_that_file(vscode, project):
    # The editor's own indentation and closing brackets would have to be typed around.
    plain = {
        "editor.autoIndent": "none",
        "editor.autoClosingBrackets": "never",
        "editor.autoClosingQuotes": "never",
    }
    languages = {f"[{language}]": plain for language in ("chatagent", "jsonc", "markdown")}
    write(project, {".vscode/settings.json": json.dumps(languages), **dict.fromkeys(TYPED, "")})
    window = vscode(project / AGENT_FILE, folder=project)
    expect(window.errors).to_have_count(1)
    for name, text in TYPED.items():
        window.open(project / name)
        expect(window.status).to_contain_text(name.split("/")[1][:5])
        window.type_lines(text)
        window.press("Control+S")
        window.until((project / name).read_text)
        assert (project / name).read_text() == text

    window.open(project / AGENT_FILE)
    window.go_to(5, 1)
    window.press("Control+Shift+Enter", "Control+Space")
    expect(window.suggestions).to_be_visible()
    window.type("mode")
    expect(window.suggestions.locator(".label-name", has_text=re.compile("^model$"))).to_have_count(1)
    window.press("Escape")
    window.type("l: hai")
    window.press("Escape", *["Backspace"] * 3, "Control+Space")
    expect(window.suggestions).to_contain_text("haiku")
    window.page.wait_for_timeout(500)
    window.press("Enter")  # this list was asked for
    expect(window.page.locator(".view-line", has_text=re.compile(r"^model:\s\w+"))).to_have_count(1)


def test_conversion_asks_and_renaming_saves(vscode, project):
    skill = "---\nname: {}\ndescription: Ships\n---\nShip it.\n"
    write(
        project, {AGENT_FILE: "---\nname: reviewer\ndescription: Reviews\ntools: []\n---\nReview it all.\n"}
    )
    write(project, {".claude/skills/deploy/SKILL.md": skill.format("deploy")})
    window = vscode(project / AGENT_FILE, folder=project)
    expect(window.status).to_have_text("Claude Code agent")
    window.go_to(2, 1)
    first = window.page.locator(".action-widget .focused")

    def offers_refactorings():  # VS Code drops the request if diagnostics arrive meanwhile
        window.press("Control+Shift+R")
        window.page.wait_for_timeout(1000)
        return first.is_visible()

    window.until(offers_refactorings)
    expect(first).to_have_text("Convert for Qwen Code")
    window.press("Enter")
    expect(window.dialog).to_contain_text("reads an empty list as all tools")
    expect(window.dialog).to_contain_text("approvalMode")
    assert not (project / ".qwen").exists()
    window.dialog.get_by_role("button", name="Convert Anyway").click()
    expect(window.status).to_have_text("Qwen Code agent")

    window.open(project / ".claude/skills/deploy/SKILL.md")
    expect(window.status).to_have_text("Claude Code skill")
    window.go_to(2, 8)
    window.press("F2")
    window.page.locator(".rename-box input").fill("ship")
    window.press("Enter")
    moved = project / ".claude/skills/ship/SKILL.md"
    window.until(lambda: moved.exists() and moved.read_text() == skill.format("ship"))


def test_the_views_outlive_the_source_tab_and_wrap(vscode, project):
    window = vscode(project / AGENT_FILE, folder=project)
    expect(window.status).to_be_visible()
    window.status.click()
    expect(window.view).to_contain_text("permissionMode: plan")
    window.run("View: Close Editor")
    window.view.click()
    window.run("agentls: Show What the Host Loads")
    write(project, {AGENT_FILE: AGENT.replace("Reviews a change", "Reviews " + "slowly " * 25 + "at last")})
    expect(window.view.locator(".view-line", has_text="last")).not_to_contain_text("Reviews")
    expect(window.page.locator(".tab")).to_have_count(1)

    window.run("agentls: Show Status of the Project")
    expect(window.view.filter(has_text=re.compile("Claude.Code.in"))).to_contain_text(
        re.compile(r"agents\s+1.active")
    )


def test_settings_and_path_choose_hosts_and_program(vscode, project, tmp_path):
    configure(project, path="bin/absent")
    window = vscode(project / AGENT_FILE, folder=project)
    window.page.locator("[id='status.notifications']").click()
    expect(window.messages).to_contain_text(["bin/absent: there is no such file. Correct the setting"])

    broken = project / "bin" / "broken"
    write(project, {"bin/broken": '#!/bin/sh\n[ "$1" = --version ] && echo agentls 0.0.0\n'})
    broken.chmod(0o755)
    configure(project, path=str(broken))
    expect(window.messages.first).to_contain_text("bin/broken: it stopped while starting")

    on_path = recording_program(tmp_path / "home" / "bin" / "agentls")
    configured = recording_program(project / "bin" / "agentls")
    configure(project, path="${workspaceFolder}/bin/agentls")
    expect(window.status).to_have_text("Claude Code agent")
    assert window.messages.count() == 2
    assert configured.exists() and not on_path.exists()

    configure(project, path="${workspaceFolder}/bin/agentls", hosts=["qwen"])
    expect(window.status).to_have_text("Qwen Code agent")
    assert configured.read_text().count("server") == 1

    configure(project)
    expect(window.status).to_have_text("Claude Code agent")
    window.run("agentls: Restart Server")
    window.until(lambda: on_path.exists() and on_path.read_text().count("server") == 2)
    expect(window.messages.first).to_contain_text("bin/broken")
    window.run("agentls: Show Log")
    expect(window.page.locator(".part.panel")).to_contain_text(f"Starting agentls {__version__}")


def test_an_untrusted_workspace_works_but_cannot_choose_the_program(vscode, project, tmp_path):
    chosen = recording_program(project / "bin" / "agentls")
    configure(project, path=str(project / "bin" / "agentls"))
    write(tmp_path, {"home/data/Machine/settings.json": '{"agentls.path": "bin/agentls"}'})
    window = vscode(project / AGENT_FILE, trusted=False, folder=project)
    expect(window.page.locator(".statusbar")).to_contain_text("Restricted Mode")
    expect(window.errors).to_have_count(1)
    assert not chosen.exists()
