"""Wildcard patterns. `fnmatch` does not backtrack, so no pattern can hang."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache

_MOST_ALTERNATIVES = 256


def fits(pattern: str, text: str) -> bool:
    """`*` is any text, and nothing else is special."""
    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))


def path_fits(pattern: str, path: str) -> bool:
    """A glob in which only a whole step of `**` crosses folders, of which it may stand for none."""
    steps, reached = path.split("/"), {0}
    for glob in pattern.split("/"):
        if glob == "**":
            reached = set(range(min(reached), len(steps) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(steps) and fnmatchcase(steps[at], glob)}
        if not reached:
            return False
    return len(steps) in reached


def alternatives(pattern: str) -> list[str]:
    """The patterns that `{a,b}` stands for. Past a few hundred, the remaining braces stay as they are."""
    return list(_alternatives(pattern)) if "{" in pattern else [pattern]


@lru_cache(1024)
def _alternatives(pattern: str) -> list[str]:
    forms = [""]
    for index, part in enumerate(re.split(r"\{([^{},]*,[^{}]*)\}", pattern)):
        if index % 2 == 0:
            options = [part]
        elif len(forms) < _MOST_ALTERNATIVES:
            options = part.split(",")
        else:
            options = [f"{{{part}}}"]
        forms = [form + option for form in forms for option in options]
    return forms


def crossing_folders(pattern: str) -> list[str]:
    """Globs that cover all paths of a pattern whose `*` and `?` may also stand for slashes."""

    def widened(stars: re.Match[str]) -> str:
        starts_step = pattern[: stars.start()][-1:] in ("", "/")
        ends_step = pattern[stars.end() :][:1] in ("", "/")
        deep = "**" if ends_step else "**/*"
        return deep if starts_step else f"*{{,/{deep}}}"

    return (
        alternatives(re.sub(r"[*?]+", widened, pattern)) if len(re.findall(r"[*?]+", pattern)) < 5 else ["**"]
    )
