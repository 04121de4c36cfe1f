"""Keys whose loss costs little or nothing, in any host. Severity follows from this."""

import re
from functools import lru_cache

# They describe a thing to people, or to a catalogue, and ask nothing of the host.
_DESCRIPTIVE = """
    argumenthint attribution author authors avatar bundle capabilities categories category color colour
    comment comments created createdat date description displayname docs documentation domain emoji examples
    expertise hidden homepage icon id keywords label lastupdated level license maintainer meta metadata note
    notes phase references related repository role seealso source specialization specialties specialty status
    statusmessage summary tags team tier title updated updatedat version
"""
# Some hosts act on keys of these names. Where one does not, their text only labels the thing.
_LABELS = (
    "createdby generatedby kind managedby name owner person persona project purpose rationale reason type why"
)
# They tune how the work is done. Without them it is still done.
_TUNING = "autocompactwindow background effort reasoningeffort temperature topp variant"
# Parts of the names that hosts give to their settings, and that people guess at.
_SETTING = (
    "access|allow|approv|block|budget|context|deny|disable|enable|env|forbid|hook|instruction|limit|max|mcp"
    "|memory|mode|only|path|perm|prompt|restrict|sandbox|scope|server|skill|temperature|think|timeout|tool"
)
_ON_ANYWAY = "enabled?$|userinvocable$"
_OFF_ANYWAY = "async$|disable|hidden$|readonly$|(?:is)?background$|subtask$"
_DESCRIPTIVE_KEYS = frozenset(_DESCRIPTIVE.split())


def is_note(key: str) -> bool:
    """Marked as the author's own, as `_comment` is. People also switch a key off in this way."""
    return bool(re.match(r"_|\$|//|#|x-|(?:note|comment)s?[-_]", key))


def is_descriptive(key: str) -> bool:
    return _folded(key) in _DESCRIPTIVE_KEYS


def is_label(key: str, value: object) -> bool:
    return isinstance(value, str) and _folded(key) in _LABELS.split()


def limits_nothing(tools: object) -> bool:
    """Whether a list has the whole shell and a tool for writing, and so is a mere inventory."""
    names = set(re.findall(r"[\w/-]+\(?", str(tools)))
    return "Bash" in names and not names.isdisjoint({"Write", "Edit"})


def may_be_setting(key: str) -> bool:
    """Whether an unknown key sounds as if the host was meant to act on it."""
    return bool(re.search(_SETTING, _folded(key)))


@lru_cache(1024)  # asked for each field of each file
def is_minor(key: str) -> bool:
    """Whether a host that ignores the key still does all that matters."""
    return is_descriptive(key) or _folded(key) in _TUNING.split()


def asks_nothing(key: str, value: object) -> bool:
    """Whether the pair only states what holds without it, as `disabled: false` does."""
    if isinstance(value, bool):
        return bool(re.match(_ON_ANYWAY if value else _OFF_ANYWAY, _folded(key)))
    return value in (None, "", "default", "inherit", "**", "**/*", ["**"], ["**/*"])


def _folded(key: str) -> str:
    return re.sub("[-_ ]", "", key.lower())
