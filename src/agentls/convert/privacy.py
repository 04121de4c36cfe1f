"""Keeps secrets out of reports, and out of files that others can see."""

import json
import re

from agentls.convert.conversion import Conversion, Copy
from agentls.portable.terms import Note
from agentls.schema.secrets import SECRET_KEYS
from agentls.syntax.credentials import credentials_in, without_credentials
from agentls.workspace.reading import Unreadable, read_text

# A variable, perhaps after a word such as `Bearer`; a short word or number; a path.
_NO_SECRET = r"(?:\w+ )?(?:\$\{?\w+\}?|\{(?:env|file):[^}]*\})|[a-z]{0,12}|\d{1,5}|[.~]?/[\w./-]*"
_RANDOM = (
    r"(?<![A-Za-z0-9])(?=[A-Za-z]*+\d)(?=\d*+[A-Za-z])[A-Za-z0-9]{24}"  # such as a token in a URL's path
)
_TOKEN = r"(?![/.~])(?=\D*\d)(?=.*[A-Za-z])\S{12,}"


def holds_secret(conversion: Conversion) -> bool:
    """In the rest of a Markdown file, an example cannot be told from a secret."""
    values = [*conversion.additions.values()]
    if conversion.result:
        verdict = conversion.result.verdicts[0]
        values.append(
            {key: value for key, value in verdict.values.items() if key != verdict.placement.kind.prompt}
        )
    text = json.dumps(values, default=str)
    if any(map(_has_literal, values)) or credentials_in(text) or re.search(_RANDOM, text):
        return True
    copies = (each.source for each in conversion.files.values() if isinstance(each, Copy))
    return any(_has_token(path) for path in copies if not path.endswith(".md"))


def _has_token(path: str) -> bool:
    """Scripts set many variables, so here a value must also look like a token."""
    try:
        text = read_text(path)
    except Unreadable:
        return False
    values = (text[start:end] for start, end in credentials_in(text))
    return "PRIVATE KEY-----" in text or any(re.fullmatch(_TOKEN, value) for value in values)


def discreet(notes: list[Note], source_text: str) -> list[Note]:
    """A note may quote one word of a rule, which is then no longer next to the flag that gives it away."""
    secrets = {source_text[start:end] for start, end in credentials_in(source_text) if end - start > 3}

    def starred(quoted: re.Match[str]) -> str:
        text = quoted[0]
        for secret in secrets:
            text = text.replace(secret, "*" * len(secret))
        return without_credentials(text)

    return [
        note._replace(
            field=tuple(map(without_credentials, note.field)), reason=re.sub(r"`[^`]*`", starred, note.reason)
        )
        for note in notes
    ]


def _has_literal(value: object, *, is_secret: bool = False) -> bool:
    if isinstance(value, dict):
        return any(
            _has_literal(item, is_secret=is_secret or key in SECRET_KEYS) for key, item in value.items()
        )
    if isinstance(value, list):
        return any(_has_literal(item, is_secret=is_secret) for item in value)
    return is_secret and isinstance(value, str) and not re.fullmatch(_NO_SECRET, value)
