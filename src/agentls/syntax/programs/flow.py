"""Where a value in Python or JavaScript comes from, as far as names, calls and returns show it."""

from collections.abc import Iterator

from agentls.syntax.programs.code import Code
from agentls.syntax.tree import Span

_ASSIGNMENTS = ("declare", "assign", "append")
MOST_STEPS = 200  # for one value
_Variable = tuple[Code | None, str]  # its function and its name


class Flow:
    def __init__(self, root: Code) -> None:
        self.all = list(root.descendants())
        self.calls = [code for code in self.all if code.kind == "call"]
        self._calls: dict[str, list[Code]] = {}
        for call in self.calls:
            self._calls.setdefault(_own_name(call), []).append(call)
        self._functions = {code.text: code for code in self.all if code.kind == "function" and code.text}
        self._returns: dict[Code | None, list[Code]] = {}
        for code in self.all:
            if code.kind == "return":
                self._returns.setdefault(code.inside("function"), []).extend(code.parts)
        names = [code for code in self.all if code.kind == "name"]
        self._declared = {(name.inside("function"), name.text) for name in names if _declares(name)}
        self._variables = {name: self._variable(name) for name in names}
        self._mentions: dict[_Variable, list[Code]] = {}
        self._just_given: dict[Code, Code] = {}
        latest: dict[_Variable, Code | None] = {}
        for name, variable in self._variables.items():
            self._mentions.setdefault(variable, []).append(name)
            if is_target(name):
                latest[variable] = name.parent
            elif (assignment := latest.get(variable)) and _settles(assignment, name):
                self._just_given[name] = assignment.parts[1]
        self._sources: dict[_Variable, list[Code]] = {}

    def mentions(self, name: Code) -> list[Code]:
        return self._mentions[self._variables[name]]

    def function_called(self, call: Code) -> Code | None:
        return self._functions.get(_own_name(call))

    def calls_of(self, function: Code) -> list[Code]:
        return self._calls.get(function.text, []) if function.text else []

    def sources(self, code: Code) -> list[Code]:
        """What it takes its value from, one step back. Nothing if it is a value itself, or unknown."""
        if code in self._just_given:
            return [self._just_given[code]]
        if code.kind == "name":
            if (variable := self._variables[code]) not in self._sources:
                self._sources[variable] = [
                    value for each in self.mentions(code) for value in self._given(each)
                ]
            return self._sources[variable]
        if code.kind == "call" and (function := self.function_called(code)):
            return self._returns.get(function, [])
        return operands(code)

    def trail(self, code: Code) -> list[Code]:
        """Itself, and all that its value may have passed through."""
        trail, seen = [code], {code}
        for each in trail:
            if len(trail) > MOST_STEPS:
                return [Code("other", Span(code.start, code.end))]
            fresh = [source for source in self.sources(each)[: MOST_STEPS + 1] if source not in seen]
            seen.update(fresh)
            trail += fresh
        return trail

    def values(self, code: Code) -> list[Code]:
        """The ends of its trail."""
        return [each for each in self.trail(code) if not self.sources(each)]

    def _variable(self, name: Code) -> _Variable:
        functions = (outer for outer, _ in name.ancestry() if outer.kind == "function")
        return next((each for each in functions if (each, name.text) in self._declared), None), name.text

    def _given(self, name: Code) -> Iterator[Code]:
        if not (parent := name.parent):
            return
        if parent.kind in _ASSIGNMENTS and name.index == 0:
            yield parent.parts[1]
        elif parent.kind == "function":
            index = name.index - (parent.parts[0].text == "self")
            for call in self.calls_of(parent):
                named = [
                    part.parts[0] for part in call.parts if (part.kind, part.text) == ("keyword", name.text)
                ]
                yield from named or (call.arguments[index : index + 1] if index >= 0 else [])
        elif _is_unpacked(name):
            yield parent


def operands(code: Code) -> list[Code]:
    """The values of which an `or` or a conditional expression takes one."""
    if code.kind == "choice":
        return code.parts[1:]
    return code.parts if code.kind == "either" else []


def is_target(code: Code) -> bool:
    return code.parent is not None and code.parent.kind in _ASSIGNMENTS and code.index == 0


def _settles(assignment: Code, name: Code) -> bool:
    """Whether it replaces any value from another branch, by coming earlier in the name's own block."""
    if assignment.kind == "append" or assignment.end > name.start:
        return False
    block = assignment.inside("block")
    is_unconditional = assignment.kind == "declare" or assignment.parent is block
    return is_unconditional and block is name.inside("block", "function")


def _declares(name: Code) -> bool:
    parent = name.parent
    if not parent:
        return False
    return parent.kind == "function" or (parent.kind == "declare" and not name.index) or _is_unpacked(name)


def _is_unpacked(name: Code) -> bool:
    """As in `a, b = pair`."""
    return name.parent is not None and name.parent.kind == "other" and is_target(name.parent)


def _own_name(call: Code) -> str:
    return call.dotted.removeprefix("self.")
