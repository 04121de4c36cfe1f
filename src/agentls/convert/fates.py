"""Accounts for every key of the source, once its translation has been written."""

from collections.abc import Iterator

from agentls.convert.translation import Translation
from agentls.portable.terms import Concept, Form, Note, Values
from agentls.schema.containers import Record
from agentls.schema.shapes import Shape
from agentls.schema.wording import codes


def fates(translation: Translation, forms: list[Form]) -> list[Note]:
    """One or more notes for each key, in the order written, and then those on anything else."""
    for concept in translation.notes.origins:
        if not any(form.key_for(concept) for form in forms):
            _note_absent(translation, concept, forms)
    for path, reason in translation.verdict.dropped:
        if path[0] in translation.values and path[0] != "metadata":  # which is copied whole
            translation.notes.at(*map(str, path)).lose(reason)
    by_key: dict[str, list[Note]] = {key: [] for key in translation.keys}
    others: list[Note] = []
    for note in dict.fromkeys(translation.notes.rows):
        by_key.get("".join(note.field[:1]), others).append(note)
    return [*(row for key, notes in by_key.items() for row in _rows(translation, key, notes)), *others]


def _note_absent(translation: Translation, concept: Concept, forms: list[Form]) -> None:
    notes, value = translation.notes.of(concept), translation.meaning[concept]
    if any(concept in form.implied and form.implied[concept] == value for form in forms):
        notes.translate(f"Left out, since {notes.target} always behaves this way.")
    elif concept == "hooks":
        for group in value:
            notes.at(group.place[0]).lack(group.event, "hooks", widens=group.guards)
    else:
        limits = {
            "tools": True,
            "denied": value,
            "asked": value,
            "manual": value,
            "agent": value != "general",
        }
        notes.lack(concept, widens=bool(limits.get(concept)))


def _rows(translation: Translation, key: str, notes: list[Note]) -> Iterator[Note]:
    is_written = bool(translation.became.get(key))
    if key in translation.form.nested and key in translation.values:
        yield from _nested(translation, key)
    elif not notes:
        yield _unremarked(translation, key)
    elif is_written and any(note.fate == "lost" for note in notes):
        yield Note((key,), "approximated", "Only a part of it is converted.")
    elif all(len(note.field) > 1 for note in notes):
        yield Note((key,), "approximated" if is_written else "lost", "")
    if not is_written and any(note.fate == "lost" and note.field == (key,) for note in notes):
        notes = [note for note in notes if note.fate != "approximated" or note.widens]
    yield from sorted((note for note in notes if not _is_said(note, notes)), key=lambda note: note.field)


def _is_said(note: Note, notes: list[Note]) -> bool:
    """Whether another note says the same of the field, and more."""
    others = (other for other in notes if other != note and other.field == note.field)
    return any(other.reason.startswith(note.reason) and other.widens >= note.widens for other in others)


def _unremarked(translation: Translation, key: str) -> Note:
    values, became, notes = translation.values, translation.became.get(key), translation.notes
    if became and (key not in values or became == {key: values[key]}):
        return Note((key,), "kept", "")
    if became:
        keys = "" if [*became] == [key] else f" as {codes(became, 'and')}"
        return Note((key,), "translated", f"Rewritten{keys} for {notes.target}.")
    if key not in values:
        reasons = (reason for path, reason in translation.verdict.dropped if path == (key,))
        return Note((key,), "lost", next(reasons, f"{notes.source} does not load it."))
    if translation.form.concepts(key):
        return Note((key,), "lost", f"Nothing in it can be expressed in {notes.target}.")
    value, verdict = values[key], translation.verdict
    paths = {key, *(f"{key}.{name}" for name in value if value[name])} if isinstance(value, dict) else {key}
    is_limit = _restricts(verdict.placement.kind.shape.narrow(verdict.root), {key: value})
    is_limit = is_limit or not paths.isdisjoint(translation.form.restrictions)
    return Note((key,), "lost", f"agentls knows no equivalent in {notes.target}.", is_limit)


def _nested(translation: Translation, kind: str) -> Iterator[Note]:
    shape = translation.verdict.placement.host.kind(kind).shape
    for name, entry in translation.values[kind].items():
        if entry.get(translation.form.nested[kind]):
            yield Note((kind, name), "translated", "It becomes a file of its own.")
        else:
            yield Note(
                (kind, name),
                "lost",
                "It only changes one that is defined elsewhere.",
                _restricts(shape, entry),
            )


def _restricts(shape: Shape, values: Values) -> bool:
    fields = shape.fields if isinstance(shape, Record) else {}
    return any(value and key in fields and fields[key].restricts for key, value in values.items())
