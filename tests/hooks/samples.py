"""Builds a project around one hook, and asks agentls about it."""

import json
import re
import tempfile
from pathlib import Path

from agentls.analysis.fixing import editor_of
from agentls.project.findings import findings_in
from agentls.project.project import Project
from agentls.syntax.editor import apply_edits
from agentls.workspace.loader import Loader
from tests.hooks.sessions import HOOK_FILES

BEFORE_TOOL = {"gemini": "BeforeTool", "copilot": "preToolUse"}
INTERPRETERS = {".sh": "bash", ".py": "python3", ".js": "node", ".ts": "npx tsx"}


def hook_file(host, handlers):
    """`handlers` holds a list for each event."""
    if host == "copilot":
        return json.dumps({"version": 1, "hooks": handlers})
    groups = {event: [_group(each) for each in listed] for event, listed in handlers.items()}
    return json.dumps({"hooks": groups})


def _group(handler):
    own = {key: value for key, value in handler.items() if key != "matcher"}
    return {"matcher": handler["matcher"], "hooks": [own]} if "matcher" in handler else {"hooks": [own]}


def command_hook(command, host="claude", event=None, **fields):
    """The files of a project with that one hook."""
    handlers = {
        event or BEFORE_TOOL.get(host, "PreToolUse"): [{"type": "command", "command": command, **fields}]
    }
    return {HOOK_FILES[host]: hook_file(host, handlers)}


def script_hook(suffix, text, host="claude", event=None, **fields):
    return command_hook(f"{INTERPRETERS[suffix]} hooks/a{suffix}", host, event, **fields) | {
        f"hooks/a{suffix}": text
    }


def write(root, files):
    (root / ".git").mkdir(exist_ok=True)
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())
        (root / name).chmod(0o755)


def examine(root, names):
    """Each finding, with its file's name and its text. Also the files after the first fix of each."""
    project, found, fixed = Project(Loader()), [], {}
    for name in names:
        findings = [each for each in findings_in(project, str(root / name)) if not _is_about_brevity(each)]
        if findings:
            document = project.analysis(str(root / name)).document
            found += [(name, document.text[slice(*each.span)], each) for each in findings]
            edits = [
                edit for each in findings for fix in each.fixes[:1] for edit in fix.edits(editor_of(document))
            ]
            fixed[name] = apply_edits(document.text, edits)
    return found, fixed


def _is_about_brevity(finding):
    """The samples name their scripts by short, relative paths. That note has tests of its own."""
    return (finding.code, finding.severity) == ("unportable-path", "information")


def findings(files):
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), files)
        return examine(Path(folder), files)[0]


def assert_marked(files, verdict=None):
    """The only findings are at the tokens between « and », each as `severity code: part of the message`."""
    marks = {name: text.replace("\\u00ab", "«").replace("\\u00bb", "»") for name, text in files.items()}
    expected = [
        (name, token.strip('"')) for name, text in marks.items() for token in re.findall("(?s)«(.*?)»", text)
    ]
    found = findings({name: re.sub("[«»]", "", text) for name, text in marks.items()})
    assert [(name, token.strip('"')) for name, token, _ in found] == expected, [
        each.message for _, _, each in found
    ]
    assert bool(verdict) == bool(expected)
    for _, _, finding in found:
        kind, _, words = verdict.partition(": ")
        assert f"{finding.severity} {finding.code}" == kind
        assert words in finding.message
