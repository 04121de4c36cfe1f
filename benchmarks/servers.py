"""Times what a user waits for in an editor."""

import time
from statistics import median, quantiles

from benchmarks.connection import Connection, resident_megabytes
from benchmarks.tables import heading, ms, row
from benchmarks.workspace import AGENT, LARGE_SKILL, MARKETPLACE, NOUNS


def compare(programs, folder, samples):
    agentls = [*programs["agentls"], "server"]
    uri, text = (samples / AGENT).as_uri(), (samples / AGENT).read_text()
    servers = {
        "agentls": (agentls, uri, text, "markdown"),
        "bare pygls": (programs["bare pygls"], uri, text, "markdown"),
        "yaml-language-server": (
            programs["yaml-language-server"],
            uri + ".yaml",
            "\n" + text.split("---\n")[1],
            "yaml",
        ),
    }
    starts, strokes, memory = ({name: [] for name in servers} for _ in range(3))
    for _ in range(7):
        for name, (command, *file) in servers.items():
            with Connection(command, samples, folder) as server:
                server.open(*file)
                starts[name].append(time.perf_counter() - server.started)
                if name == "agentls":
                    server.request("workspace/symbol", {"query": "typist"})  # waits for the index
                strokes[name] += keystrokes(server, file[0], 1, 17, 3 if name.startswith("yaml") else 150)
                memory[name].append(resident_megabytes(server.process))
    heading(
        "Servers",
        "Server",
        "Start to diagnostics",
        "Keystroke p50",
        "Keystroke p95",
        "Memory",
        "Each ÷ bare pygls",
    )
    figures = {name: [median(starts[name]), *spread(strokes[name])] for name in servers}
    for name, times in figures.items():
        ratios = ", ".join(
            f"{ours / floor:.2f}" for ours, floor in zip(times, figures["bare pygls"], strict=True)
        )
        row(name, *map(ms, times), f"{median(memory[name]):.0f} MB", ratios)

    with Connection(agentls, samples, folder) as server:
        _requests(server, samples, figures["bare pygls"][1])


def _requests(server, samples, floor):
    def report(title, times):
        p50, p95 = spread(times)
        row(title, ms(p50), ms(p95), f"{p50 / floor:.1f}")

    agent, skill, market = ((samples / name).as_uri() for name in (AGENT, LARGE_SKILL, MARKETPLACE))
    heading("agentls, each request", "Work", "p50", "p95", "p50 ÷ bare keystroke")
    server.open(agent, (samples / AGENT).read_text())
    report("Keystroke while indexing", keystrokes(server, agent, 1, 17, 150, pause=0.002))
    server.request("workspace/symbol", {"query": "typist"})
    indexed = time.perf_counter() - server.started
    server.open(skill, (samples / LARGE_SKILL).read_text())
    server.open(market, (samples / MARKETPLACE).read_text(), "json")
    report("Keystroke, 300 KB skill, frontmatter", keystrokes(server, skill, 1, 17, 100))
    report("Keystroke, 300 KB skill, body", keystrokes(server, skill, 3000, 0, 100))
    report(
        "Keystroke, 170 KB marketplace",
        keystrokes(server, market, _line_of(samples, "description", 150), 23, 100),
    )

    everything = {"start": {"line": 0, "character": 0}, "end": {"line": 60, "character": 0}}
    more = {
        "context": {"includeDeclaration": True, "triggerKind": 1, "diagnostics": []},
        "newName": "big",
        "range": everything,
    }
    key = _line_of(samples, "category", 150)
    for title, uri, places in (
        (
            "agent",
            agent,
            {
                "completion": (3, 13),
                "hover": (3, 2),
                **dict.fromkeys(("definition", "references", "rename"), (5, 10)),
            },
        ),
        (
            "300 KB skill",
            skill,
            {"completion": (2, 2), "hover": (2, 2), "references": (2, 8), "rename": (2, 8)},
        ),
        ("170 KB marketplace", market, {"completion": (key, 9), "hover": (key, 9)}),
    ):
        whole = (
            "codeAction",
            "documentSymbol",
            "documentLink",
            "foldingRange",
            "inlayHint",
            "semanticTokens/full",
        )
        for method, (line, column) in (places | dict.fromkeys(whole, (0, 0))).items():
            params = {"textDocument": {"uri": uri}, "position": {"line": line, "character": column}, **more}
            if method in places and not server.request(f"textDocument/{method}", params):
                raise SystemExit(f"{method} gave nothing to time in the {title}")
            report(f"`{method}`, {title}", _after_edits(server, uri, f"textDocument/{method}", params))
    searches = [
        [
            timed(server.request, "workspace/symbol", {"query": word[:size]})
            for size in range(1, len(word) + 1)
        ]
        for word in NOUNS * 4
    ]
    report("`workspace/symbol`, first letter", [times[0] for times in searches])
    report("`workspace/symbol`, further letters", [each for times in searches for each in times[1:]])

    start = time.perf_counter()
    versions = [server.type(skill, 1, 17) for _ in range(200)]
    analyses = server.published(skill, versions[-1])
    burst = time.perf_counter() - start
    before = resident_megabytes(server.process)
    keystrokes(server, agent, 1, 17, 10_000)
    print(f"\nStart to a complete index: {ms(indexed)}.")
    print(f"A burst of 200 edits in the 300 KB skill: {ms(burst)}, diagnostics published: {analyses}.")
    print(f"Memory with the three files open: {before:.1f} MB.")
    print(f"After 10,000 more edits: {resident_megabytes(server.process):.1f} MB.")


def keystrokes(server, uri, line, column, number, pause=0):
    """Each changes one character, to text that the server has not seen before."""
    server.published(uri, server.type(uri, line, column))
    times = []
    for index in range(number):
        time.sleep(pause)
        start = time.perf_counter()
        server.published(uri, server.type(uri, line, column, chr(0x4E00 + index), erase=1))
        times.append(time.perf_counter() - start)
    return times


def _after_edits(server, uri, method, params):
    """Each request follows an edit, so that none is answered from memory."""
    line, column = (3000, 0) if uri.endswith("SKILL.md") else (1, 17) if uri.endswith(".md") else (1, 12)
    times = []
    for index in range(40):
        server.published(
            uri, server.type(uri, line, column, "abcdefghijklmnopqrstuvwxyz"[index % 26], erase=1)
        )
        times.append(timed(server.request, method, params))
    return times


def _line_of(samples, key, occurrence):
    lines = (samples / MARKETPLACE).read_text().split("\n")
    return [number for number, line in enumerate(lines) if f'"{key}"' in line][occurrence]


def timed(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def spread(times):
    return median(times), quantiles(times, n=20, method="inclusive")[-1]
