"""Turns the values that one host loads into those of another."""

from collections.abc import Sequence
from typing import NamedTuple

from agentls.analysis.verdict import Verdict
from agentls.portable.terms import Form, Meaning, Notes, Surroundings, Term, Values
from agentls.portable.tools import IMPLIES, ToolRule
from agentls.portable.values import ABOUT, MANUAL
from agentls.schema.containers import Record
from agentls.schema.host import Host, Kind
from agentls.schema.spelling import nearest
from agentls.syntax.tree import Mapping, plain


class Limits(NamedTuple):
    """What a converted file must say because of other files, or of the hosts' habits."""

    asked: Sequence[ToolRule] = ()
    denied: Sequence[ToolRule] = ()
    unapproved: Sequence[ToolRule] = ()  # no approval is written for their tools


class Translation:
    """One file on its way to the target. Reading happens at once; then each target file is written."""

    def __init__(self, verdict: Verdict, form: Form, target: Host, around: Surroundings) -> None:
        self.verdict = verdict
        self.form = form
        self.notes = Notes(
            verdict.placement.host.title, target.title, target.portable().instead, around, {}, []
        )
        self.meaning: Meaning = dict(form.implied)
        self.became: dict[str, Values] = {}  # for each of the source's keys, what it turned into
        values = {key: value for key, value in verdict.values.items() if value is not None}
        is_bare = bool(form.wrapper and values and form.wrapper not in values)
        pairs = verdict.root.pairs if isinstance(verdict.root, Mapping) and not is_bare else []
        not_fields = ("$schema", verdict.placement.kind.prompt or None)
        self.written = {key.text: plain(value) for key, value in pairs if key.text not in not_fields}
        self.keys = [form.wrapper] if is_bare else list(self.written)
        # What is there for people is worth keeping even where the source does not read it.
        about = {key: self.written[key] for term in ABOUT for key in term.keys if self.written.get(key)}
        about = {key: value for key, value in about.items() if form.concepts(key)}
        self.values = {form.wrapper: values} if is_bare else values | about
        for term in form.terms:
            if term.keys.keys() & self.values.keys():
                self._read(term)
        for term in form.terms:
            term.complete(self.meaning)

    def limit(self, limits: Limits) -> None:
        if limits.asked:
            self.meaning["asked"] = [*self.meaning.get("asked", ()), *limits.asked]
        if limits.denied:
            self.meaning["denied"] = [*self.meaning.get("denied", ()), *limits.denied]
        for rule in limits.unapproved if "approved" in self.meaning else ():
            tools = {rule.tools[0], *IMPLIES.get(rule.tools[0], ())}
            self.meaning["approved"] = [
                each
                for each in self.meaning["approved"]
                if each.server != rule.server or (not rule.server and tools.isdisjoint(each.tools))
            ]

    def _read(self, term: Term) -> None:
        # A host may load an older key under its newer name, but the report speaks of what was written.
        keys = self.values.keys() & self.keys
        origins = {
            concept: term.key_for(concept, keys) or term.key_for(concept) or ""
            for concepts in term.keys.values()
            for concept in concepts
        }
        meaning = term.read(self.values, self.notes._replace(origins=origins))
        self.meaning |= meaning
        self.notes.origins.update({concept: origins[concept] for concept in meaning})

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
        explained = {note.field[0] for note in self.notes.rows if note.fate == "added"}
        explained = explained.union(*self.became.values())
        for key in (key for key in values if key not in explained):
            self.notes.add(key, f"{self.notes.target} needs this key to behave like {self.notes.source}.")
        return values

    def carry(self, kind: Kind) -> Values:
        """The keys that the source ignores and that can stay: the author's own, and one that only limits."""
        source, shape = self.verdict.placement.kind.shape, kind.shape
        if kind.prompt or not isinstance(source, Record) or not isinstance(shape, Record):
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


def meaning_of(verdict: Verdict, around: Surroundings) -> Meaning:
    host = verdict.placement.host
    return Translation(verdict, host.portable().forms[verdict.placement.kind.name], host, around).meaning
