import pytest
from hypothesis import given, settings
from ruamel.yaml.error import YAMLError

from agentls.syntax import yaml, yaml_events
from agentls.syntax.dialect import Dialect
from agentls.syntax.strings import locate
from agentls.syntax.tree import Broken, Span, children, plain
from agentls.syntax.yaml import parse_yaml
from agentls.syntax.yaml_events import events_of
from tests.invariants import outline
from tests.strategies import AGENT, edited

BLOCK = AGENT.split("---\n")[1]


def parse(text, **dialect):
    return parse_yaml(text, Span(0, len(text)), Dialect(**dialect))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a: [Bash(git add:*), Read]", {"a": ["Bash(git add:*)", "Read"]}),
        ("a: {u: http://x.y}", {"a": {"u": "http://x.y"}}),
        ("a:\tb", {"a": "b"}),
        ("a: b\n\t\n\t# note\nc:\n  -\td", {"a": "b", "c": ["d"]}),
        ("a: x\u2028y\x85z\x1b", {"a": "x\u2028y\x85z\x1b"}),
        ('a: "\\ud83d\\ude00"', {"a": "😀"}),
        ("a: [yes, 010, 1e3, ~, True, 2026-01-15]", {"a": ["yes", 10, 1000.0, None, True, "2026-01-15"]}),
        ("a: !!python/object/apply:os.system [x]", {"a": ["x"]}),
        ("a: &x [1]\nb: *x", {"a": [1], "b": [1]}),
        ("a: [\n  b,\n]\nc:\n- d", {"a": ["b"], "c": ["d"]}),
        ("  a: b\n  c: d", {"a": "b", "c": "d"}),
        ("a: >\r\n  b\r\n  c\r\n", {"a": "b c\n"}),
        ("# only a comment\n", {}),
    ],
)
def test_valid(text, value):
    root, problems = parse(text)
    assert (plain(root), problems) == (value, [])


@pytest.mark.parametrize(
    ("text", "token"),
    [
        ("a: b: c", ":"),
        ("a: 'b", "'b"),
        ('a: "b"#c', "#"),
        ("a: |#c\n  b", "#"),
        ('a: "b\nc"', 'c"'),
        ("a: [b,\nc]", "c]"),
        ("a: *b", "*b"),
        ("a: [b] | [c]", "|"),
        ("a:\n  *: deny", "*:"),
        ("a: &b [*b]", "*b"),
        ("a: b\nstray words", "stray"),
        ("  a: b\nc: d", "a:"),
    ],
)
def test_invalid(text, token):
    assert [text[slice(*problem.span)] for problem in parse(text).problems] == [token]


def test_dialects():
    merge = "a: &a {x: 1, y: 1}\n<<: *a\ny: 2"
    assert plain(parse(merge, merges=True).root) == {"x": 1, "a": {"x": 1, "y": 1}, "y": 2}
    assert "<<" in plain(parse(merge).root)
    for text in "a: 1\na: 2", "b:\n  a: 1\n  a: 2", 'b: "c\nd"\nb: 2', "# c\na: 1\na: 2":
        assert len(parse(text, unique_keys=True, loose_indent=True).problems) == 1
        assert not parse(text, loose_indent=True).problems
    assert parse("a: !x b", known_tags_only=True).problems


def test_a_broken_entry_costs_only_itself():
    root, problems = parse("a: [1\nb: 2\nc: 'x\nd: [3]\n")
    assert len(problems) == 2
    assert isinstance(root.get("a"), Broken)
    assert (plain(root.get("b")), plain(root.get("d"))) == (2, [3])


def test_an_edit_parses_only_the_entry_that_it_touched():
    events_of.cache_clear()
    parse(BLOCK)
    before = events_of.cache_info().misses
    parse(BLOCK.replace("name: reviewer", "name: reviewers"))
    assert events_of.cache_info().misses == before + 1


@settings(max_examples=500)
@given(edited(BLOCK))
def test_incremental_equals_fresh(text):
    parse(BLOCK)
    root, problems = parse(text, merges=True)
    events_of.cache_clear()
    fresh = parse(text, merges=True)
    assert (outline(root), problems) == (outline(fresh.root), fresh.problems)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml, "_ENTRY_START", yaml.re.compile("(?!)"))
        whole = parse(text, merges=True)
    assert bool(problems) == bool(whole.problems)
    if not problems:
        assert [outline(part) for part in children(root)] == [outline(part) for part in children(whole.root)]


@settings(max_examples=500)
@given(edited(BLOCK))
def test_both_parsers_build_the_same_tree(text):
    def refuse(text):
        raise YAMLError

    fast = parse(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml_events, "CParser", refuse)
        patch.setattr(yaml, "events_of", events_of.__wrapped__)
        pure = parse(text)
    # Only the C parser takes a tab inside a plain value, as the hosts do.
    if "\t" not in text:
        assert bool(fast.problems) == bool(pure.problems)
        assert fast.problems or outline(fast.root) == outline(pure.root)


@pytest.mark.parametrize("text", ["a: é😀 b: c\n", "a: b\n  c: d\n", "a: b: *c\n", "x: &b: 1\na: *b:\n"])
def test_a_colon_in_a_value_gets_the_pure_parsers_verdict(text, monkeypatch):
    fast = parse(text)
    monkeypatch.setattr(yaml_events, "_is_beyond_doubt", lambda text, error: False)
    monkeypatch.setattr(yaml, "events_of", events_of.__wrapped__)
    assert fast.problems == parse(text).problems


@pytest.mark.parametrize(
    "written",
    [
        "one Two",
        "'it''s Two'",
        '"\\u00e9\\n\\"Two"',
        "one\n  Two",
        '"one \\\n  Two"',
        "|\n  a\n\n   Two\n",
        "&x Two",
    ],
)
def test_a_range_of_a_value_maps_back_to_its_source(written):
    text = f"a: {written}"
    node = parse(text).root.get("a")
    start = node.text.index("Two")
    assert text[slice(*locate(text, node, start, start + 3))] == "Two"
