import pytest

from agentls.syntax.regex import regex_error, regex_finds
from agentls.syntax.rules import joined_rules, parse_rule, split_list


@pytest.mark.parametrize(
    ("text", "name", "content", "fault"),
    [
        ("Bash", "Bash", None, None),
        ("Bash(git commit:*)", "Bash", "git commit:*", None),
        ("Bash(echo $(date))", "Bash", "echo $(date)", None),
        ("Bash(echo \\))", "Bash", "echo )", None),
        ("Bash(ls", "Bash", None, "("),
        ("Bash)", "Bash", None, ")"),
        ("Bash(ls) x", "Bash", "ls", " x"),
    ],
)
def test_rules(text, name, content, fault):
    rule = parse_rule(text)
    assert (rule.name, rule.content, rule.fault and text[slice(*rule.fault)]) == (name, content, fault)


def test_lists_do_not_split_inside_parentheses():
    text = " Read,Bash(a, b)  Agent(x y),"
    assert [text[slice(*span)] for span in split_list(text, r",\s")] == ["Read", "Bash(a, b)", "Agent(x y)"]


@pytest.mark.parametrize(
    ("text", "count"), [("Bash(a) && Bash(b)", 2), ("Edit|Write", 2), ("Bash(a && b)", 0)]
)
def test_joined_rules(text, count):
    assert len(joined_rules(text)) == count


def test_regexes_are_javascripts():
    assert [bool(regex_error(text)) for text in ("(?i)x", "(?P<n>x)", "*x", "(?<n>x)")] == [
        True,
        True,
        True,
        False,
    ]


def test_only_cheap_regexes_are_run():
    assert regex_finds("^(Edit|Write)$|Note.*", ["Edit", "Bash", "NotebookEdit"]) == ["Edit", "NotebookEdit"]
    assert regex_finds("((.*)*)*!", ["Bash"]) is None
