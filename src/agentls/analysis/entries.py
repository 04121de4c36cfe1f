"""Reduces an analysis to what other files need to know of it."""

import os
import re
from collections.abc import Iterator
from functools import cache

from agentls import limits
from agentls.analysis.verdict import Analysis, Verdict
from agentls.schema.findings import NameKind, Reference
from agentls.schema.formats import Frontmatter
from agentls.schema.naming import Namespace, Origin
from agentls.syntax.lines import line_end
from agentls.syntax.markdown import link_targets
from agentls.syntax.strings import locate
from agentls.syntax.tree import Mapping, Scalar, Span
from agentls.workspace.detection import Detector
from agentls.workspace.document import Document
from agentls.workspace.index import Definition, Entry, Realm, Use, naming

_FILES_THAT_DEFINE: dict[str, NameKind] = {
    "agent": "agent",
    "skill": "skill",
    "command": "command",
    "manifest": "plugin",
}
_LONGEST_DESCRIPTION = 600


def entry_of(analysis: Analysis, detector: Detector) -> Entry:
    document = analysis.document
    realms: list[Realm] = []
    definitions: list[Definition] = []
    uses: list[Use] = []
    for verdict in analysis.verdicts:
        reader = verdict.reader
        if reader.unread:
            continue
        realms.append(realm := Realm(reader.host.name, reader.scope, reader.root))
        package = ""
        if reader.scope == "package":
            name = (detector.manifest(reader.host, reader.root) or {}).get("name")
            package = name if isinstance(name, str) and name else os.path.basename(reader.root)
        definitions += _definitions(document, verdict, realm, package)
        references = verdict.references[: limits.REFERENCES]
        uses += [Use(realm, document.path, found) for found in references if not found.defines]
        if isinstance(reader.kind.format, Frontmatter) and reader.kind.format.body.links:
            uses += [Use(realm, document.path, found, True) for found in _links(document, verdict.body)]
    return Entry(tuple(realms), tuple(dict.fromkeys(definitions)), tuple(dict.fromkeys(uses)))


def _definitions(document: Document, verdict: Verdict, realm: Realm, package: str) -> Iterator[Definition]:
    file, loaded = verdict.reader.kind.name, verdict.refusal is None
    spaces = naming(realm.host)
    if (kind := _FILES_THAT_DEFINE.get(file)) and kind in spaces:
        yield _whole_file(document, verdict, realm, kind, spaces[kind], package)
    for found in verdict.references:
        for kind, space in spaces.items() if found.defines else ():
            if kind == found.kind and kind != _FILES_THAT_DEFINE.get(file):
                private = file not in space.files
                names = space.names(Origin(found.name, found.name, package="" if private else package))
                span = _own_part(document.text, found.span, names.own)
                yield Definition(realm, document.path, kind, names, span, loaded=loaded, private=private)


def _whole_file(
    document: Document, verdict: Verdict, realm: Realm, kind: NameKind, space: Namespace, package: str
) -> Definition:
    text, carrier = document.text, document.path
    root = verdict.root if isinstance(verdict.root, Mapping) else Mapping(0, 0, [])
    node = root.get("name")
    declared = node.text.strip() if isinstance(node, Scalar) and node.value is not None else ""
    if kind == "skill":
        carrier = os.path.dirname(carrier)
        stem = os.path.basename(carrier)
    else:
        stem = re.sub(space.suffix, "", os.path.basename(carrier))
    # The folders that count are those that the place's `**` stands for.
    fixed, deep, _ = verdict.reader.pattern.partition("**")
    below = carrier.removeprefix(realm.root).lstrip(os.sep)
    folders = below.split(os.sep)[fixed.count("/") : -1] if deep else []
    names = space.names(Origin(declared, stem, tuple(folders), package))
    written = declared != "" and names.own in (declared, declared.rpartition("/")[2])
    if written and isinstance(node, Scalar):
        start = node.text.index(declared)
        span = _own_part(text, locate(text, node, start, start + len(declared)), names.own)
    else:
        span = Span(0, min(line_end(text, 0), 100))
    carrier = carrier if stem == names.own and carrier != realm.root else ""
    description = (root.text("description") or "")[:_LONGEST_DESCRIPTION]
    loaded = verdict.refusal is None
    barred = any(verdict.values.get(key) is True for key in _barring_keys(realm.host))
    return Definition(realm, document.path, kind, names, span, written, carrier, description, loaded, barred)


@cache
def _barring_keys(host: str) -> list[str]:
    return [space.bars for space in naming(host).values() if space.bars]


def _own_part(text: str, span: Span, own: str) -> Span:
    """Of `team/reviewer`, the last word."""
    return Span(span.end - len(own), span.end) if text.endswith(own, *span) else span


def _links(document: Document, body: int) -> Iterator[Reference]:
    """Relative links, less anchors. Whether one is in a code block is worked out only if that matters."""
    for start, end in link_targets(document.text, body)[: limits.REFERENCES]:
        target = document.text[start:end].partition("#")[0].partition("?")[0]
        if target and not re.search(r"^[/~@]|[:$*{}<>\[\]|\\]|\.\.\.|…", target):
            path = target
            if "%" in target:
                from urllib.parse import unquote

                path = unquote(target)
            path = os.path.normpath(os.path.join(os.path.dirname(document.path), path))
            yield Reference("file", path, Span(start, start + len(target)))
