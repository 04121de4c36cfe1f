"""The structure of one file: its symbols and the ranges that fold."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from agentls.analysis.verdict import Analysis
from agentls.schema.formats import Frontmatter
from agentls.schema.secrets import SECRET_KEYS
from agentls.schema.wording import printable
from agentls.syntax.fences import find_fences
from agentls.syntax.markdown import headings
from agentls.syntax.tree import Mapping, Node, Scalar, Sequence, Span

SymbolKind = Literal["map", "list", "value", "heading"]

_LABELS = ("name", "matcher", "type")  # the keys that tell the items of a list apart
_LARGE = 50_000  # characters from which single values are left out, since editors ask after every edit


class Symbol(NamedTuple):
    name: str
    kind: SymbolKind
    span: Span
    head: Span  # the part to select
    children: list["Symbol"]


def symbols(analysis: Analysis) -> list[Symbol]:
    if not analysis.verdicts:
        return []
    verdict = analysis.verdicts[0]
    found = list(_inside(verdict.root, False, verdict.root.end - verdict.root.start < _LARGE))
    if isinstance(verdict.reader.kind.format, Frontmatter):
        fenced = find_fences(analysis.document.text)
        found += _sections(analysis.document.text, fenced.body if fenced else 0)
    return found


def folds(analysis: Analysis) -> list[Span]:
    """The frontmatter and every symbol; those on one line are of no use to an editor."""
    fenced = find_fences(analysis.document.text)
    spans = [Span(fenced.opening.start, fenced.closing.end)] if fenced and fenced.closing else []
    return spans + [symbol.span for symbol, _ in flattened(symbols(analysis))]


def flattened(found: list[Symbol], parent: str | None = None) -> Iterator[tuple[Symbol, str | None]]:
    """Each symbol with the name of the one that holds it."""
    for symbol in found:
        yield symbol, parent
        yield from flattened(symbol.children, symbol.name)


def _inside(node: Node, secret: bool, leaves: bool) -> Iterator[Symbol]:
    if isinstance(node, Mapping):
        for key, value in (pair for pair in node.pairs if leaves or not isinstance(pair.value, Scalar)):
            written_here = value.start >= key.start  # an alias has the place of its anchor
            span = Span(key.start, max(key.end, value.end if written_here else 0))
            inner = list(_inside(value, secret or key.text in SECRET_KEYS, leaves)) if written_here else []
            if node.start <= key.start:  # likewise a merged key
                yield Symbol(_label(key.text), _kind(value), span, Span(key.start, key.end), inner)
    elif isinstance(node, Sequence):
        for number, item in enumerate(node.items):
            if isinstance(item, Mapping) and item.start >= node.start:
                name = None if secret else next(filter(None, map(item.text, _LABELS)), None)
                span, head = Span(item.start, item.end), Span(item.start, item.start)
                yield Symbol(
                    _label(name or str(number)), "map", span, head, list(_inside(item, secret, leaves))
                )


def _sections(text: str, body: int) -> list[Symbol]:
    """Built from the end, where it is already known what follows each heading."""
    later: list[tuple[int, Symbol]] = []  # the nearest last
    for head in reversed(headings(text, body)):
        marks, title = text[head.start : head.end].split(maxsplit=1)
        children = []
        while later and later[-1][0] > len(marks):
            children.append(later.pop()[1])
        end = later[-1][1].span.start if later else len(text)
        while text[end - 1].isspace():
            end -= 1
        later.append((len(marks), Symbol(_label(title), "heading", Span(head.start, end), head, children)))
    return [symbol for _, symbol in reversed(later)]


def _kind(node: Node) -> SymbolKind:
    return "value" if isinstance(node, Scalar) else "list" if isinstance(node, Sequence) else "map"


def _label(text: str) -> str:
    return printable(text[:200]).strip() or '""'  # editors refuse an empty name
