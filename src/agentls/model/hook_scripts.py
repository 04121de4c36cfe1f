"""A script that a hook runs: what is known of it, and how the hook starts it."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from agentls.syntax.programs.program import Program, Wiring
from agentls.syntax.tree import Span

if TYPE_CHECKING:
    from agentls.model.facts import PathReference


class Launch(NamedTuple):
    """How a hook starts a program: its own command, or a script that the command names."""

    script: "PathReference | None" = None
    interpreter: str = ""  # none if it is run directly
    wiring: Wiring = Wiring()
    background: Span | None = None  # the key that keeps the host from waiting for it
    is_guest: bool = False  # the hook was written for another host
    # What the script's path has been taken to count from, where the command leaves that open.
    assumed_root: Literal["repository", "plugin", "author's folder", "working folder", ""] = ""
    root_variable: str = ""  # the one that names a plugin's root


class HookScript(NamedTuple):
    program: Program | None  # none in a language that agentls does not read
    first_line: Span
    shebang: str = ""
    has_crlf: bool = False
    has_bom: bool = False
    hosts_named: frozenset[str] = frozenset()  # it may have branches for these
