"""Texts that are rich in the things that parsers trip over."""

from hypothesis import strategies as st

PIECES = [
    *(
        "name",
        "description",
        "tools",
        "hooks",
        "PreToolUse",
        "matcher",
        "type",
        "command",
        "if",
        "mcpServers",
    ),
    *("Bash(", "Read", "mcp__s__t", "true", "5", "x", "<<", "é", "😀", "\u2028", "\x85", "\x00", "\ufeff"),
    *(": ", ":", "\n", "\n", "\n  ", "\n    ", "\r\n", "\r", "\t", " ", "- ", "---", "...", "? ", ", ", " #"),
    *("[", "]", "{", "}", "(", ")", '"', "'", "\\", "|", ">-", "&a ", "*a", "!t ", "%", "*", "$"),
]
soup = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)

AGENT = """\
---
name: reviewer
description: "Reviews \\"é😀\\" code" # why
tools: [Read, "Bash(git add:*)", mcp__db__query]
disallowedTools: Write, Edit
skills:
  - style
permissionMode: plan
maxTurns: &turns 5
mcpServers:
  - db:
      command: db-server
      args: [--stdio]
      env: {TOKEN: abc}
hooks:
  PreToolUse:
    - matcher: 'Edit|Write'
      hooks:
        - type: command
          command: >-
            $CLAUDE_PROJECT_DIR/guard.sh
          if: Edit(*.ts)
          timeout: *turns
---
See [notes](notes.md) and $ARGUMENTS.
"""

SETTINGS = """\
{
  "permissions": {"allow": ["Bash(git add:*)", "Read(é😀/**)"], "deny": ["Agent(Explore)"]},
  "hooks": {
    "PreToolUse": [
      {"matcher": "Edit|mcp__db__.*", "hooks": [{"type": "command", "command": "a \\"b\\"", "timeout": 5}]}
    ]
  },
  "mcpServers": {"db": {"command": "db", "args": ["${X}"], "env": {"TOKEN": "abc"}}}
}
"""


@st.composite
def edited(draw, text):
    """The text after a few edits."""
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        inserted = "".join(draw(st.lists(st.sampled_from(PIECES), max_size=3)))
        text = text[:start] + inserted + text[start + draw(st.integers(0, 12)) :]
    return text
