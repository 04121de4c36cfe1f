"""Reports a value of the wrong type, with the conversion that would make it right."""

from agentls.analysis.scalars import Path, subject, swallowed
from agentls.model.findings import Fix
from agentls.schema.containers import ListOf, MapOf
from agentls.schema.context import Context
from agentls.schema.shapes import Choice, Flag, Number, Shape, Text
from agentls.schema.wording import code, type_of
from agentls.syntax.dialect import core_scalar
from agentls.syntax.rules import split_list
from agentls.syntax.tree import Mapping, Node, Scalar, Sequence, Span, plain

_FLAG_WORDS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}


def report_mismatch(context: Context, node: Node, shape: Shape, path: Path) -> None:
    if isinstance(node, Scalar) and node.value is None and (comment := swallowed(context.source, node)):
        cause = f"`#` starts a comment and leaves {subject(path)} empty"
        word = Span(
            comment.start, comment.start + len(context.source[comment.start : comment.end].split()[0])
        )
        if isinstance(shape, Choice) and shape.canonical(context.source[slice(*word)]) is None:
            context.reject("value-changed", word, cause, f"Use {shape.describe()}.")
        else:
            fix = Fix("Quote the value", lambda editor: editor.quote(word))
            context.reject("value-changed", word, cause, "Quote the value.", fix=fix)
        return
    conversions = (_conversion(context, node, option) for option in shape.alternatives())
    found = next(filter(None, conversions), None)
    cause = f"{subject(path)} must be {shape.describe()}, but is {type_of(node)}"
    context.reject("type-mismatch", context.head(node), cause, f"{found.title}." if found else "", fix=found)


def _conversion(context: Context, node: Node, shape: Shape) -> Fix | None:
    if isinstance(node, Scalar):
        return None if node.value is None else _scalar_conversion(node, shape)
    notation = context.placement.kind.format.notation
    if isinstance(shape, Text) and isinstance(node, Sequence) and notation.has_plain_strings:
        written = context.source[node.start : node.end]
        is_one_line = written.startswith("[") and "\n" not in written
        if is_one_line and (shape.prose or shape.bracketed):
            return Fix("Quote the value", lambda editor: editor.quote(node))
        if is_one_line and len(node.items) == 1 and shape.takes(item := node.items[0]):
            return Fix("Write it without brackets", lambda editor: editor.replace(node, plain(item)))
    if isinstance(shape, ListOf) and isinstance(node, Mapping) and node.pairs:
        if any(isinstance(option, MapOf) for option in shape.item.alternatives()):
            return Fix("Write each entry as an item of a list", lambda editor: editor.map_to_list(node))
        if shape.item.takes(node):
            return Fix("Put it in a list", lambda editor: editor.enlist(node))
    if isinstance(shape, MapOf) and isinstance(node, Sequence) and node.items:
        entries = [item.pairs if isinstance(item, Mapping) else [] for item in node.items]
        if all(len(pairs) == 1 and shape.value.takes(pairs[0].value) for pairs in entries):
            return Fix("Write the items as one map", lambda editor: editor.list_to_map(node))
    return None


def _scalar_conversion(node: Scalar, shape: Shape) -> Fix | None:
    if isinstance(shape, Text):
        return Fix("Quote the value", lambda editor: editor.quote(node))
    if isinstance(shape, Flag) and (flag := _FLAG_WORDS.get(node.text.lower())) is not None:
        return Fix(f"Write {code(str(flag).lower())}", lambda editor: editor.replace(node, flag))
    if isinstance(shape, Number):
        number = core_scalar(node.text)
        if isinstance(number, int | float) and not isinstance(number, bool) and shape.allows(number):
            return Fix("Write it without quotes", lambda editor: editor.replace(node, number))
    if isinstance(shape, ListOf) and isinstance(node.value, str) and shape.item.takes(node):
        words = [node.text[start:end] for start, end in split_list(node.text, ",")]
        # A string with spaces in a word may be a command line, which only its author can split.
        if words and all(len(split_list(word, " ")) == 1 for word in words):
            return Fix("Write it as a list", lambda editor: editor.replace(node, words))
    return None
