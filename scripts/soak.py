"""Watches for errors and growth under mixed edits and requests: `python -m scripts.soak [COUNT]`."""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.connection import resident_megabytes
from tests.client import Client, position
from tests.strategies import AGENT, PIECES, SETTINGS

FILES = {
    ".claude/agents/a.md": AGENT,
    ".claude/skills/style/SKILL.md": AGENT,
    ".claude/settings.json": SETTINGS,
    ".qwen/agents/a.md": AGENT,
    ".opencode/agents/a.md": AGENT,
    ".mcp.json": SETTINGS,
}
REQUESTS = [
    *("hover", "completion", "definition", "references", "codeAction", "inlayHint"),
    *("documentSymbol", "documentLink", "foldingRange", "semanticTokens/full"),
]


def soak(count, seed=1):
    """Gives the server's memory in megabytes after each tenth of the run. Any error fails an assertion."""
    rng = random.Random(seed)
    memory = []
    with tempfile.TemporaryDirectory() as folder, Client() as client:
        texts = {}
        for name, text in FILES.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
            texts[Path(folder, name).as_uri()] = text
        client.initialize(Path(folder))
        for uri, text in texts.items():
            client.open(uri, text)
        for step in range(1, count + 1):
            uri, roll = rng.choice(list(texts)), rng.random()
            line, column = rng.randrange(28), rng.randrange(40)
            if roll < 0.5:
                client.change(
                    uri, step + 1, (line, column), (line, column + rng.randrange(3)), rng.choice(PIECES)
                )
            elif roll < 0.53:
                client.notify("textDocument/didClose", {"textDocument": {"uri": uri}})
                client.open(uri, texts[uri])
            else:
                context = {"includeDeclaration": True, "triggerKind": 1, "diagnostics": []}
                span = {"start": position(0, 0), "end": position(line, column)}
                client.at(
                    f"textDocument/{rng.choice(REQUESTS)}", uri, line, column, context=context, range=span
                )
                client.backlog.clear()
            if step % (count // 10) == 0:
                memory.append(resident_megabytes(client.process))
        assert client.log == "", client.log
    return memory


if __name__ == "__main__":
    readings = soak(int(sys.argv[1]) if sys.argv[1:] else 100_000)
    print("No errors. Megabytes after each tenth:", *(f"{reading:.1f}" for reading in readings))
