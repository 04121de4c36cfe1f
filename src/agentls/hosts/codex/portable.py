"""What Codex's agents, skills and servers mean in the shared vocabulary."""

from itertools import islice, product

from agentls import limits
from agentls.hosts.codex.events import EVENTS
from agentls.hosts.codex.portable_servers import CodexServers
from agentls.hosts.codex.prefixes import pattern_in
from agentls.hosts.codex.tools import TOOLS
from agentls.portable.terms import Form, Notes, Portable, Term, Values
from agentls.portable.tools import WRITERS, ToolNames, ToolRule, Use
from agentls.portable.values import ABOUT, DESCRIPTION, Models, Name

_EFFORTS = ("low", "medium", "high", "xhigh")
_NO_LIMITS = "In Codex, an agent has the same tools and sandbox as the session that starts it."


class _Names(ToolNames):
    def read(self, text: str, use: Use, notes: Notes) -> list[ToolRule]:
        if not text.startswith("Bash(["):
            return super().read(text, use, notes)
        places = (place if isinstance(place, list) else [place] for place in pattern_in(text))
        prefixes = (" ".join(word or "*" for word in words) for words in product(*places))
        return [ToolRule(text, ("shell",), f"{prefix} *") for prefix in islice(prefixes, limits.REFERENCES)]


class _Effort(Term):
    def decode(self, value: object, notes: Notes) -> object:
        if value not in _EFFORTS:
            notes.lose(f"{notes.target} has no such level of effort.")
        return value if value in _EFFORTS else None

    encode = decode


def _session_limits(settings: Values) -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    if settings.get("sandbox_mode") == "read-only":
        found["sandbox_mode"] = (*WRITERS, "shell")
    if settings.get("default_permissions") not in (None, ":workspace", ":danger-full-access"):
        found["default_permissions"] = (*WRITERS, "shell")
    if settings.get("features", {}).get("shell_tool") is False:
        found["features.shell_tool"] = ("shell",)
    return found


PORTABLE = Portable(
    {
        "agent": Form(
            ".codex/agents/{}.toml",
            (
                Name(r"\w .", refused="default|explorer|worker"),
                DESCRIPTION,
                Models(providers={"openai": "openai"}),
                _Effort("effort", "model_reasoning_effort"),
            ),
            {"role": "subagent"},
            restrictions=("features", "skills"),  # which an agent can only turn off
            kind="toml-agent",
        ),
        "skill": Form(
            ".codex/skills/{}/SKILL.md",
            (Name(r"\w."), DESCRIPTION, *ABOUT),
            sidecars={"agents/openai.yaml": r"allow_implicit_invocation:\s*false"},
        ),
        "settings": Form(".codex/config.toml", (CodexServers("mcp_servers"),), kind="project-settings"),
        "mcp": Form("", (CodexServers("mcpServers"),), wrapper="mcpServers", kind="plugin-mcp"),
    },
    _Names(
        TOOLS,
        {"Bash": ("shell",), "apply_patch": ("edit", "write"), "spawn_agent": ("agent",)},
        mcp=("mcp__", "__"),
    ),
    {event.name: event.name for event in EVENTS},
    {
        "hooks": "Write the hook for it by hand, in `.codex/hooks.json`.",
        "manual": "Set `policy.allow_implicit_invocation: false` in the skill's `agents/openai.yaml`.",
        **dict.fromkeys(("tools", "mode"), _NO_LIMITS),
        "denied": "Forbid commands with rules in `.codex/rules/`.",
        "servers": "In Codex, all agents share the MCP servers in `config.toml`.",
    },
    _session_limits,
    asks_by_habit=False,
)
