"""Gemini CLI."""

from agentls.schema.host import Host, Package, Place

_ONE_LEVEL = "A skill is `skills/<name>/SKILL.md`, exactly one folder down."
_EXTENSION = (Place("agents/*.md", "agent"), Place("skills/*/SKILL.md", "skill"))

HOST = Host(
    name="gemini",
    title="Gemini CLI",
    release="0.61.0",
    kinds={"agent": "agent:AGENT", "skill": "skill:SKILL", "settings": "settings:SETTINGS"},
    places=(
        Place(".gemini/agents/*.md", "agent"),
        Place(".gemini/agents/**/*.md", "agent", unread="It reads no subfolders of `.gemini/agents`."),
        Place(".gemini/skills/{SKILL.md,*/SKILL.md}", "skill"),
        Place(".gemini/skills/{*.md,*/skill.md,**/SKILL.md}", "skill", unread=_ONE_LEVEL),
        Place(".gemini/settings.json", "settings"),
        Place(".agents/skills/{SKILL.md,*/SKILL.md}", "skill", guest=True),
        Place(".agents/skills/**/SKILL.md", "skill", guest=True, unread=_ONE_LEVEL),
    ),
    package=Package("gemini-extension.json", lambda manifest: _EXTENSION),
    # The folder alone may belong to Gemini Code Assist.
    markers=(".gemini/agents", ".gemini/skills", ".gemini/commands", ".gemini/settings.json"),
    telltales=frozenset({"timeout_mins", "agent_card_url", "agent_card_json"}),
)
