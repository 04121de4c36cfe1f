"""Every link between pages leads to a file, and to a heading in it."""

import re

import pytest

from tests.docs.pages import PAGES, ROOT, prose_of

LINKING = sorted({*PAGES, *ROOT.glob("docs/**/*.md")})


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    without_code = re.sub(r"`[^`\n]*`", "", prose_of(page))
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", without_code):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield link


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# `a` b\n[1](#a-b) [2](page.md#c) [3](gone.md) `[4](code.md)`\n", encoding="utf-8")
    assert [*broken_links(page)] == ["page.md#c", "gone.md"]


@pytest.mark.parametrize("page", LINKING, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert [*broken_links(page)] == []
