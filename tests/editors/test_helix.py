"""Helix in a terminal, with the languages.toml of the docs."""

import time

import pexpect
import pyte

from tests.editors.programs import documented, find, new_user, write

ROWS, COLUMNS = 40, 160


def test_diagnostic_hover_and_completion(tmp_path):
    agent = "---\nname: a\ndescription: Reviews code\npermissionMode: plan\nmaxTurn: 3\n---\nReview.\n"
    write(
        tmp_path, {"home/.config/helix/languages.toml": documented("toml"), "work/.claude/agents/a.md": agent}
    )
    screen = pyte.Screen(COLUMNS, ROWS)
    terminal = pyte.ByteStream(screen)

    def expect(text):
        deadline = time.monotonic() + 20
        while text not in (shown := "\n".join(screen.display)):
            assert time.monotonic() < deadline, f"{text!r} is not on the screen:\n{shown}"
            if helix.expect([r"(?s).+", pexpect.TIMEOUT], timeout=0.1) == 0:
                terminal.feed(helix.after)

    with pexpect.spawn(
        find("hx"),
        [".claude/agents/a.md:5"],
        cwd=tmp_path / "work",
        env=new_user(tmp_path / "home"),
        dimensions=(ROWS, COLUMNS),
    ) as helix:
        expect("maxTurns")
        helix.send("k k")
        expect("acceptEdits")
        helix.send("odisallowed")
        expect("disallowedTools")
