"""Turns the values that one host loads into those of another, and says what became of each field."""

from collections.abc import Callable, Iterator
from typing import Any

from agentls.analysis.verdict import Verdict
from agentls.schema.containers import Record
from agentls.schema.host import Host, Kind
from agentls.schema.portable import Concept, Form, Meaning, Note, Notes, Values, portable
from agentls.schema.portable_values import ABOUT, MANUAL
from agentls.schema.shapes import Shape
from agentls.schema.spelling import nearest
from agentls.schema.wording import codes
from agentls.syntax.tree import Mapping, plain


class Translation:
    """One file on its way to the target. Reading happens at once; then each target file is written."""

    def __init__(self, verdict: Verdict, form: Form, target: Host, script: Callable[[str], str]) -> None:
        self.verdict = verdict
        self.form = form
        self.notes = Notes(verdict.reader.host.title, target.title, portable(target).instead, script, {}, [])
        self.meaning: Meaning = dict(form.implied)
        self.became: dict[str, Values] = {}  # for each of the source's keys, what it turned into
        values = {key: value for key, value in verdict.values.items() if value is not None}
        is_bare = bool(form.wrapper and values and form.wrapper not in values)
        pairs = verdict.root.pairs if isinstance(verdict.root, Mapping) and not is_bare else []
        self.written = {key.text: plain(value) for key, value in pairs if key.text != "$schema"}
        self.keys = [form.wrapper] if is_bare else list(self.written)
        # What is there for people is worth keeping even where the source does not read it.
        about = {key: self.written[key] for term in ABOUT for key in term.keys if self.written.get(key)}
        about = {key: value for key, value in about.items() if form.concepts(key)}
        self.values = values = {form.wrapper: values} if is_bare else values | about
        for term in (term for term in form.terms if term.keys.keys() & values.keys()):
            # A host may load an older key under its newer name, but the report speaks of what was written.
            keys = values.keys() & self.keys
            origins = {
                concept: term.key_for(concept, keys) or term.key_for(concept) or ""
                for concepts in term.keys.values()
                for concept in concepts
            }
            meaning = term.read(values, self.notes._replace(origins=origins))
            self.meaning |= meaning
            self.notes.origins.update({concept: origins[concept] for concept in meaning})
        for term in form.terms:
            term.complete(self.meaning)

    def write(self, form: Form) -> Values:
        meaning = {
            concept: value
            for concept, value in self.meaning.items()
            if concept in self.notes.origins or form.implied.get(concept) != value
        }
        values = {key: value for term in form.terms for key, value in term.write(meaning, self.notes).items()}
        for key in self.keys:
            concepts = [concept for concept in self.form.concepts(key) if concept in meaning]
            own = [form.key_for(concept) for concept in concepts]
            self.became.setdefault(key, {}).update({key: values[key] for key in own if key in values})
        explained = [note.field[0] for note in self.notes.rows if note.fate == "added"]
        for key in [
            key for key in values if not any(key in keys for keys in (explained, *self.became.values()))
        ]:
            self.notes.add(key, f"It says what {self.notes.source} takes for granted.")
        return values

    def carry(self, kind: Kind) -> Values:
        """The keys that the source ignores and that can stay: the author's own, and one that only limits."""
        source, shape = self.verdict.reader.kind.shape, kind.shape
        if not isinstance(source, Record) or not isinstance(shape, Record):
            return {}
        unknown = shape.unknown
        is_calm = not unknown.rejects and not unknown.kept and unknown.severity in (None, "information")
        known = {*source.fields, *source.mistakes, *shape.fields, *shape.mistakes, "<<"}
        carried = {
            key: value
            for key, value in self.written.items()
            if not self.form.concepts(key)
            and (
                (is_calm and key not in known and not nearest(key, shape.fields))
                or (key in MANUAL.keys and key in shape.fields and value is True)
            )
        }
        self.became |= {key: {key: value} for key, value in carried.items()}
        return carried

    def fates(self, forms: list[Form]) -> list[Note]:
        """A note for each of the source's keys, or several, in their order."""
        for concept in self.notes.origins:
            if not any(form.key_for(concept) for form in forms):
                self._lose(concept, forms)
        for path, reason in self.verdict.dropped:
            if path[0] in self.values and path[0] != "metadata":
                self.notes.at(*map(str, path)).lose(reason)
        notes = list(dict.fromkeys(self.notes.rows))
        keys = self.keys
        rows = [
            row
            for key in keys
            for row in self._fate(key, [note for note in notes if note.field[:1] == (key,)])
        ]
        return rows + [note for note in notes if not note.field or note.field[0] not in keys]

    def _lose(self, concept: Concept, forms: list[Form]) -> None:
        notes, value = self.notes.of(concept), self.meaning[concept]
        if any(concept in form.implied and form.implied[concept] == value for form in forms):
            notes.translate(f"Left out, as it always holds in {notes.target}.")
        elif concept == "hooks":
            for group in value:
                notes.at(group.place[0]).lack(group.event, "hooks", widens=group.guards)
        else:
            restricts = concept in ("manual", "denied", "asked") or (
                concept == "agent" and value != "general"
            )
            notes.lack(concept, widens=concept == "tools" or (restricts and bool(value)))

    def _fate(self, key: str, notes: list[Note]) -> Iterator[Note]:
        values, became = self.values, self.became.get(key)
        if became and any(note.fate == "lost" for note in notes):
            yield Note((key,), "approximated", "Written in part.")
        elif notes and all(len(note.field) > 1 for note in notes):
            yield (
                Note((key,), "approximated", "Written with differences.")
                if became
                else Note((key,), "lost", "")
            )
        if notes:
            yield from sorted(notes, key=lambda note: note.field)
        elif became and (key not in values or became == {key: values[key]}):
            yield Note((key,), "kept", "")
        elif became:
            keys = "" if [*became] == [key] else f" as {codes(became, 'and')},"
            yield Note((key,), "translated", f"Written{keys} in the terms of {self.notes.target}.")
        elif key not in values:
            reasons = (reason for path, reason in self.verdict.dropped if path == (key,))
            yield Note((key,), "lost", next(reasons, f"{self.notes.source} does not load it."))
        elif key in self.form.nested:
            for name, entry in values[key].items():
                if entry.get(self.form.nested[key]):
                    yield Note((key, name), "translated", "It becomes a file of its own.")
                else:
                    restricts = _restricts(self.verdict.reader.host.kind(key).shape, entry)
                    yield Note(
                        (key, name), "lost", "It only adjusts one that is defined elsewhere.", restricts
                    )
        elif self.form.concepts(key):
            yield Note((key,), "lost", f"Nothing in it needs saying in {self.notes.target}.")
        else:
            reason = f"agentls has no counterpart for it in {self.notes.target}."
            yield Note((key,), "lost", reason, self._is_limit(key, values[key]))

    def _is_limit(self, key: str, value: Any) -> bool:
        paths = (
            [key, *(f"{key}.{name}" for name in value if value[name])] if isinstance(value, dict) else [key]
        )
        is_listed = bool(value) and not set(paths).isdisjoint(self.form.restrictions)
        return is_listed or _restricts(self.verdict.reader.kind.shape.narrow(self.verdict.root), {key: value})


def _restricts(shape: Shape, values: Values) -> bool:
    fields = shape.fields if isinstance(shape, Record) else {}
    return any(value and key in fields and fields[key].restricts for key, value in values.items())
