"""What the literals of a program prove about it. Whatever it works out at run time is left out."""

from typing import Literal, NamedTuple

from agentls.syntax.tree import Span

Language = Literal["shell", "python", "javascript", "typescript"]
Stream = Literal["stdout", "stderr"]
Path = tuple[str, ...]


class Word(NamedTuple):
    text: str
    span: Span  # inside any quotes


class FieldRead(NamedTuple):
    """The use of a field of the JSON on stdin."""

    keys: tuple[Word, ...]
    alternatives: tuple[Path, ...] = ()  # the fields that stand in for it
    has_fallback: bool = False  # something that is neither a field nor a constant stands in for it
    stored_as: str = ""

    @property
    def path(self) -> Path:
        return tuple(key.text for key in self.keys)


class VariableRead(NamedTuple):
    """The use of an environment variable or, with a number for a name, an argument."""

    name: str
    span: Span
    is_optional: bool = False  # the program tests for it, or has a default
    has_fallback: bool = False  # the default is more than a blank
    is_parsed: bool = False  # it is taken for JSON
    is_split: bool = False  # the shell cuts its value at spaces
    stored_as: str = ""


class Constant(NamedTuple):
    value: object
    span: Span  # inside any quotes


class Entry(NamedTuple):
    key: Word
    value: "Constant | Object | None"  # None: it is worked out at run time


class Object(NamedTuple):
    entries: dict[str, Entry]
    span: Span
    is_open: bool  # it may get further keys
    first_key: int  # where that starts, with its quote
    quote: str  # how a string's quote is written here
    gap: str  # what stands between two entries, after the comma

    def value(self, key: str) -> "Constant | Object | None":
        return self.entries[key].value if key in self.entries else None

    def constant(self, key: str) -> object:
        value = self.value(key)
        return value.value if isinstance(value, Constant) else None


class Output(NamedTuple):
    """An object that the program prints."""

    root: Object
    stream: Stream
    exit_code: int | None  # that of the exit that is sure to follow
    other_text: Span | None = None  # what else goes to stdout on the same path
    is_json: bool = True


class Exit(NamedTuple):
    code: int | None  # None: it is worked out at run time
    span: Span
    code_span: Span | None = None
    words: str = ""  # the literal text that is printed just before, and the name of its function
    remark: str = ""  # the comments beside it
    # `match`: the input fits a pattern. `failure`: the program itself has failed.
    # `check`: the whole program is `command || exit N`, so this is that command's verdict.
    cause: Literal["match", "failure", "check", ""] = ""
    prints_text: bool = False  # to stdout, just before
    prints_json: bool = False
    may_write_stderr: bool = True
    lets_others_write: bool = True  # a program that it has run may have written to stderr


class Flaw(NamedTuple):
    span: Span
    cause: str
    stops_parser: bool = True  # or else it fails only when it is reached


class Bashism(NamedTuple):
    span: Span
    written: str
    result: Literal["aborts", "fails", "differs"]  # under dash


class Wiring(NamedTuple):
    """How a command line connects a script to its own stdin, stdout and exit code."""

    has_arguments: bool = False
    gets_stdin: bool = True
    is_heard: bool = True  # its stdout is the command's
    decides_exit: bool = True
    exit_discarded_by: Span | None = None
    variables: frozenset[str] = frozenset()  # those that are set for it


class Program(NamedTuple):
    language: Language
    fields: tuple[FieldRead, ...] = ()
    variables: tuple[VariableRead, ...] = ()
    outputs: tuple[Output, ...] = ()
    exits: tuple[Exit, ...] = ()
    reads_stdin: bool = True  # false only where that is certain
    late_reads: tuple[Span, ...] = ()  # of stdin, when an earlier command has used it up
    has_unseen_code: bool = True  # it loads code that may set variables, read, print or exit
    prints_unseen_json: bool = False
    syntax_error: Flaw | None = None
    bashisms: tuple[Bashism, ...] = ()
    texts: tuple[Word, ...] = ()  # what a shell program prints that is no object
