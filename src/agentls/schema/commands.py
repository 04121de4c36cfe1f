"""A command line in a host's file, and the scripts that it runs."""

import os
import re
from collections.abc import Iterable
from collections.abc import Mapping as Table

from agentls.model.facts import PathReference
from agentls.model.hook_scripts import Launch
from agentls.schema.context import Context, HandlerCommand
from agentls.schema.hook_input import complete_input, event_at
from agentls.schema.language import Language, Offer, Token
from agentls.syntax.programs.excerpt import Excerpt
from agentls.syntax.programs.program import Wiring
from agentls.syntax.script_names import has_script_suffix
from agentls.syntax.scripts import Script, is_interpreter, script_among, scripts
from agentls.syntax.tree import Mapping, Scalar, Sequence, Span

_REPOSITORY = "$(git rev-parse --show-toplevel)"
# A literal relative path, perhaps after a variable or the like.
_PATH = (
    rf"(\$\w+/|\$\{{\w+(?::-[^}}]*)?\}}/|~/|{re.escape(_REPOSITORY)}/)?"
    r"([^$*?{}\[\]\\`~:/][^$*?{}\[\]\\`:]*)"
)
# The way to a project in somebody's home folder, up to a hidden folder of that project
_IN_A_HOME = r"/(?:Users|home)/[^/]+/(?:[^/.][^/]*/)+(?=\.\w+/)"
_QUOTED = r"""\\.|"(?:[^"\\]|\\.)*"|'[^']*'"""
_FOLDERS = {
    "project": "The project's root folder.",
    "plugin": "The plugin's root folder.",
    "file": "This file's folder.",
}


class ShellCommand(Language):
    """Its scripts are counted from one of the host's variables, or from a project's root."""

    def __init__(self, variables: Table[str, str], reaction: str, *, runs: bool = True) -> None:
        self.variables = variables  # see `Context.variables`
        self.reaction = reaction
        self.runs = runs  # false for an argument, which is never the program

    def check(self, node: Scalar, context: Context) -> None:
        for script in self._scripts(node.text, context):
            if reference := self.reference(script, node, context):
                self.record(script, reference, context)

    def record(self, script: Script, reference: PathReference, context: Context) -> None:
        if not script.is_optional:
            context.path_references.append(reference)

    def reference(
        self, script: Script, node: Scalar, context: Context, roots: Table[str, str] | None = None
    ) -> PathReference | None:
        """`roots` are further ways to start a path, each with its folder. A bare path has the empty one."""
        folders = {f"${name}": folder for name, folder in context.variables(self.variables).items()}
        if context.placement.scope == "user":
            folders |= dict.fromkeys(("~", "$HOME"), context.placement.root)
        if not (parts := re.fullmatch(_PATH, script.word.text)):
            return None
        root, path = _spelling_of_root(parts[1] or ""), parts[2]
        if not root and (" " in path or path.startswith("@")):
            return None
        folders = {**folders, "": self.working_folder(context) or "", **(roots or {})}
        if not (folder := folders.get(root or _spelling_of_root(script.folder))):
            return None
        at = context.within(node, *script.word.span(*parts.span(2)))
        return PathReference(
            context.origin,
            context.path,
            "script" if script.must_be_executable else "file",
            os.path.normpath(os.path.join(folder, path)),
            at,
            context.source[at.start : at.end],
            self.reaction if root else self.reaction_to_bare_path(),
        )

    def working_folder(self, context: Context) -> str | None:
        if context.placement.is_in_project and not context.parents[-1].pair("cwd"):
            return context.placement.root
        return None

    def reaction_to_bare_path(self) -> str:
        """None by default: what it leads to depends on where the command runs."""
        return ""

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        folders = context.variables(self.variables)
        has_shell = self.runs and not context.parents[-1].pair("args")
        needs_quotes = has_shell and not re.search("[\"']", re.sub(_QUOTED, "", before))
        if (found := re.search(r"""\$\{?(\w+)\}?"?/([^\s"'`;&|<>()$]*)$""", before)) and found[1] in folders:
            start = before.rfind("/") + 1
            folder = os.path.join(folders[found[1]], before[found.start(2) : start])
            return [Offer(start, folder=folder, in_shell_word=needs_quotes)]
        if found := re.search(r"\$\{?\w*$", before):
            words = {f"${{{name}}}": _FOLDERS[self.variables[name]] for name in folders}
            return [Offer(found.start(), words, in_shell_quotes=needs_quotes)]
        return ()

    def tokens(self, text: str) -> Iterable[Token]:
        for found in re.finditer(r"\$(?:\{(\w+)\}|(\w+))", text):
            if base := self.variables.get(found[1] or found[2]):
                doc = f"{_FOLDERS[base]} Put it in double quotes, since the path may hold spaces."
                yield Token(Span(*found.span()), "name", doc if self.runs else _FOLDERS[base])

    def _scripts(self, text: str, context: Context) -> list[Script]:
        if not self.runs:  # any other argument may name a file that the command creates
            return [Script(Excerpt.whole(text), "any", folder="?")] if has_script_suffix(text) else []
        if "/" in text and context.parents[-1].pair("args"):  # then there is no shell
            return [Script(Excerpt.whole(text), wiring=Wiring(has_arguments=True))]
        return scripts(text) if "/" in text else []


