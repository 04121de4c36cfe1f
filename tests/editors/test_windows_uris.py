"""The ways in which editors on Windows spell a file."""

import pytest

from agentls.lsp.uris import to_path, to_uri

AGENT = r"C:\My Repo\.claude\agents\a.md"


@pytest.mark.parametrize(
    ("uri", "path"),
    [
        ("file:///c%3A/My%20Repo/.claude/agents/a.md", AGENT),
        ("file:///c%3a/My%20Repo/.claude/agents/a.md", AGENT),
        ("file:///C:/My%20Repo/.claude/agents/a.md", AGENT),
        ("file:/c:/My%20Repo/.claude/agents/a.md", AGENT),
        ("file://localhost/c:/My%20Repo/.claude/agents/a.md", AGENT),
        ("file://C:/My%20Repo/.claude/agents/a.md", AGENT),
        ("file:///c%3A/My%20Repo%5C.claude%5Cagents%5Ca.md", AGENT),
        ("file:///d%3A/", "D:\\"),
        ("file:///d%3A", "D:\\"),
        ("file://server/share/a.md", r"\\server\share\a.md"),
        ("file:////server/share/a.md", r"\\server\share\a.md"),
        ("file://%5c%5cserver%5cshare%5ca.md", r"\\server\share\a.md"),
        ("file://wsl%24/Ubuntu/a.md", r"\\wsl$\Ubuntu\a.md"),
    ],
)
def test_uri_to_path(uri, path):
    assert to_path(uri, windows=True) == path


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (AGENT, "file:///C:/My%20Repo/.claude/agents/a.md"),
        (r"C:\C#\100%\[é].md", "file:///C:/C%23/100%25/%5B%C3%A9%5D.md"),
        (r"C:\a%3Ab\SKILL.md", "file:///C:/a%253Ab/SKILL.md"),
        (r"\\server\share\a.md", "file://server/share/a.md"),
    ],
)
def test_path_to_uri_and_back(path, uri):
    assert to_uri(path, windows=True) == uri
    assert to_path(uri, windows=True) == path


def test_elsewhere_drives_and_backslashes_are_ordinary_characters():
    assert to_path("file:///c%3A/a%5Cb.md", windows=False) == "/c:/a\\b.md"
