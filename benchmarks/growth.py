"""Shows how time and memory grow with the size of one file."""

import json
from statistics import median

from benchmarks.commands import measure
from benchmarks.tables import heading, ms, row
from benchmarks.workspace import write

FACTORS = (1, 10, 100)


def _agent(size):
    group = "    - matcher: Edit|Write\n      hooks:\n        - type: command\n          command: check {}\n"
    return (
        "---\nname: a\ndescription: b\nhooks:\n  PostToolUse:\n"
        + "".join(map(group.format, range(5 * size)))
        + "---\n"
    )


def _skill(size):
    part = (
        "## Step\n\nSee [more](lost-{}.md) and `code`.\n\n```sh\nrun\n```\n\n" + "Some words. " * 80 + "\n\n"
    )
    return "---\ndescription: b\n---\n" + "".join(map(part.format, range(5 * size)))


def _settings(size):
    return json.dumps({"permissions": {"allow": [f"Bash(tool-{n} *)" for n in range(100 * size)]}}, indent=2)


FILES = {
    "Agent with 5 hooks": (".claude/agents/a.md", _agent),
    "Skill of 5 KB with 5 dead links": (".claude/skills/s/SKILL.md", _skill),
    "Settings with 100 rules": (".claude/settings.json", _settings),
}


def growth(programs, folder, samples):
    heading("`check` on one file of growing size", "File", *(f"{factor}×" for factor in FACTORS))
    for title, (name, make) in FILES.items():
        cells = []
        for factor in FACTORS:
            write(samples.with_name("growing") / name, make(factor))
            runs = [
                measure([*programs["agentls"], "check", name], samples.with_name("growing")) for _ in range(5)
            ]
            cells.append(f"{ms(median(run[0] for run in runs))}, {runs[0][2]:.0f} MB")
        row(title, *cells)
