"""Times whole commands. Programs take turns, so that a busy moment hits them all alike."""

import os
import re
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.tables import heading, ms, row
from benchmarks.workspace import AGENT, LARGE_SKILL, MARKETPLACE, OTHER_KINDS, OTHERS

COLUMNS = ("Wall", "CPU", "Peak memory", "agentls ÷ this, wall", "agentls ÷ this, CPU")


def everyday(programs, folder, samples):
    agentls = programs["agentls"]
    heading("`check` on the workspace", "Program", *COLUMNS)
    compare(folder, 9, agentls=[*agentls, "check"], agnix=programs["agnix"], floor=[*programs["floor"], "."])

    def edit_one_file():
        with next(folder.rglob("SKILL.md")).open("a", encoding="utf-8") as file:
            file.write("More.\n")

    heading("The same after one edit", "Program", *COLUMNS)
    compare(folder, 5, edit_one_file, agentls=[*agentls, "check"], agnix=programs["agnix"])

    single = samples.with_name("single")
    (single / AGENT).parent.mkdir(parents=True)
    shutil.copy(samples / AGENT, single / AGENT)
    heading("`check` on one agent", "Program", *COLUMNS)
    compare(
        single,
        15,
        agentls=[*agentls, "check", AGENT],
        claude=[*programs["claude"], "plugin", "validate", ".claude"],
        skillsaw=programs["skillsaw"],
        agnix=[*programs["agnix"], AGENT],
    )

    heading("Other commands", "Command", "Wall")
    convert = ["convert", "--to", "qwen", "--allow-loss", "--force", "--out", samples.with_name("converted")]
    for title, where, arguments in (
        ("`check`, 300 KB skill", samples, ["check", LARGE_SKILL]),
        ("`check`, 170 KB marketplace", samples, ["check", MARKETPLACE]),
        *((f"`check`, `{name}`", samples / OTHERS, ["check", name]) for name in OTHER_KINDS),
        ("`status`, one agent and one skill", samples, ["status"]),
        ("`show`, one agent", samples, ["show", AGENT]),
        ("`show`, 170 KB marketplace", samples, ["show", MARKETPLACE]),
        ("`match`", samples, ["match", "Bash(git push origin main)"]),
        ("`convert`, one agent", samples, [*convert, AGENT]),
    ):
        row(title, ms(median(measure([*agentls, *arguments], where)[0] for _ in range(3))))
    row("`status`, the workspace's largest project", ms(measure([*agentls, "status"], _largest(folder))[0]))
    row("`convert`, the workspace", ms(measure([*agentls, *convert, "."], folder)[0]))
    for title, where in ("one agent", single), ("the workspace", folder):
        copy = shutil.copytree(where, samples.with_name(f"fixed-{where.name}"), symlinks=True)
        row(
            f"`check --fix --unsafe-fixes`, {title}",
            ms(measure([*agentls, "check", "--fix", "--unsafe-fixes"], copy)[0]),
        )


def _largest(folder):
    return max(filter(Path.is_dir, folder.iterdir()), key=lambda each: len([*each.rglob("*.md")]))


def scale(programs, folder, samples):
    heading(
        "`check` on copies of the workspace",
        "Copies",
        "Wall",
        "CPU",
        "Peak memory of all processes",
        "Wall per copy",
    )
    many = samples.with_name("many")
    for copies in 1, 10:
        for number in range(copies):
            if not (many / str(number)).exists():
                shutil.copytree(folder, many / str(number), symlinks=True)
        check = [*programs["agentls"], "check"]
        wall, cpu, _ = map(median, zip(*(measure(check, many) for _ in range(3)), strict=True))
        row(copies, ms(wall), ms(cpu), f"{total_memory(check, many):.0f} MB", ms(wall / copies))


def compare(folder, runs, before_each=lambda: None, **commands):
    results = {name: [] for name in commands}
    for _ in range(runs):
        before_each()
        for name, command in commands.items():
            results[name].append(measure(command, folder))
    medians = {name: [median(values) for values in zip(*rows, strict=True)] for name, rows in results.items()}
    ours = medians["agentls"]
    for name, (wall, cpu, memory) in medians.items():
        row(name, ms(wall), ms(cpu), f"{memory:.0f} MB", f"{ours[0] / wall:.2f}", f"{ours[1] / cpu:.2f}")


def measure(command, folder):
    """Wall seconds, CPU seconds with those of child processes, and peak megabytes."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, cwd=folder, stdin=quiet, stdout=quiet, stderr=quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{command} failed with status {process.returncode}")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def total_memory(command, folder):
    """The peak megabytes of a process and its children together, with shared pages counted once. On Linux."""
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(OSError):  # one of them has just ended
            children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            maps = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in [process.pid, *children])
            peak = max(peak, sum(map(int, re.findall(r"\nPss: +(\d+)", maps))))
        time.sleep(0.02)
    return peak / 1024
