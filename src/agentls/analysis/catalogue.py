"""The page of each diagnostic code."""

import re
from importlib.resources import files


def pages() -> dict[str, str]:
    """Markdown by code. A page's first line is its summary."""
    text = files("agentls.analysis").joinpath("catalogue.md").read_text(encoding="utf-8")
    _, *parts = re.split(r"(?m)^## (.*)\n", text)
    return {code: page.strip() for code, page in zip(parts[::2], parts[1::2], strict=True)}
