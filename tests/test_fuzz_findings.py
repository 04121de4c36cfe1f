"""Texts on which the fuzzer has made agentls fail, cut down."""

import pytest

from tests import invariants


@pytest.mark.parametrize("text", ["---\nname: a\nname: a"])
def test_markdown(text):
    for reader in invariants.MARKDOWN_READERS:
        invariants.features_answer(reader, text, range(len(text) + 1))
