"""Times `agentls hook` on the events of one turn, beside Python's own start."""

import json
import shutil
import subprocess
import sys
from statistics import median

from benchmarks.tables import heading, ms, row
from benchmarks.workspace import AGENT


def events(programs, folder, samples):
    project = shutil.copytree(folder, samples.with_name("hooked"), symlinks=True)
    shutil.copytree(samples / ".claude", project / ".claude", dirs_exist_ok=True)
    hook = [*programs["agentls"], "hook"]
    peer = cpu_seconds([*programs["claude"], "plugin", "validate", ".claude"], samples, {})

    def report(title, seconds):
        row(title, ms(seconds), f"{seconds / peer:.2f}")

    heading("`agentls hook` in the workspace", "Event", "CPU", "÷ `claude plugin validate`")
    report("Python's start, for comparison", cpu_seconds([sys.executable, "-c", ""], project, {}))
    write = {"hook_event_name": "PostToolUse", "tool_input": {"file_path": AGENT}}
    earlier = (project / AGENT).read_text("utf-8").replace("maxTurn: 5", "maxTurns: 5")
    edit = write | {"tool_response": {"originalFile": earlier}}
    report("An edit of an agent, in a small project", cpu_seconds(hook, samples, edit))
    for title, event in {
        "A prompt": {"hook_event_name": "UserPromptSubmit", "prompt": "Go."},
        "A write to a source file": {
            "hook_event_name": "PostToolUse",
            "tool_input": {"file_path": "main.py"},
        },
        "An edit of an agent": edit,
        "A write to an agent, whose earlier text is unknown": write,
        "A stop": {"hook_event_name": "Stop"},
    }.items():
        report(title, cpu_seconds(hook, project, event | {"session_id": "benchmark"}))


def cpu_seconds(command, folder, event):
    import resource  # Windows lacks it

    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for _ in range(15):
        before = used()
        subprocess.run(command, cwd=folder, input=json.dumps(event).encode(), capture_output=True)
        times.append(used() - before)
    return median(times)
