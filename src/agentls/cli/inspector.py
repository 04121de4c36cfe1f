"""Checks files, and fixes them if asked to."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from agentls import limits
from agentls.analysis.document import Document
from agentls.analysis.merging import gravest
from agentls.analysis.verdict import Analysis, analyse, unchecked
from agentls.cli.findings import Outcome, findings_of
from agentls.cli.targets import Target, are_twins, linked_document, project_of
from agentls.model.findings import SEVERITIES, Finding, Severity
from agentls.project.findings import findings_in, missed_analysis, with_final_findings
from agentls.project.project import SOME_AGENT, Project
from agentls.workspace.disk import Content
from agentls.workspace.loader import Loader
from agentls.workspace.reading import Unreadable
from agentls.workspace.writing import Unwritable, write_atomically

Mode = Literal["check", "fix", "diff"]
_Save = Callable[[str, str], None]

_MOST_KEPT = 3000  # analyses made ahead of their turn, and files checked before the project starts afresh


class Task(NamedTuple):
    mode: Mode = "check"
    unsafe: bool = False
    muted: frozenset[str] = frozenset()  # codes that are neither reported nor fixed
    quoted: tuple[Severity, ...] = SEVERITIES  # see `findings_of`
    most: int = limits.DIAGNOSTICS  # findings in one file


class Inspector:
    """The home folder plays no part, so that everyone gets the same report."""

    def __init__(self, loader: Loader, folders: list[str], task: Task, due: Iterable[Target] = ()) -> None:
        """`due` are the files that will be asked for."""
        self._loader = loader
        self._folders = folders
        self._task = task
        self._twins: dict[str, list[Target]] = {}  # by project
        for target in filter(are_twins, due):
            self._twins.setdefault(project_of(target), []).append(target)
        self._last = ""  # the project of the file before
        self._start_afresh()

    def inspect(self, target: Target) -> Outcome | None:
        """None for a file that no host reads, or that is excluded."""

        def save(path: str, text: str) -> None:
            write_atomically(path, text, inside=target.workspace)

        # Forgetting keeps a long run small. It is seldom enough that rereading stays linear.
        self._turns += 1
        if (project := project_of(target)) != self._last:
            self._last = project
            if self._turns > max(_MOST_KEPT, len(self._project.known) // 2):
                self._start_afresh()
            self._judge_twins(self._twins.pop(project, []))
        self._loader.disk.trim()
        outcome = self._guarded(target.paths[0], lambda: self._outcome(target, save))
        if not outcome:
            return None
        document = self._project.file(outcome.path).document
        hosts = tuple(each.host.title for each in document.placements) if document else ()
        scripts = tuple(self._project.hook_scripts.run_by(outcome.path))
        return outcome._replace(real=target.real, hosts=hosts, scripts=scripts)

    def inspect_piped(self, path: str, content: bytes) -> tuple[Outcome | None, bytes]:
        """With the content after any fixes."""
        versions = [content]

        def analysis() -> Analysis | None:
            try:
                text = content.decode()
            except UnicodeDecodeError:
                return self._unchecked(path, "agentls cannot read this file: it is not UTF-8")
            self._loader.disk.lay_over(path, Content.of(text))
            return self._project.analysis(path)

        def save(_: str, text: str) -> None:
            versions.append(text.encode())

        return self._guarded(path, lambda: self._examine(analysis(), save)), versions[-1]

    def _start_afresh(self) -> None:
        self._project = Project(self._loader, self._folders, kept_analyses=_MOST_KEPT)
        self._turns = 0
        self._judged_twins: dict[Target, Analysis] = {}

    def _judge_twins(self, targets: list[Target]) -> None:
        """Ahead of their turn, or each would be judged again under each path, for the names in it."""
        for target in targets:
            with suppress(Exception):  # it happens again in the file's turn, and is reported there
                if analysis := self._judge_linked(target, also_at=target.paths):
                    self._judged_twins[target] = analysis

    def _judge_linked(self, target: Target, also_at: Iterable[str] = ()) -> Analysis | None:
        if not (document := linked_document(target, self._loader)):
            return None
        self._project.put(analysis := analyse(document), also_at)
        return analysis

    def _outcome(self, target: Target, save: _Save) -> Outcome | None:
        path = target.paths[0]
        # A file that was read for its names is parsed again only if there is something to show in it.
        known = self._project.known.get(path) if len(target.paths) == 1 else None
        is_due = known and known.document and not known.document.excluded
        if is_due and not self._project.keeps_analysis(path) and not findings_in(self._project, path):
            return Outcome(path, [])
        return self._examine(self._analysis(target), save)

    def _analysis(self, target: Target) -> Analysis | None:
        if len(target.paths) == 1:
            return self._project.analysis(target.paths[0])
        if early := self._judged_twins.pop(target, None):
            return early
        try:
            return self._judge_linked(target)
        except Unreadable:
            return self._project.analysis(target.paths[0])

    def _guarded(self, path: str, examine: Callable[[], Outcome | None]) -> Outcome | None:
        try:
            return examine()
        except Exception as error:  # one file must not end the run; the error's own text may hold a secret
            cause = f"this file triggers a bug in agentls ({type(error).__name__}). Please report it"
            return self._examine(self._unchecked(path, cause), lambda path, text: None)

    def _unchecked(self, path: str, cause: str) -> Analysis | None:
        document = self._loader.describe(path, lambda: SOME_AGENT) or self._project.hook_scripts.describe(
            path
        )
        if not document:
            return None
        self._project.put(analysis := unchecked(document, "unreadable-file", cause))
        return analysis

    def _with_findings(self, analysis: Analysis) -> Analysis:
        final = with_final_findings(self._project, analysis)
        findings = [each for each in final.findings if each.code not in self._task.muted]
        if len(findings) > self._task.most:
            findings = gravest(findings, self._task.most)
        return final._replace(findings=findings)

    def _judge_version(self, document: Document) -> Analysis:
        self._project.put(analysis := analyse(document))
        return self._with_findings(analysis)

    def _examine(self, analysis: Analysis | None, save: _Save) -> Outcome | None:
        if not analysis or analysis.document.excluded:
            return None
        before, document, quoted = self._with_findings(analysis), analysis.document, self._task.quoted
        if self._task.mode == "check" or not any(finding.fixes for finding in before.findings):
            return Outcome(document.path, findings_of(before, quoted))
        from agentls.analysis.fixing import fixed

        after, count = fixed(document, self._judge_version, unsafe=self._task.unsafe)
        if count and self._task.mode == "diff":
            from agentls.cli.reports.diff import diff

            return Outcome(document.path, [], count, diff(before, after))
        try:
            if count:
                save(document.path, after.document.saved_text)
        except Unwritable as error:
            return Outcome(document.path, findings_of(before, quoted), trouble=str(error))
        return Outcome(document.path, findings_of(after, quoted), count)


def missed_folders(missed: dict[str, Finding], loader: Loader, task: Task) -> Iterator[Outcome]:
    for path, finding in missed.items():
        analysis = missed_analysis(loader, path, finding)
        findings = [each for each in analysis.findings if each.code not in task.muted]
        yield Outcome(path, findings_of(analysis._replace(findings=findings)))


def configuration_mistakes(loader: Loader) -> Iterator[Outcome]:
    for path, configuration in sorted(loader.configurations_read.items()):
        if configuration.mistakes:
            try:
                text = loader.disk.read(path).text
            except Unreadable:
                text = ""
            yield Outcome(path, findings_of(Analysis(Document(path, text, []), [], configuration.mistakes)))
