"""Turns JavaScript and TypeScript into `Code`."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter
from tree_sitter import Node

from agentls.syntax.programs.code import Code, Kind
from agentls.syntax.tree import Span

_FUNCTIONS = ("function_declaration", "function_expression", "arrow_function", "method_definition")
_NAMES = ("identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern")
_BLOCKS = ("program", "statement_block", "else_clause")
_WRAPPERS = (
    *("expression_statement", "parenthesized_expression", "await_expression"),
    *("as_expression", "satisfies_expression", "non_null_expression"),
)
_CONSTANTS = {"true": True, "false": False, "null": None}


def javascript_tree(text: str, *, is_typescript: bool = False) -> Node:
    """Its offsets count characters, so take a node's text from `text`."""
    ascii_text = text if text.isascii() else re.sub(r"[^\0-\x7f]", "_", text)
    return _parser(is_typescript).parse(ascii_text.encode()).root_node


def nodes_inside(top: Node, closed: tuple[str, ...] = ()) -> Iterator[Node]:
    """In the order of the text, and without looking into nodes of the `closed` types."""
    pending = [top]
    while pending:
        yield (node := pending.pop())
        if node.type not in closed:
            pending += reversed(node.named_children)


def parse_javascript(text: str, *, is_typescript: bool = False) -> Code | None:
    root = javascript_tree(text, is_typescript=is_typescript)
    return None if root.has_error else _Reader(text).code(root)


@cache
def _parser(is_typescript: bool) -> tree_sitter.Parser:
    if is_typescript:
        from tree_sitter_typescript import language_typescript as language
    else:
        from tree_sitter_javascript import language
    return tree_sitter.Parser(tree_sitter.Language(language()))


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text

    def written(self, node: Node | None) -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def field(self, node: Node, name: str) -> Code:
        child = node.child_by_field_name(name)
        return self.code(child) if child else Code("other", _span(node))

    def block(self, node: Node, name: str) -> Code:
        code = self.field(node, name)
        return code if code.kind == "block" else Code("block", _span(node), [code])

    def code(self, node: Node) -> Code:
        at, kind = _span(node), node.type

        def made(made_kind: Kind, *fields: str) -> Code:
            return Code(made_kind, at, [self.field(node, name) for name in fields])

        match kind:
            case _ if kind in _NAMES:
                return Code("name", at, text=self.written(node))
            case "property_identifier" | "string_fragment":
                return Code("constant", at, text=self.written(node), value=self.written(node))
            case "string" | "template_string":
                return self.string(node)
            case "number" if self.written(node).isdigit() and at.end - at.start < 10:
                return Code("constant", at, value=int(self.written(node)))
            case _ if kind in _CONSTANTS:
                return Code("constant", at, value=_CONSTANTS[kind])
            case _ if kind in _WRAPPERS and _children(node):
                return self.code(_children(node)[0])
            case "member_expression":
                return made("member", "object", "property")
            case "subscript_expression":
                code = made("member", "object", "index")
                return code if code.parts[1].kind == "constant" else Code("other", at, code.parts)
            case "call_expression" | "new_expression":
                return self.call(node)
            case "object":
                return Code("object", at, map(self.entry, _children(node)))
            case "binary_expression" if self.written(node.child_by_field_name("operator")) in ("||", "??"):
                return made("either", "left", "right")
            case "unary_expression" if self.written(node.child_by_field_name("operator")) == "!":
                return made("not", "argument")
            case "ternary_expression":
                return made("choice", "condition", "consequence", "alternative")
            case "variable_declarator":
                return self.declaration(node)
            case "assignment_expression":
                return made("assign", "left", "right")
            case "augmented_assignment_expression":
                return made("append", "left", "right")
            case "return_statement":
                return Code("return", at, map(self.code, _children(node)))
            case "if_statement":
                blocks = self.block(node, "consequence"), self.block(node, "alternative")
                return Code("if", at, [self.field(node, "condition"), *blocks])
            case "catch_clause":
                return made("handler", "body")
            case "for_in_statement":
                item = Code("declare", at, [self.field(node, "left"), made("other", "right")])
                return Code("other", at, [item, self.block(node, "body")])
            case "import_statement":
                return Code("import", at, text=self.written(node.child_by_field_name("source"))[1:-1])
            case _ if kind in _FUNCTIONS:
                return self.function(node)
        return Code("block" if kind in _BLOCKS else "other", at, map(self.code, _children(node)))

    def string(self, node: Node) -> Code:
        if any(child.type == "template_substitution" for child in node.children):
            return Code("template", _span(node), map(self.code, _children(node)))
        text = self.written(node)[1:-1]
        return Code("constant", _span(node), text=text, value=text)

    def call(self, node: Node) -> Code:
        callee = self.field(node, "function" if node.type == "call_expression" else "constructor")
        listed = node.child_by_field_name("arguments")
        arguments = [self.code(each) for each in _children(listed)] if listed else []
        if callee.dotted == "require" and arguments:
            return Code("import", _span(node), text=arguments[0].text or ".")
        return Code("call", _span(node), [callee, *arguments])

    def entry(self, node: Node) -> Code:
        if node.type == "pair":
            return Code("entry", _span(node), [self.field(node, "key"), self.field(node, "value")])
        if node.type == "shorthand_property_identifier":
            return Code("entry", _span(node), [self.key(node), self.code(node)])
        return self.code(node)

    def key(self, node: Node) -> Code:
        return Code("constant", _span(node), text=self.written(node), value=self.written(node))

    def declaration(self, node: Node) -> Code:
        target = node.child_by_field_name("name")
        if not node.child_by_field_name("value"):
            return Code("declare", _span(node), [self.field(node, "name"), Code("constant", _span(node))])
        value = self.field(node, "value")
        if target and target.type == "object_pattern":
            return Code("other", _span(node), self.unpacked(target, value))
        if value.kind == "function":
            value.text = self.written(target)
        return Code("declare", _span(node), [self.field(node, "name"), value])

    def unpacked(self, pattern: Node, value: Code) -> Iterator[Code]:
        """`{a, b: c} = value` as `whole = value; a = whole.a; c = whole.b`."""
        at, whole = _span(pattern), f"#{pattern.start_byte}"
        yield Code("declare", at, [Code("name", at, text=whole), value])
        for item in _children(pattern):
            key = item.child_by_field_name("key") or item.child_by_field_name("left") or item
            target = item.child_by_field_name("value") or key
            target = target.child_by_field_name("left") or target
            member = Code("member", _span(key), [Code("name", at, text=whole), self.key(key)])
            if target.type == "object_pattern":
                yield from self.unpacked(target, member)
            elif key.type in (*_NAMES, "property_identifier"):
                yield Code("declare", _span(item), [self.code(target), member])

    def function(self, node: Node) -> Code:
        listed, single = node.child_by_field_name("parameters"), node.child_by_field_name("parameter")
        parameters: list[Code] = []
        unpacking: list[Code] = []
        for each in _children(listed) if listed else [single] if single else []:
            pattern = each.child_by_field_name("pattern") or each.child_by_field_name("left") or each
            parameters.append(Code("name", _span(pattern), text=self.written(pattern)))
            if pattern.type == "object_pattern":
                unpacking += self.unpacked(pattern, Code("name", _span(pattern), text=self.written(pattern)))
        body = self.field(node, "body")
        statements = body.parts if body.kind == "block" else [Code("return", _span(node), [body])]
        block = Code("block", _span(node), [*unpacking, *statements])
        return Code(
            "function", _span(node), [*parameters, block], self.written(node.child_by_field_name("name"))
        )


def _children(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _span(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)
