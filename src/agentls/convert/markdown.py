"""Puts together an agent, skill or command for the target: its path, frontmatter and body."""

import os
import re

from agentls.analysis.definitions import file_definition
from agentls.analysis.verdict import Analysis, Verdict
from agentls.convert.frontmatter import write_frontmatter
from agentls.convert.toml_files import toml_document
from agentls.convert.translation import Translation
from agentls.portable.text import PROSE
from agentls.schema.formats import Frontmatter
from agentls.schema.host import Host
from agentls.syntax.dialect import Dialect
from agentls.syntax.lines import line_break
from agentls.syntax.tree import Mapping


def markdown(analysis: Analysis, translation: Translation, target: Host) -> tuple[str, str]:
    """The path in the target's layout, and the text."""
    source, verdict, notes = analysis.document.text, translation.verdict, translation.notes
    form = target.portable().forms[verdict.placement.kind.name]
    kind, key = target.kind(form.kind or verdict.placement.kind.name), verdict.placement.kind.prompt
    prompt = verdict.values.get(key, "") if key else source[verdict.body :]
    template = (translation.form.body or PROSE).read(prompt)
    body = (form.body or PROSE).write(template, notes.at("(body)"))
    if body != prompt and not any(note.field == ("(body)",) for note in notes.rows):
        notes.at("(body)").translate("Its placeholders are rewritten.")

    *folders, name = _names(analysis, verdict)
    if kind.name != "command":
        folders, translation.meaning["name"] = [], name
        if not str(translation.meaning.get("description", "")).strip():
            translation.meaning["description"] = next(iter(re.findall(r"\w[^\r\n]{0,99}", body)), name)
            notes.add(
                "description", "Taken from the prompt, since the model needs a description to choose by."
            )
    values = translation.write(form) | translation.carry(kind)
    # A skill's folder may have to match its name, and an agent's file must not pass for a built-in agent's.
    if kind.name == "skill" or (kind.name == "agent" and name in target.naming()["agent"].builtins):
        name = values.get("name", name)
    stem = "/".join(map(_file_name, [*folders, name]))
    if kind.prompt:
        return form.path.format(stem), toml_document(values, kind.prompt, body, line_break(source))

    dialect = kind.format.dialect if isinstance(kind.format, Frontmatter) else Dialect()
    if key:  # TOML's layout and comments have no place in YAML
        head = write_frontmatter("", Mapping(0, 0, []), {}, values, dialect)
    else:
        head = write_frontmatter(source, verdict.root, translation.became, values, dialect)
    if head or body.startswith("---"):
        gap = re.search(r"---[ \t]*\r?\n(\s*)\Z", source[: verdict.body])  # some hosts skip blank lines
        body = f"---\n{head}---\n".replace("\n", line_break(source)) + (gap[1] if gap else "") + body
    return form.path.format(stem), body


def _names(analysis: Analysis, verdict: Verdict) -> list[str]:
    """What the source calls the file, after the folders that are part of that."""
    path, placement = analysis.document.path, verdict.placement
    if definition := file_definition(analysis.document, verdict):
        names = definition.names
        steps = re.split("[:/]", names.full[0])[:-1]
        if steps[:1] == [placement.plugin]:
            steps = steps[1:]
        return [*steps, names.own.rpartition("/")[2]]
    stem = os.path.basename(os.path.dirname(path) if placement.kind.name == "skill" else path).partition(".")[
        0
    ]
    return [str(verdict.values.get("name") or stem)]


def _file_name(name: str) -> str:
    """One harmless step of a path, whatever the name holds."""
    return re.sub(r"-*[^\w.-]+-*", "-", name[:200]).strip("._-")[:64] or "unnamed"
