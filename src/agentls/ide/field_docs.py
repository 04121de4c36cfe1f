"""The Markdown that describes a field, in hover and completion alike."""

import json

from agentls.ide.snippets import as_text
from agentls.schema.containers import Field
from agentls.schema.shapes import Choice, Text
from agentls.syntax.writing import json_lines, yaml_lines


def field_doc(name: str, field: Field, is_json: bool) -> str:
    facts = [f"Type: {field.shape.describe()}."]
    if field.required:
        facts.append("Required.")
    if field.default:
        facts.append(f"Default: {field.default}.")
    if field.legacy:
        facts.append(f"Replaced by `{field.legacy}`.")
    parts = [field.doc, " ".join(facts)]
    if (example := example_of(field)) is not None:
        lines = (
            [line[2:] for line in json_lines({name: example})[1:-1]]
            if is_json
            else yaml_lines({name: example})
        )
        parts.append("\n".join([f"```{'json' if is_json else 'yaml'}", *lines, "```"]))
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
