"""Writes small values as YAML or JSON, for fixes and snippets."""

import re

from agentls.syntax.dialect import core_scalar

# Plain in block and flow context alike, and a string to YAML 1.1 parsers as well.
_PLAIN = r"(?!(?i:yes|no|on|off|y|n)$)[^\W\d](?:[\w./()*$|=+'!?;<>@^~-]|:(?=\S)| (?=[^\s#]))*"


def inline(value: object) -> str:
    """Valid in JSON and YAML alike."""
    import json

    # Three dashes would end some hosts' frontmatter, even between quotes.
    odd = "[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\ud800-\udfff]|(?<=--)-"
    return re.sub(odd, lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))


def is_plain(text: str) -> bool:
    return re.fullmatch(_PLAIN, text) is not None and "---" not in text and core_scalar(text) == text


def yaml_inline(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(yaml_inline, value))}]"
    return value if isinstance(value, str) and is_plain(value) else inline(value)


def yaml_lines(value: object) -> list[str]:
    """The value in block style."""
    lines = []
    if isinstance(value, dict) and value:
        for key, item in value.items():
            nested = yaml_lines(item)
            if isinstance(item, dict | list) and item:
                lines += [f"{yaml_inline(key)}:", *(f"  {line}" for line in nested)]
            else:
                lines.append(f"{yaml_inline(key)}: {nested[0]}")
    elif isinstance(value, list) and value:
        for item in value:
            first, *rest = yaml_lines(item)
            lines += [f"- {first}", *(f"  {line}" for line in rest)]
    return lines or [yaml_inline(value)]


def json_lines(value: object) -> list[str]:
    import json

    return json.dumps(value, ensure_ascii=False, indent=2).split("\n")
