import json

import pytest

from tests.client import position
from tests.lsp.editor import Editor

AGENT, SETTINGS = ".claude/agents/a.md", ".claude/settings.json"
FILES = {
    AGENT: """---
name: a
description: &text d
model: *text
tools: Read, Bash(echo 😀 *), Grep
hooks:
  PreToolUse:
    - matcher: Edit|Write
      hooks:
        - type: command
          command: x
          timeout: 5000
---
# Steps

## First

```sh
# no heading

# nor this
```

# End
""",
    SETTINGS: """{"env": {"list": [{"name": "hunter2"}]},
"permissions": {"allow": ["Bash(\\"a\\" *)"]},
"hooks": {"Stop": [{"hooks": [
  {"type": "command", "command": "x", "timeout": 30},
  {"type": "command", "command": "x", "timeout": 900}]}]}}""",
    ".gemini/settings.json": '{"hooks": {"AfterAgent": [{"hooks": ['
    '{"type": "command", "command": "x", "timeout": 5000}]}]}}',
}


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with Editor(tmp_path_factory.mktemp("project"), FILES) as editor:
        yield editor


def outline(symbols):
    return {each["name"]: outline(each.get("children", ())) for each in symbols}


def test_symbols_follow_keys_and_headings(editor):
    handler = {"command": {"type": {}, "command": {}, "timeout": {}}}
    assert outline(editor.on("documentSymbol", AGENT)) == {
        **{key: {} for key in ("name", "description", "model", "tools", "End")},
        "hooks": {"PreToolUse": {"Edit|Write": {"matcher": {}, "hooks": handler}}},
        "Steps": {"First": {}},
    }
    assert "hunter2" not in str(editor.on("documentSymbol", SETTINGS))


def test_symbols_are_flat_for_a_client_without_hierarchies(tmp_path):
    with Editor(tmp_path, FILES, {}) as editor:
        found = {each["name"]: each for each in editor.on("documentSymbol", AGENT)}
        assert found["PreToolUse"]["containerName"] == "hooks"
        assert editor.places([found["name"]["location"]]) == [(AGENT, "name: a")]


@pytest.mark.parametrize(("count", "inside"), [(60, ["name", "source"]), (300, []), (700, [])])
def test_large_data_is_outlined_down_to_the_level_that_fits(tmp_path, count, inside):
    name, plugins = (
        ".claude-plugin/marketplace.json",
        [{"name": f"p{n}", "source": {"a": 1}} for n in range(count)],
    )
    with Editor(tmp_path, {name: json.dumps({"plugins": plugins}, indent=1)}) as editor:
        found = outline(editor.on("documentSymbol", name))["plugins"]
        assert (len(found), [*found["p0"]]) == (count, inside)
        assert len(editor.on("foldingRange", name)) == 1 + 2 * count


def test_folding(editor):
    found = [(each["startLine"], each["endLine"]) for each in editor.on("foldingRange", AGENT)]
    assert found == [(0, 12), (5, 11), (6, 11), (7, 11), (8, 11), (9, 11), (13, 21), (15, 21)]


def test_semantic_tokens_inside_rules_and_matchers(editor):
    def tokens(name):
        data, line, column = editor.on("semanticTokens/full", name)["data"], 0, 0
        for down, right, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, right + (0 if down else column)
            yield (
                editor.covered(
                    name, {"start": position(line, column), "end": position(line, column + length)}
                ),
                kind,
            )

    tool, pattern, operator = range(3)
    assert [*tokens(AGENT)] == [
        *[("Read", tool), ("Bash", tool), ("echo 😀 *", pattern), ("Grep", tool)],
        *[("Edit", tool), ("|", operator), ("Write", tool)],
    ]
    assert [*tokens(SETTINGS)] == [("Bash", tool), ('\\"a\\" *', pattern)]


def test_a_large_timeout_is_shown_as_the_host_reads_it(editor):
    def hints(name, last_line=99):
        found = editor.on("inlayHint", name, range={"start": position(0, 0), "end": position(last_line, 0)})
        return [(each["position"]["line"], each["label"]) for each in found]

    assert hints(AGENT) == [(11, "83 min")]
    assert hints(AGENT, 5) == []
    assert hints(SETTINGS) == [(4, "15 min")]
    assert hints(".gemini/settings.json") == [(0, "5 s")]
