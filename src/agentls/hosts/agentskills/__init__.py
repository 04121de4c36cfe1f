"""The open Agent Skills specification, with the rules of its reference validator."""

from agentls.schema.host import Host, Place

HOST = Host(
    name="agentskills",
    title="Agent Skills",
    release="0.1.1",
    kinds={"skill": "skill:SKILL"},
    places=(
        Place(".agents/skills/*/**/{SKILL,skill}.md", "skill"),
        Place(".agents/skills/*.md", "skill", unread="A skill is `skills/<name>/SKILL.md`."),
    ),
    is_specification=True,
)
