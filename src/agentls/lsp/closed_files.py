"""Keeps the editor's list of problems current for the files that are not open."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress

from agentls import limits
from agentls.analysis.document import Document
from agentls.analysis.merging import gravest
from agentls.analysis.verdict import Analysis
from agentls.ide.workspace_files import workspace_files
from agentls.lsp.publisher import Publisher
from agentls.lsp.uris import to_uri
from agentls.model.findings import Finding
from agentls.project.findings import findings_in, missed_analysis
from agentls.project.live import LiveProject
from agentls.syntax.lines import Lines
from agentls.workspace.baseline import Baseline, nearest_baseline, take_accepted
from agentls.workspace.containment import is_inside
from agentls.workspace.copies import folder_of_copies
from agentls.workspace.reading import Stamp, Unreadable, stamp


class ClosedFiles:
    """They show what `check` would fail or warn about: no information, and nothing in the baseline."""

    def __init__(
        self,
        live: LiveProject,
        publisher: Publisher,
        is_open: Callable[[str], bool],
        source: Callable[[str], tuple[str, Lines, int | None]],
    ) -> None:
        self._live = live
        self._publisher = publisher
        self._is_open = is_open
        self._source = source
        self._judged: dict[str, object] = {}  # by path, all that its last publication depended on
        self._baselines: dict[str, tuple[Stamp, Baseline]] = {}

    def forget(self, path: str) -> None:
        """For a file whose diagnostics have been replaced."""
        self._judged.pop(path, None)

    def publish(self, *, only_configurations: bool) -> Iterator[None]:
        """It pauses after each file."""
        configurations = dict(self._live.current.loader.configurations_read)
        visited = set(configurations)
        for path, configuration in configurations.items():
            self._show(path, configuration.mistakes, None)
        baselines = {folder: self._baseline(folder) for folder in self._live.folders}
        seen: dict[str, set[object]] = {}
        for path, real in () if only_configurations else workspace_files(self._live):
            if path in configurations:
                continue
            visited.add(path)
            if found := self._findings(path):
                # A file that links make known by several paths has each fault once.
                earlier = seen.setdefault(real, set())
                found = [each for each in found if (each.span, each.code) not in earlier]
                earlier.update((each.span, each.code) for each in found)
            around = (baseline for folder, baseline in baselines.items() if is_inside(path, folder))
            self._show(path, found, next(around, None) if found else None)
            yield
        for path, found, baseline in () if only_configurations else self._missed(baselines):
            visited.add(path)
            self._show(path, found, baseline)
        for path in self._publisher.local_paths - visited:
            self._show(path, [], None)
            yield

    def _missed(
        self, baselines: dict[str, Baseline | None]
    ) -> Iterator[tuple[str, list[Finding], Baseline | None]]:
        loader = self._live.current.loader
        for path, finding in list(self._live.missed.items()):
            folder = next((each for each in baselines if is_inside(path, each)), None)
            if folder and not folder_of_copies(path, folder, loader):
                found = missed_analysis(loader, path, finding).findings
                yield path, [each for each in found if each.severity != "information"], baselines[folder]

    def _findings(self, path: str) -> list[Finding]:
        try:
            found = findings_in(self._live.current, path)
        except Exception as error:  # it costs this file only
            self._live.failed(error)
            return []
        return gravest([each for each in found if each.severity != "information"], limits.DIAGNOSTICS)

    def _show(self, path: str, found: list[Finding], baseline: Baseline | None) -> None:
        if self._is_open(path):
            return
        if not found:
            self.forget(path)
            self._publisher.withdraw(path)
            return
        basis = (
            stamp(path),
            baseline,
            [(each.span, each.severity, each.message, each.related) for each in found],
        )
        if self._judged.get(path) != basis:
            self._judged[path] = basis
            _, lines, _ = self._source(path)
            if baseline:
                found = self._not_accepted(path, lines.text, found, baseline)
            self._publisher.publish(to_uri(path), lines, found or None)

    def _not_accepted(self, path: str, text: str, found: list[Finding], baseline: Baseline) -> list[Finding]:
        accepted = Counter(baseline.files.get(baseline.key(path, os.path.realpath(path)), ()))
        if not accepted:
            return found
        from agentls.analysis.fingerprints import fingerprints

        analysis = self._live.current.analysis(path) or Analysis(Document(path, text, []), [], [])
        marks = fingerprints(analysis._replace(findings=found))
        return [each for each, mark in zip(found, marks, strict=True) if not take_accepted(accepted, *mark)]

    def _baseline(self, folder: str) -> Baseline | None:
        if not (path := nearest_baseline(folder, self._live.disk)):
            return None
        self._live.disk.target(path)  # has it watched
        now = stamp(path)
        if path not in self._baselines or self._baselines[path][0] != now:
            self._baselines[path] = now, (baseline := Baseline(path))
            with suppress(Unreadable):  # then it accepts nothing
                baseline.read()
        return self._baselines[path][1]
