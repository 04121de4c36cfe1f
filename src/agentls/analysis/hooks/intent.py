"""What the author of a program means by an exit or by a key in its output."""

import re
from typing import Literal

from agentls.schema.hook_contract import SPECIFIC
from agentls.syntax.programs.program import Constant, Entry, Exit, Object, Output

Purpose = Literal["refusal", "approval", "context", "message", "rewrite"]

_REFUSAL = (
    r"(?im)^\W*block\b|\b(?:block(?:ed|ing)|to block|den(?:y|ied)|refus|reject|forbid"
    r"|prohibit|not (?:allowed|permitted)|disallow"
    r"|bloque|blockiert)|禁止|阻止|拦截|拒绝|拒否|ブロック|차단|금지|🚫|⛔|🛑"
)
_OPENS_WITH_REFUSAL = r"(?i)\W*(?:\w+\W+)?(?:blocked|denied|refused|rejected|forbidden)\b"
_OPENS_WITH_ADVICE = r"(?i)\W*(?:\[[\w -]+\]\W*)?(?:warning|reminder|remember|don't forget|⚠)"
_WARNING = r"(?i)warn|advisory|remind|non-?blocking|(?:not|n't|never|without|no) block|⚠"
_FAILURE = (
    r"(?i)not (?:found|installed)|is required|usage|permission denied|(?:pars|read|load)\w* (?:error|fail)"
    r"|(?:invalid|malformed|bad|no|empty) (?:json|input)|(?:failed|unable) to|could not|unexpected"
)
_VERDICT_KEYS = ("decision", "permissionDecision", "permission", "behavior", "action", "result", "status")
_REFUSING_KEYS = {
    "block": True,
    "blocked": True,
    "deny": True,
    "allow": False,
    "allowed": False,
    "approved": False,
}
_PURPOSES: dict[str, Purpose] = {
    **dict.fromkeys(("additionalContext", "additional_context", "context", "addToContext"), "context"),
    **dict.fromkeys(("message", "feedback", "warning", "system_message"), "message"),
    **dict.fromkeys(("updatedInput", "updated_input", "modifiedInput"), "rewrite"),
}


def is_warning(exit: Exit) -> bool:
    """Whether its author says that it is not meant to block."""
    return re.search(_WARNING, f"{exit.words}\n{exit.remark}") is not None and not says_blocked(exit)


def says_blocked(exit: Exit) -> bool:
    """Whether the message starts as only a refusal does."""
    return any(
        re.match(_OPENS_WITH_REFUSAL, line)
        for line in exit.words.lower().replace("permission denied", "").splitlines()
    )


def is_advice(text: str) -> bool:
    """Whether a message opens as a warning or reminder, and is not about the program's own trouble."""
    return re.match(_OPENS_WITH_ADVICE, text) is not None and not re.search(
        f"{_FAILURE}|skipp|missing|unavailable", text
    )


def is_own_failure(exit: Exit) -> bool:
    return exit.cause == "failure" or (re.search(_FAILURE, exit.words) is not None and not says_blocked(exit))


def speaks_of_refusal(exit: Exit) -> bool:
    words = f"{exit.words.replace('_', ' ')}\n{exit.remark}"
    return re.search(_REFUSAL, words) is not None and not is_warning(exit) and not is_own_failure(exit)


def purposes_of(output: Output) -> set[Purpose]:
    inner = output.root.value(SPECIFIC)
    entries = [*output.root.entries.values(), *(inner.entries.values() if isinstance(inner, Object) else ())]
    return {purpose for entry in entries if (purpose := purpose_of(entry))}


def purpose_of(entry: Entry) -> Purpose | None:
    name, value = entry.key.text, entry.value
    if isinstance(value, Object) and name == "decision":
        value = value.value("behavior")
    constant = value.value if isinstance(value, Constant) else None
    if name in _VERDICT_KEYS and isinstance(constant, str):
        if re.fullmatch(r"(?i)deny|denied|block|blocked|reject|ask", constant):
            return "refusal"
        return "approval" if name in ("permissionDecision", "behavior") else None
    if name == "permissionDecision" or (name in _REFUSING_KEYS and constant is _REFUSING_KEYS[name]):
        return "refusal"
    return _PURPOSES.get(name)
