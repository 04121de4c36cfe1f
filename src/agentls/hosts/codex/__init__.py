"""OpenAI's Codex."""

from agentls.schema.host import Host, Place

HOST = Host(
    name="codex",
    title="Codex",
    release="0.177.4",
    kinds={"skill": "skill:SKILL", "hooks": "hooks:HOOKS", "stray-agent": "strays:AGENT"},
    places=(
        Place(".codex/skills/**/SKILL.md", "skill"),
        Place(".codex/skills/{*.md,*/skill.md}", "skill", unread="A skill is `skills/<name>/SKILL.md`."),
        Place(".codex/hooks.json", "hooks"),
        Place(".agents/skills/**/SKILL.md", "skill", guest=True),
        Place(".codex/agents/*.md", "stray-agent", scope="loose", unread="An agent is a `.toml` file."),
    ),
    markers=(".codex/agents", ".codex/skills", ".codex/config.toml", ".codex/hooks.json"),
)
