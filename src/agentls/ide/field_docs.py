"""The Markdown that describes a field, in hover and completion alike."""

import json

from agentls.ide.snippets import as_text
from agentls.schema.containers import Field, Record
from agentls.schema.shapes import Choice, Text
from agentls.syntax.writing import json_lines, yaml_lines


def field_doc(name: str, field: Field, is_json: bool) -> str:
    example = example_of(field)
    shape = field.shape.narrow(None)
    is_plain_to_see = example is not None and isinstance(shape, Record)
    facts = {
        "Values" if isinstance(shape, Choice) else "Type": "" if is_plain_to_see else shape.describe(),
        "Required": "yes" if field.required else "",
        "Default": field.default,
        "Replaced by": field.legacy and f"`{field.legacy}`",
    }
    listed = [f"{label}: {fact}." for label, fact in facts.items() if fact]
    if "\n- " in field.doc:  # it ends in a list of its own
        parts = ["\n- ".join([field.doc, *listed])]
    else:
        parts = [field.doc, *(["- " + "\n- ".join(listed)] if len(listed) > 1 else listed)]
    if example is not None:
        lines = (
            [line[2:] for line in json_lines({name: example})[1:-1]]
            if is_json
            else yaml_lines({name: example})
        )
        parts.append("\n".join(["Example:", f"```{'json' if is_json else 'yaml'}", *lines, "```"]))
    return "\n\n".join(parts)


def example_of(field: Field) -> object:
    if field.example is not None:
        return field.example
    if field.template is not None:
        return json.loads(as_text(json.dumps(field.template)))
    if isinstance(field.shape, Choice):
        return next(iter(field.shape.values), None)
    if isinstance(field.shape, Text):
        return next(iter(field.shape.suggestions), None)
    return {"`true`": False, "`false`": True}.get(field.default)
