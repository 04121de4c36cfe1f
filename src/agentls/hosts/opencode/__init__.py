"""opencode, as `opencode run` loads it. The program also holds the loader of its next major version."""

from agentls.schema.host import Host, Place


def _places(folder: str) -> tuple[Place, ...]:
    return (
        Place(folder + "/{agent,agents}/**/*.md", "agent"),
        Place(folder + "/{mode,modes}/*.md", "mode"),
        Place(folder + "/{mode,modes}/**/*.md", "mode", unread="Only `agents/` may have subfolders."),
        Place(folder + "/{command,commands}/**/*.md", "command"),
        Place(folder + "/{skill,skills}/**/SKILL.md", "skill"),
        Place(
            folder + "/{skill,skills}/{*,*/skill,*/Skill}.md",
            "skill",
            unread="A skill is `skills/<name>/SKILL.md`.",
        ),
        Place(folder + "/opencode.{json,jsonc}", "settings"),
    )


HOST = Host(
    name="opencode",
    title="opencode",
    release="1.19.5",
    kinds={
        "agent": "agent:AGENT",
        "mode": "agent:MODE",
        "command": "command:COMMAND",
        "skill": "skill:SKILL",
        "settings": "settings:SETTINGS",
    },
    places=(
        *_places(".opencode"),
        *_places(".config/opencode"),
        Place(".config/opencode/config.json", "settings"),
        Place(".opencode/{config,settings}.json", "settings", unread="Name it `opencode.json`."),
        Place("opencode.{json,jsonc}", "settings"),
        Place("{.claude,.agents}/skills/**/SKILL.md", "skill", guest=True),
    ),
    markers=(".opencode", "opencode.json", "opencode.jsonc", ".config/opencode"),
    telltales=frozenset({"mode", "permission", "subtask", "top_p", "steps", "maxSteps", "webfetch"}),
)
