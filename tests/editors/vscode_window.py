"""Real VS Code: code-server, seen through Chromium."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.editors.programs import find, run, write

CHROMIUM_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
QUIET_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.hover.above": False,
    "editor.minimap.enabled": False,
    "editor.scrollBeyondLastLine": False,
    "files.autoSave": "off",
    "json.schemaDownload.enable": False,
    "npm.fetchOnlinePackageInfo": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "workbench.colorTheme": "Default Dark Modern",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
expect.set_options(timeout=60_000)


def code_server(home, extensions, *arguments):
    """The command and its environment. PATH is one folder, with neither agentls nor Python in it."""
    programs = home / "bin"
    if not programs.exists():
        write(home, {"data/User/settings.json": json.dumps(QUIET_SETTINGS)})
        programs.mkdir()
        for name in ("node", "sh", "dirname", "readlink", "uname"):
            (programs / name).symlink_to(find(name))
    folders = ["--user-data-dir", home / "data", "--extensions-dir", extensions]
    # Without VSCODE_CLI, extensions would get the PATH of a login shell.
    environment = {"HOME": str(home), "PATH": str(programs), "VSCODE_CLI": "1", "EXTENSIONS_GALLERY": "{}"}
    return [find("code-server"), *folders, *arguments], environment


def install(vsix, home, extensions):
    command, environment = code_server(home, extensions, "--install-extension", vsix)
    run(*command, env=environment)


@contextmanager
def serve(home, extensions, trusted):
    """Yields the address of a running code-server."""
    command, environment = code_server(
        home,
        extensions,
        *("--auth", "none", "--bind-addr", "127.0.0.1:0"),
        *("--disable-telemetry", "--disable-update-check", "--disable-proxy"),
        *(["--disable-workspace-trust"] if trusted else []),
    )
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, text=True, process_group=0
    ) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"127.0.0.1:\d+", line)))
        finally:
            os.killpg(server.pid, signal.SIGKILL)


class Window:
    def __init__(self, page, address, file, **workspace):
        self.page = page
        self.errors = page.locator(".squiggly-error")
        self.hover = page.locator(".monaco-hover:visible:not(.workbench-hover)")
        self.suggestions = page.locator(".suggest-widget.visible")
        self.status = page.locator(".statusbar-item[id^='agentls.']")
        self.messages = page.locator(".notifications-center .notification-list-item:has(.codicon-error)")
        self.view = page.locator(".monaco-editor[data-uri^='agentls:']")
        self.dialog = page.locator(".monaco-dialog-box")
        self.problems = page.locator("[id='status.problems']")
        payload = json.dumps([["openFile", f"vscode-remote://{address}{file}"]] if file else [])
        page.goto(f"http://{address}/?{urlencode({**workspace, 'payload': payload})}")

    def pick(self, query, label):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(query)
        self.page.locator(".quick-input-list .monaco-list-row", has_text=label).first.click()

    def run(self, command):
        self.pick(f">{command}", command)

    def open(self, file):
        self.pick(str(file), file.name)
        expect(self.page.locator(".tab.active")).to_contain_text(file.name)

    def go_to(self, line, column):
        self.pick(f":{line}:{column}", f"line {line}")
        # Until the editor has the focus again, a key would go to the list that is closing.
        expect(self.page.locator(".quick-input-widget")).to_be_hidden()
        expect(self.page.locator(".editor-instance .monaco-editor.focused")).to_have_count(1)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text, delay=50)

    def type_lines(self, text):
        """Key by key, with time for a list to open before each Enter."""
        for line in text.splitlines():
            self.page.keyboard.type(line, delay=15)
            self.page.wait_for_timeout(500)
            self.press("Enter")

    def in_explorer(self, name):
        return self.page.locator(
            ".explorer-folders-view .label-name", has_text=re.compile(f"^{re.escape(name)}$")
        )

    def show_hover(self, line, column):
        self.go_to(line, column)
        self.press("Control+K", "Control+I")
        return self.hover

    def until(self, condition):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            if condition():
                return
            self.page.wait_for_timeout(100)
        raise AssertionError("waited in vain")