def _spelling_of_root(written: str) -> str:
    """`${X:-default}` as `$X`."""
    return re.sub(r"^\$\{(\w+)(?::-[^}]*)?\}$", r"$\1", written.removesuffix("/"))


class HookCommand(ShellCommand):
    """A project's hook starts in the project's root, for every host."""

    def __init__(self, variables: Table[str, str], *, takes_cwd: bool = False) -> None:
        super().__init__(variables, "cannot run this hook")
        self.takes_cwd = takes_cwd

    def check(self, node: Scalar, context: Context) -> None:
        """What the command and its scripts do is checked later, when all of the hook is known."""
        handler = context.parents[-1]
        found = [(script, node) for script in self._scripts(node.text, context)]
        found += _script_in_arguments(node, handler)
        launches = [launch for script, at in found if (launch := self._launch(script, at, context))]
        context.hook_commands.append(HandlerCommand(node, handler, str(context.keys[-1]), launches))

    def working_folder(self, context: Context) -> str | None:
        cwd = context.parents[-1].text("cwd") if self.takes_cwd else None
        if not context.placement.is_in_project or not re.fullmatch(r"(?!/)[\w./-]*", cwd or ""):
            return None
        return os.path.join(context.placement.root, cwd or "")

    def reaction_to_bare_path(self) -> str:
        return self.reaction

    def complete(self, before: str, context: Context) -> Iterable[Offer]:
        event = event_at(context)
        return [
            *super().complete(before, context),
            *(complete_input(before, event, context) if event else ()),
        ]

    def _scripts(self, text: str, context: Context) -> list[Script]:
        handler = context.parents[-1]
        found = super()._scripts(text, context) if handler.pair("args") else scripts(text)
        # PowerShell is read as if it were Bash, so only a suffix shows that a word names a script.
        is_powershell = context.keys[-1] in ("powershell", "windows") or handler.text("shell") == "powershell"
        return [each for each in found if not is_powershell or has_script_suffix(each.word.text)]

    def _launch(self, script: Script, node: Scalar, context: Context) -> Launch | None:
        discard, root = script.wiring.exit_discarded_by, context.placement.root
        wiring = script.wiring._replace(exit_discarded_by=discard and context.within(node, *discard))
        launch = Launch(self.reference(script, node, context), script.interpreter, wiring)
        if launch.script:
            if node is context.parents[-1].get(str(context.keys[-1])):  # an argument has its own check
                self.record(script, launch.script, context)
            is_bare = not script.folder and not script.word.text.startswith(("$", "~"))
            return launch._replace(assumed_root="working folder") if is_bare else launch
        if context.placement.scope == "project" and (found := re.match(_IN_A_HOME, script.word.text)):
            reference = self.reference(
                script._replace(word=script.word.part(found.end(), len(script.word.text))), node, context
            )
            if reference:
                start = context.within(node, *script.word.span(0, found.end())).start
                span = Span(start, reference.span.end)
                reference = reference._replace(span=span, written=context.source[start : span.end])
                return launch._replace(script=reference, assumed_root="author's folder")
        plugin = [name for name, base in self.variables.items() if base == "plugin"]
        if context.placement.is_in_project and not script.is_optional:
            reference = self.reference(script, node, context, {_REPOSITORY: root})
            launch = launch._replace(script=reference, assumed_root="repository")
        elif context.placement.scope == "plugin" and plugin and not script.is_optional:
            reference = self.reference(script, node, context, {"": root})
            launch = launch._replace(script=reference, assumed_root="plugin", root_variable=plugin[0])
        return launch if launch.script else None


def _script_in_arguments(command: Scalar, handler: Mapping) -> list[tuple[Script, Scalar]]:
    listed = handler.get("args")
    if not isinstance(listed, Sequence) or not is_interpreter(command.text):
        return []
    arguments = [item for item in listed.items if isinstance(item, Scalar)]
    if (index := script_among([argument.text for argument in arguments])) is None:
        return []
    wiring = Wiring(has_arguments=index < len(arguments) - 1)
    script = Script(Excerpt.whole(arguments[index].text), command.text.rpartition("/")[2], wiring=wiring)
    return [(script, arguments[index])]
