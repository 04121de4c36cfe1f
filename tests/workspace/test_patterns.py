import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from agentls.workspace.patterns import Patterns, _verdict, is_pattern

PIECES = ["a", "B", "ab", "ß", ".md", "/", "*", "**", "?", "[ab]", "[Bb]", "[!Bb]", "[", "]", "!", " ", "\\"]
STEPS = ["a", "b", "B", "Ab", "ab", "a.md", "a b", "!a", "ß", "[", "b]"]


@pytest.mark.filterwarnings("ignore:Possible nested set")
@settings(max_examples=1000)
@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("".join),
    st.lists(st.sampled_from(STEPS), min_size=1, max_size=3).map("/".join),
)
def test_passing_over_unlikely_patterns_changes_no_verdict(line, path):
    # pathspec reads something into an empty step, which Git does not.
    assume(line.strip("! /") and "//" not in line and is_pattern(line))
    assert Patterns("/top", [line]).verdict(f"/top/{path}") == _verdict((line,), path)
