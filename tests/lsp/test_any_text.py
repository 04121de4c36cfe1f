"""Every request that spans files or outlines one is answered, inside the text, whatever has been typed."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests import strategies
from tests.client import position
from tests.lsp.editor import Editor, markdown

TEXTS = {
    ".claude/agents/reviewer.md": strategies.AGENT,
    ".claude/skills/s/SKILL.md": strategies.AGENT + "\n# Title\n\n```\n[a](b.md)\n```\n\n## [c](../style/)\n",
    ".claude/settings.json": strategies.SETTINGS,
}
METHODS = """
    definition references hover completion prepareRename rename codeAction
    documentLink documentSymbol foldingRange semanticTokens/full inlayHint
"""


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with Editor(tmp_path_factory.mktemp("project"), {".claude/skills/style/SKILL.md": markdown()}) as editor:
        yield editor


def pair(place):
    return place["line"], place["character"]


def assert_nested(symbols, start, end):
    for symbol in symbols or ():
        span, head = symbol["range"], symbol["selectionRange"]
        places = [start, *map(pair, (span["start"], head["start"], head["end"], span["end"])), end]
        assert symbol["name"].strip() and places == sorted(places), symbol
        assert_nested(symbol.get("children"), places[1], places[-2])


@pytest.mark.parametrize("name", TEXTS)
@settings(max_examples=40)
@given(data=st.data())
def test_no_request_fails(editor, name, data):
    text = data.draw(strategies.edited(TEXTS[name]))
    at = position(data.draw(st.integers(0, 25)), data.draw(st.integers(0, 40)))
    params = editor.show(name, text) | {
        "position": at,
        "range": {"start": position(0, 0), "end": position(99, 0)},
        "context": {"diagnostics": [], "includeDeclaration": True, "triggerKind": 1},
        "newName": "new",
    }
    answers = {method: editor.request(f"textDocument/{method}", params) for method in METHODS.split()}
    assert {answer["error"]["code"] for answer in answers.values() if "error" in answer} <= {-32803}, (
        editor.log
    )
    assert editor.log == ""
    assert_nested(answers["documentSymbol"]["result"], (0, 0), (text.count("\n") + text.count("\r") + 1, 0))
    assert min(answers["semanticTokens/full"]["result"]["data"], default=0) >= 0
