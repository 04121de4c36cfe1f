"""Converts a set of files together, and knows the whole result before anything is written."""

import os
from collections.abc import Callable, Iterator, Sequence
from collections.abc import Mapping as Table
from functools import partial
from typing import NamedTuple

from agentls.analysis.document import Document
from agentls.analysis.verdict import analyse
from agentls.convert.bundle import with_bundle
from agentls.convert.conversation import Conversation
from agentls.convert.conversion import Conversion, convert
from agentls.convert.destination import Destination
from agentls.convert.leftovers import left_in_settings, left_in_skill
from agentls.convert.nested import nested
from agentls.convert.passed_over import unless_shared, without_passed_over
from agentls.convert.privacy import discreet, holds_secret
from agentls.convert.safety import safely
from agentls.convert.source import Source, Sources, source_of
from agentls.portable.terms import Note
from agentls.schema.wording import code
from agentls.workspace.containment import is_inside
from agentls.workspace.disk import upwards
from agentls.workspace.loader import Loader
from agentls.workspace.reading import Unreadable
from agentls.workspace.writing import Unwritable

NEEDS_CONSENT = "It would lose a restriction or gain a fault (see `!`). `--allow-loss` writes it anyway."


class Outcome(NamedTuple):
    path: str
    refusal: str
    host: str = ""
    outputs: Sequence[str] = ()
    notes: Sequence[Note] = ()
    outdated: Sequence[str] = ()  # those of the outputs that are missing or differ
    left_over: Sequence[str] = ()


class Plan:
    """`files` says of each path whether the user named it. `destination.write()` carries the plan out."""

    def __init__(
        self, files: Table[str, bool], loader: Loader, destination: Destination, *, allow_loss: bool = False
    ) -> None:
        self.destination = destination
        self._allow_loss = allow_loss
        self._loader = loader
        self._sources = Sources(loader.disk)
        self._real_paths = {os.path.realpath(path) for path in files if not self._is_targets(path)}
        self._settings: dict[str, Conversion] = {}  # those that are staged, by the path of their source

        # An agent is judged under the settings that the target will have.
        in_order = sorted(
            files, key=lambda path: (self._has_prompt(path), "settings" not in os.path.basename(path))
        )
        by_path = {
            path: list(self._outcomes(path, partial(self._load, path), files[path])) for path in in_order
        }
        self.outcomes = [outcome for path in files for outcome in by_path[path]]
        self._name_left_over_settings()

    def _load(self, path: str) -> Document | None:
        """Once the target is in use, a file such as `.mcp.json` may be judged for it alone."""
        document, target = self._loader.load(path), self.destination.host
        if document and document.placements[0].guest:
            hosts = [
                each.host for each in document.placements if each.kind.name in each.host.portable().forms
            ]
            if (not hosts or hosts[0] is target) and (owner := self._loader.detector.owner(path)):
                return Loader([owner.name], self._loader.only_configuration, self._loader.disk).load(path)
        return document

    def _outcomes(self, label: str, load: Callable[[], Document | None], is_named: bool) -> Iterator[Outcome]:
        try:
            document = load()
        except Unreadable as error:
            yield Outcome(label, f"It cannot be read: {error}.")
            return
        analysis = document and analyse(document)
        verdict = analysis and source_of(analysis, self.destination.host)
        if not analysis or not verdict:
            if is_named:
                yield Outcome(label, "It is not an agent, skill, command or settings file of another host.")
            return
        source = self._sources.source(analysis, verdict, Conversation(self.destination.rulings()))
        yield self._outcome(label, source, is_named)
        for part, load_part in nested(analysis.document.path, verdict):
            yield from self._outcomes(f"{label}#{part}", load_part, True)

    def _outcome(self, label: str, source: Source, is_named: bool) -> Outcome:
        destination, document, placement = (
            self.destination,
            source.analysis.document,
            source.verdict.placement,
        )
        conversion, outdated, is_skill = Conversion(), [], placement.kind.name == "skill"
        try:
            conversion = safely(source, destination, partial(convert, source, destination.host))
            conversion = without_passed_over(conversion, destination, self._loader.detector)
            if is_skill and not is_named:
                conversion = unless_shared(conversion, destination, self._loader.detector)
            if is_skill and conversion.files:
                conversion = with_bundle(conversion, source, self._sources.ignored, destination.folder)
            refusal = conversion.refusal or self._refusal(source, conversion)
            if not refusal:
                outdated = destination.stage(conversion, document.path, self._real_paths)
        except Unwritable as error:
            refusal = str(error)
        fields = document.text[: source.verdict.body] if placement.kind.body else document.text
        outcome = Outcome(label, refusal, placement.host.name, notes=discreet(list(conversion.notes), fields))
        if refusal:
            return outcome
        if placement.kind.name in ("settings", "hooks"):
            self._settings[label] = conversion
        return outcome._replace(
            outputs=[*map(destination.path, destination.outputs(conversion))],
            outdated=[*map(destination.path, outdated)],
            left_over=list(left_in_skill(destination, conversion)) if is_skill and conversion.files else (),
        )

    def _refusal(self, source: Source, conversion: Conversion) -> str:
        outputs = self.destination.outputs(conversion)
        written = outputs if conversion.additions else outputs[:1]  # a skill's other files lie beside it
        shared = [each for each in written if not self._is_private(each)]
        if shared and self._sources.is_private(source) and holds_secret(conversion):
            return (
                f"It is private and holds what may be a secret, while Git does not ignore {code(shared[0])}. "
                "Use an environment variable for the secret, or have Git ignore that file."
            )
        return NEEDS_CONSENT if not self._allow_loss and any(note.widens for note in conversion.notes) else ""

    def _has_prompt(self, path: str) -> bool:
        placements = self._loader.detector.placements(path, lambda: "")
        return path.endswith(".md") or any(each.kind.has_prompt for each in placements)

    def _is_targets(self, path: str) -> bool:
        """Whether it is the target's own file, or a part of one of its skills."""
        disk = self._loader.disk
        skill = next((each for each in upwards(os.path.dirname(path)) if disk.has(each, "SKILL.md")), None)
        for each in (path, os.path.join(skill, "SKILL.md")) if skill else (path,):
            placements = self._loader.detector.placements(each, lambda: "")
            if placements and placements[0].host is self.destination.host and not placements[0].guest:
                return True
        return False

    def _is_private(self, relative: str) -> bool:
        disk, path = self._loader.disk, self.destination.path(relative)
        if disk.repository(self.destination.folder):
            return path in self._sources.ignored
        return self.destination.folder == disk.home or is_inside(path, os.path.join(disk.home, ".config"))

    def _name_left_over_settings(self) -> None:
        if self._settings and self.destination.host.portable().takes_rules:
            left_over = list(left_in_settings(self.destination, [*self._settings.values()]))
            last = max(i for i, outcome in enumerate(self.outcomes) if outcome.path in self._settings)
            self.outcomes[last] = self.outcomes[last]._replace(left_over=left_over)
