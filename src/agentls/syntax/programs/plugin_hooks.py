"""Picks out of a JavaScript plugin the hooks that it returns and the events that it looks for.

The tree is `{"hooks": [{name: …}], "events": [name]}`. Its two keys are written nowhere.
"""

from collections.abc import Iterator

import tree_sitter

from agentls.syntax.programs.javascript import javascript_tree, nodes_inside
from agentls.syntax.tree import Mapping, Node, Pair, Parsed, Scalar, Sequence

_FUNCTIONS = ("function_declaration", "function_expression", "arrow_function", "method_definition")
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression")


def parse_plugin(text: str, path: str) -> Parsed:
    """Syntax errors are for the language's own tools."""
    text = text.replace("\ufeff", " ").replace("\xa0", " ")  # both are white space to JavaScript
    plugin = _Plugin(text, javascript_tree(text, is_typescript=path.endswith(".ts")))
    objects = [each for function in plugin.exported_functions() for each in plugin.returned_objects(function)]
    parts: dict[str, list[Node]] = {
        "hooks": [plugin.hooks(each) for each in objects],
        "events": [name for each in objects for name in plugin.event_names(each)],
    }
    pairs = [Pair(Scalar(0, 0, key, key), Sequence(0, len(text), items)) for key, items in parts.items()]
    return Parsed(Mapping(0, len(text), pairs), [])


class _Plugin:
    def __init__(self, text: str, root: tree_sitter.Node) -> None:
        self._text = text
        self._root = root
        self._declared = dict(self._declarations(root))

    def exported_functions(self) -> list[tree_sitter.Node]:
        values = []
        for export in (each for each in self._root.children if each.type == "export_statement"):
            values += [value for _, value in self._declarations(export)]
            values += export.children_by_field_name("value")
            for clause in (each for each in export.children if each.type == "export_clause"):
                values += [name for each in clause.children for name in each.children_by_field_name("name")]
        values = [self._resolved(value) for value in values]
        values += [
            self._resolved(value)
            for each in values
            for key, value in self._members(each)
            if key.text == "server"
        ]
        return [value for value in dict.fromkeys(values) if value.type in _FUNCTIONS]

    def returned_objects(self, function: tree_sitter.Node) -> Iterator[tree_sitter.Node]:
        bodies = function.children_by_field_name("body")
        returns = (
            each
            for body in bodies
            for each in nodes_inside(body, _FUNCTIONS)
            if each.type == "return_statement"
        )
        local = {name: value for body in bodies for name, value in self._declarations(body)}
        values = [*bodies, *(value for each in returns for value in each.named_children)]
        for value in dict.fromkeys(self._resolved(each, local) for each in values):
            if value.type == "object":
                yield value

    def hooks(self, returned: tree_sitter.Node) -> Mapping:
        pairs = [Pair(key, Scalar(key.end, key.end, "code", "code")) for key, _ in self._members(returned)]
        return Mapping(*returned.byte_range, pairs, True)

    def event_names(self, returned: tree_sitter.Node) -> Iterator[Scalar]:
        """The strings that the `event` hook compares `event.type` with."""
        handlers = (self._resolved(value) for key, value in self._members(returned) if key.text == "event")
        for node in (each for handler in handlers for each in nodes_inside(handler)):
            if node.type == "binary_expression" and node.children[1].type in ("===", "!==", "==", "!="):
                subject, names = node.children[0], [node.children[2]]
            elif node.type == "switch_statement":
                subject, cases = (
                    self._resolved(node.named_children[0]),
                    node.named_children[-1].named_children,
                )
                names = [name for case in cases for name in case.children_by_field_name("value")]
            else:
                continue
            if self._written(subject).replace("?.", ".").split(".")[-2:] == ["event", "type"]:
                yield from (self._scalar(name) for name in names if name.type == "string")

    def _declarations(self, parent: tree_sitter.Node) -> Iterator[tuple[str, tree_sitter.Node]]:
        for node in parent.named_children:
            if node.type in ("export_statement", "lexical_declaration", "variable_declaration"):
                yield from self._declarations(node)
            elif name := node.child_by_field_name("name"):
                yield self._written(name), node.child_by_field_name("value") or node

    def _members(self, node: tree_sitter.Node) -> Iterator[tuple[Scalar, tree_sitter.Node]]:
        for member in node.named_children if node.type == "object" else ():
            key = member.child_by_field_name("key") or member.child_by_field_name("name") or member
            if key.type in ("string", "property_identifier", "shorthand_property_identifier"):
                yield self._scalar(key), member.child_by_field_name("value") or member

    def _resolved(
        self, node: tree_sitter.Node, local: dict[str, tree_sitter.Node] | None = None
    ) -> tree_sitter.Node:
        if node.type in ("identifier", "shorthand_property_identifier"):
            node = (self._declared if local is None else local).get(self._written(node), node)
        while node.type in _WRAPPERS and node.named_children:
            node = node.named_children[0]
        return node

    def _scalar(self, node: tree_sitter.Node) -> Scalar:
        written = self._written(node)
        quote = written[0] if node.type == "string" else ""
        text = written[1:-1] if quote else written
        return Scalar(*node.byte_range, text, text, quote)

    def _written(self, node: tree_sitter.Node) -> str:
        return self._text[node.start_byte : node.end_byte]
