"""Tells a script by its name."""

import re


def has_script_suffix(word: str) -> bool:
    return re.search(r"\.(?:sh|bash|py|[cm]?[jt]s|rb|pl|php|ps1|cmd)$", word) is not None
