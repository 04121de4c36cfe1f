"""Finds the name that a misspelt one was meant to be."""

from collections.abc import Iterable
from functools import lru_cache

_LONGEST_NAME = 100


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that differs only in case, separators or a slip of the hand."""
    return _nearest(name, tuple(known)) if len(name) <= _LONGEST_NAME and "*" not in name else None


@lru_cache(1024)
def _nearest(name: str, known: tuple[str, ...]) -> str | None:
    wanted = _letters(name)
    scored = [
        (slips, candidate)
        for candidate in known
        if candidate != name and (slips := _slips(wanted, _letters(candidate))) is not None
    ]
    return min(scored)[1] if scored else None


def _letters(name: str) -> str:
    return name.lower().replace("-", "").replace("_", "").replace(" ", "")


def _slips(a: str, b: str) -> int | None:
    """How many letters only one of the two has, if few enough for a typing error."""
    if a == b:
        return 0
    longer = max(len(a), len(b))
    allowed = 3 if longer >= 12 else 2
    if longer < 4 or abs(len(a) - len(b)) > allowed - 1 or len(set(a) ^ set(b)) > allowed:
        return None
    if a[:1] != b[:1] and longer < 6 and sorted(a) != sorted(b):  # `game` is no slip for `name`
        return None
    from difflib import SequenceMatcher

    slips = (
        len(a) + len(b) - 2 * sum(block.size for block in SequenceMatcher(None, a, b).get_matching_blocks())
    )
    return slips if slips <= allowed else None
