"""opencode, as `opencode run` loads it. The program also holds the loader of its next major version."""

from typing import TYPE_CHECKING

from agentls.schema.host import Host, Place, lowercase_skills
from agentls.schema.lazy import lazy_modules
from agentls.schema.relocation import Relocation
from agentls.schema.scopes import on_this_system

if TYPE_CHECKING:
    from agentls.hosts.opencode import dispatch, naming, scopes, startup
    from agentls.hosts.opencode.convert import forms
    from agentls.hosts.opencode.files import agent, command, instruction_file, plugin, settings, skill
else:
    instruction_file, plugin = lazy_modules(f"{__name__}.files", "instruction_file", "plugin")
    dispatch, naming, scopes, startup = lazy_modules(__name__, "dispatch", "naming", "scopes", "startup")
    [forms] = lazy_modules(f"{__name__}.convert", "forms")
    agent, command, settings, skill = lazy_modules(
        f"{__name__}.files", "agent", "command", "settings", "skill"
    )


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
            unread="Save each skill as `skills/<name>/SKILL.md`.",
        ),
        Place(folder + "/{plugin,plugins}/*.{ts,js}", "plugin"),
        Place(folder + "/opencode.{json,jsonc}", "settings"),
    )


HOST = Host(
    name="opencode",
    title="opencode",
    release="1.19.5",
    kinds={
        "agent": lambda: agent.AGENT,
        "mode": lambda: agent.MODE,
        "command": lambda: command.COMMAND,
        "skill": lambda: skill.SKILL,
        "instructions": lambda: instruction_file.INSTRUCTIONS,
        "plugin": lambda: plugin.PLUGIN,
        "settings": lambda: settings.SETTINGS,
    },
    naming=lambda: naming.NAMING,
    portable=lambda: forms.PORTABLE,
    dispatch=lambda: dispatch.DISPATCH,
    scopes=lambda: scopes.SCOPES,
    startup=lambda: startup.STARTUP,
    relocations=(
        Relocation("XDG_CONFIG_HOME", ".config/"),
        Relocation("OPENCODE_CONFIG_DIR", ".config/opencode/", adds=True),
    ),
    places=(
        *_places(".opencode"),
        *_places(".config/opencode"),
        Place(".config/opencode/config.json", "settings"),
        Place(".opencode/{config,settings}.json", "settings", unread="Move its settings to `opencode.json`."),
        Place("opencode.{json,jsonc}", "settings"),
        Place(".config/opencode/AGENTS.md", "instructions"),
        Place("{AGENTS,CLAUDE}.md", "instructions", guest=True, scope="project"),
        Place(
            ".opencode/AGENTS.md",
            "instructions",
            unread="Put it next to the `.opencode` folder, not inside it.",
        ),
        Place("{.claude,.agents}/skills/**/SKILL.md", "skill", guest=True),
        lowercase_skills(".agents/skills", guest=True),
    ),
    managed_folder=on_this_system(
        linux="/etc/opencode",
        macos="/Library/Application Support/opencode",
        windows=r"C:\ProgramData\opencode",
    ),
    markers=(".opencode", "opencode.json", "opencode.jsonc", ".config/opencode"),
    distinctive_keys=frozenset({"mode", "permission", "subtask", "top_p", "steps", "maxSteps", "webfetch"}),
)
