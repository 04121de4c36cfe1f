"""Puts a table of calls to a real host, in one session, and to agentls."""

import json
import sys
from pathlib import Path

from agentls.match.answer import answer
from tests.differential.offline import ROOT


def logging_hook(label, **fields):
    return {"type": "command", "command": f'echo {label} >> "$LOG"', **fields}


def session(sandbox, command, calls, env, subagent=None):
    """The host's output, and for each call its result and the labels of the hooks that fired.

    With `subagent`, a call that starts one, it is the subagent that makes the calls.
    """
    report = scripted_run(sandbox, command, calls, env, subagent)
    return report["stdout"], report["turns"][1:]


def scripted_run(sandbox, command, calls, env, subagent=None):
    """The report of a session in which every call must be made."""
    report = run_script(sandbox, command, calls, env, subagent)
    assert len(report["turns"]) == len(calls) + 1, report["stderr"]
    return report


def run_script(sandbox, command, calls, env, subagent=None):
    """All that `scripted_model.py` prints. A hook may end the session before its last call."""
    done = sandbox.run(
        sys.executable,
        Path(__file__).with_name("scripted_model.py"),
        stdin=json.dumps({"command": [*map(str, command)], "calls": calls, "subagent": subagent}),
        env={"LOG": sandbox.root / "log", "PYTHONPATH": ROOT, **env},
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def predicted(sandbox, host, call, events=(None,)):
    """The ruling, the labels of the hooks that fire, and those of the undecided ones."""
    answers = [answer(call, event, host, str(sandbox.project)) for event in events]
    hooks = [(hook.action.split()[1], hook.fires) for each in answers for hook in each.hooks]
    return (
        answers[0].ruling,
        sorted(label for label, fires in hooks if fires),
        {label for label, fires in hooks if fires is None},
    )
