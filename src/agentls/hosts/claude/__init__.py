"""Claude Code."""

from typing import Any

from agentls.schema.host import Host, Package, Place


def _plugin_places(manifest: dict[str, Any]) -> list[Place]:
    return [
        Place("agents/**/*.md", "plugin-agent"),
        Place("skills/*/SKILL.md", "skill"),
        Place("SKILL.md", "skill"),
        Place("commands/**/*.md", "command"),
    ]


HOST = Host(
    name="claude",
    title="Claude Code",
    release="2.1.358",
    kinds={
        "agent": "agent:AGENT",
        "plugin-agent": "agent:PLUGIN_AGENT",
        "skill": "skill:SKILL",
        "command": "skill:COMMAND",
    },
    places=(
        Place(".claude/agents/**/*.md", "agent"),
        Place(".claude/skills/*/SKILL.md", "skill"),
        Place(".claude/skills/*.md", "skill", unread="A skill is `.claude/skills/<name>/SKILL.md`."),
        Place(".claude/commands/**/*.md", "command"),
    ),
    package=Package(".claude-plugin/plugin.json", _plugin_places),
    markers=(".claude", ".claude-plugin"),
)
