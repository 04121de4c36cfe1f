from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from agentls.syntax.markdown import in_prose, link_targets

LINES = ["", "", "text", "# head", "- item", "> quote", "```", "````", "~~~", "  ```", "<!--", "-->"]
LINES += ["[a](N)", "  [a](N)", "    [a](N)", "- [a](N)", "x `[a](N)`"]


@given(st.lists(st.sampled_from(LINES), max_size=14), st.sampled_from(["\n", "\r\n"]))
def test_a_paragraph_at_a_time_finds_the_links_of_the_whole(lines, newline):
    text = newline.join(line.replace("N", f"f{number}") for number, line in enumerate(lines))
    tokens = (child for token in MarkdownIt().parse(text) for child in token.children or ())
    expected = [token.attrs["href"] for token in tokens if token.type == "link_open"]
    assert [text[start:end] for start, end in in_prose(text, 0, link_targets(text, 0))] == expected
