"""Shows how `check` grows with the number of files and of names that they refer to."""

import json
import random
import shutil
import string
from contextlib import redirect_stdout
from io import StringIO

from benchmarks.commands import measure
from benchmarks.tables import heading, ms, row
from benchmarks.workspace import write


def names(count, seed):
    rng = random.Random(seed)
    return [
        "-".join("".join(rng.choices(string.ascii_lowercase, k=6)) for _ in range(2)) for _ in range(count)
    ]


def markdown(name, keys="", body="Work.\n"):
    return f"---\nname: {name}\ndescription: Works\n{keys}---\n{body}"


def unresolved_names(count):
    for skill, missing in zip(names(count, 1), names(count, 2), strict=True):
        yield f".claude/skills/{skill}/SKILL.md", markdown(skill)
        yield f".claude/agents/{skill}.md", markdown(skill, f"skills: {missing}\n")


def plugins_that_name_each_other(count):
    plugins = names(count, 1)
    members = [{"name": plugin, "source": f"./{plugin}"} for plugin in plugins]
    marketplace = {"name": "shop", "owner": {"name": "shop"}, "plugins": members}
    yield ".claude-plugin/marketplace.json", json.dumps(marketplace, indent=2)
    for number, plugin in enumerate(plugins):
        skills = f"skills: [{plugins[number - 1]}:work, {plugins[number - 2]}:wrok]\n"
        yield f"{plugin}/.claude-plugin/plugin.json", json.dumps({"name": plugin})
        yield f"{plugin}/skills/work/SKILL.md", markdown("work")
        yield f"{plugin}/agents/worker.md", markdown("worker", skills)


def one_name(count):
    return ((f".claude/agents/{name}.md", markdown("same")) for name in names(count, 1))


def dead_links(count):
    links = "".join(f"See [this]({name}.txt).\n" for name in names(count, 2))
    yield ".claude/skills/big/SKILL.md", markdown("big", body=links)
    yield from ((f".claude/skills/big/{name}.txt", "") for name in names(count, 1))


def agents(count):
    return ((f".claude/agents/{name}.md", markdown(name)) for name in names(count, 1))


CHECK, CONVERT = ["check"], ["convert", "--to", "qwen", "--dry-run", "--out", ".", "."]
CROWDS = [
    ("Unresolved names among as many skills", CHECK, unresolved_names, 100, 1000),
    ("Plugins that name each other", CHECK, plugins_that_name_each_other, 300, 1000),
    ("Agents with one name", CHECK, one_name, 1000, 4000),
    ("Dead links among as many files", CHECK, dead_links, 300, 1000),
    ("Agents in one project", CHECK, agents, 1000, 10_000),
    ("Skills and as many agents", ["status"], unresolved_names, 200, 2000),
    ("Plugins in a marketplace", ["status"], plugins_that_name_each_other, 300, 1000),
    ("Plugins in a marketplace", CONVERT, plugins_that_name_each_other, 300, 1000),
]


def lay_out(folder, files):
    shutil.rmtree(folder, ignore_errors=True)
    for path, text in files:
        write(folder / path, text)


def _linked_folders(project):
    """Counts how often a text is judged, in this process."""
    from unittest import mock

    from agentls.analysis import verdict
    from agentls.cli.main import main

    lay_out(project, ((f".claude/skills/{name}/SKILL.md", markdown(name)) for name in names(400, 1)))
    for folder in ".qwen", ".gemini":
        (project / folder).mkdir()
        (project / folder / "skills").symlink_to("../.claude/skills")
    with mock.patch.object(verdict, "judge", wraps=verdict.judge) as judge, redirect_stdout(StringIO()):
        main(["check", str(project)])
    print(f"\n400 skills, linked into two more hosts' folders: {judge.call_count:,} judgements.")


def crowds(programs, folder, samples):
    heading("Crowded projects, CPU time", "Command", "Work", "Sizes", "Smaller", "Larger", "Growth of time")
    project = samples.with_name("crowded")
    for title, arguments, make, small, large in CROWDS:
        times = []
        for size in small, large:
            lay_out(project, make(size))
            times.append(min(measure([*programs["agentls"], *arguments], project)[1] for _ in range(3)))
        growth = f"{times[1] / times[0]:.1f}×"
        row(f"`{arguments[0]}`", title, f"{small:,} and {large:,}", *map(ms, times), growth)
    _linked_folders(project)
