"""Converts one file, and has the target's own analysis judge the result. Writes nothing."""

import os
import re
from collections.abc import Mapping as Table
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from agentls.analysis.entries import entry_of
from agentls.analysis.verdict import Analysis, Verdict, judge
from agentls.convert.bundle import File, bundled
from agentls.convert.frontmatter import write_frontmatter
from agentls.convert.merging import merge
from agentls.convert.translation import Translation
from agentls.schema.formats import Frontmatter, Json
from agentls.schema.host import Host, Reader
from agentls.schema.portable import Note, Values, portable
from agentls.schema.portable_text import PROSE
from agentls.syntax.lines import line_break
from agentls.workspace.detection import Detector
from agentls.workspace.disk import Unreadable, read_text
from agentls.workspace.document import Document


class Conversion(NamedTuple):
    notes: Sequence[Note] = ()
    files: Table[str, File] = {}  # by their paths in the target's layout
    additions: Table[str, Values] = {}  # the same, for JSON files, which may hold other things already
    refusal: str = ""  # why nothing is to be written


def source_of(analysis: Analysis, target: Host) -> Verdict | None:
    """The reading to convert: the folder's own host's, unless only a guest loads the file.

    None if the file is the target's already, or of a kind that is never converted.
    """
    verdicts = [
        found for found in analysis.verdicts if found.reader.kind.name in portable(found.reader.host).forms
    ]
    if not verdicts or verdicts[0].reader.host is target:
        return None
    return next(
        (found for found in verdicts if not found.refusal and found.reader.host is not target), verdicts[0]
    )


def convert(analysis: Analysis, verdict: Verdict, target: Host, *, allow_loss: bool = False) -> Conversion:
    reader, forms = verdict.reader, portable(target).forms_for(verdict.reader.kind)
    if verdict.refusal:
        return Conversion(refusal=f"{reader.host.title} does not load it. {verdict.refusal}")
    if not forms:
        return Conversion(refusal=f"agentls writes no {reader.kind.name} files for {target.title}.")

    form = portable(reader.host).forms[reader.kind.name]
    translation = Translation(verdict, form, target, partial(_script, reader.root))
    if isinstance(reader.kind.format, Json):
        written = {kind: values for kind in forms if (values := translation.write(forms[kind]))}
        result = Conversion(additions={forms[kind].path: values for kind, values in written.items()})
        texts = {kind: (forms[kind].path, merge("", values)[0]) for kind, values in written.items()}
    else:
        path, text = _markdown(analysis, translation, target)
        files = {path: File(text.encode())}
        if reader.kind.name == "skill":
            files |= _bundle(analysis.document.path, os.path.dirname(path), translation)
        result, texts = Conversion(files=files), {reader.kind.name: (path, text)}

    refusals = [_verify(translation, target, kind, *output) for kind, output in texts.items()]
    notes = translation.fates([*forms.values()])
    if not allow_loss and any(note.widens for note in notes):
        refusals.append(
            "It would lose a restriction or stop working as it did. `--allow-loss` writes it anyway."
        )
    return result._replace(notes=notes, refusal=next(filter(None, refusals), ""))


def _markdown(analysis: Analysis, translation: Translation, target: Host) -> tuple[str, str]:
    source, verdict, notes = analysis.document.text, translation.verdict, translation.notes
    kind = target.kind(verdict.reader.kind.name)
    form = portable(target).forms[kind.name]
    template = (translation.form.body or PROSE).read(source[verdict.body :])
    body = (form.body or PROSE).write(template, notes.at("(body)"))
    if body != source[verdict.body :] and not any(note.field == ("(body)",) for note in notes.rows):
        notes.at("(body)").translate("Its placeholders are rewritten.")

    *folders, name = _names(analysis, verdict)
    if kind.name != "command":
        folders, translation.meaning["name"] = [], name
        if not str(translation.meaning.get("description", "")).strip():
            translation.meaning["description"] = next(iter(re.findall(r"\w[^\r\n]{0,99}", body)), name)
            notes.add("description", "Taken from the body, since hosts choose by it.")
    values = translation.write(form) | translation.carry(kind)
    name = values["name"] if kind.name == "skill" else name  # a skill's folder may have to match its name
    stem = "/".join(map(_file_name, [*folders, name]))

    dialect = kind.format.dialect if isinstance(kind.format, Frontmatter) else None
    head = write_frontmatter(source, verdict.root, translation.became, values, dialect)
    if head or body.startswith("---"):
        gap = re.search(r"---[ \t]*\r?\n(\s*)\Z", source[: verdict.body])  # some hosts skip blank lines
        body = f"---\n{head}---\n".replace("\n", line_break(source)) + (gap[1] if gap else "") + body
    return form.path.format(stem), body


def _bundle(skill: str, destination: str, translation: Translation) -> dict[str, File]:
    files = bundled(skill, translation.notes)
    for relative, limit in translation.form.sidecars.items():
        if relative in files and re.search(limit.encode(), files[relative].content):
            reason = f"It limits the skill, and only {translation.notes.source} reads it."
            translation.notes.at(relative).lose(reason, widens=True)
    return {f"{destination}/{relative}": file for relative, file in files.items()}


def _names(analysis: Analysis, verdict: Verdict) -> list[str]:
    """What the source calls the file, after the folders that are part of that."""
    path, reader = analysis.document.path, verdict.reader
    definitions = entry_of(analysis._replace(verdicts=[verdict]), Detector()).definitions
    if names := next((found.names for found in definitions if found.kind == reader.kind.name), None):
        steps = re.split("[:/]", names.full[0])[reader.scope == "package" : -1]
        return [*steps, names.own.rpartition("/")[2]]
    stem = os.path.basename(os.path.dirname(path) if reader.kind.name == "skill" else path).partition(".")[0]
    return [str(verdict.values.get("name") or stem)]


def _file_name(name: str) -> str:
    """One harmless step of a path, whatever the name holds."""
    return re.sub(r"-*[^\w.-]+-*", "-", name).strip("._-")[:64] or "unnamed"


def _script(root: str, word: str) -> str:
    try:
        return read_text(os.path.join(root, re.sub(r"""["']|\$\{?\w+\}?["']?/""", "", word)))
    except Unreadable:
        return ""


def _verify(translation: Translation, target: Host, kind: str, path: str, text: str) -> str:
    """Why the target would not load the text. Notes what it would find fault with or read differently."""
    root = os.path.abspath(os.sep)
    reader = Reader(target, target.kind(kind), "project", root)
    verdict = judge(Document(os.path.join(root, *path.split("/")), text, [reader]), reader)
    if verdict.refusal:
        return f"The result would not load. {verdict.refusal}"
    known = {found.code for found in translation.verdict.diagnostics if found.severity != "information"}
    for found in verdict.diagnostics:
        if found.severity != "information" and found.code not in known:
            translation.notes.at("(result)").lose(found.message, widens=True)
    for key, became in translation.became.items():
        for name, value in became.items():
            if isinstance(value, str) and value.strip() != str(verdict.values.get(name, value)).strip():
                translation.notes.at(key).approximate(f"{target.title} reads this text slightly differently.")
    return ""
