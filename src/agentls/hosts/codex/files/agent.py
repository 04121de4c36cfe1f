"""Subagents. The file must be valid as a `config.toml`, but only a few of its keys take effect."""

from agentls.hosts.codex.files.config import FIELDS, MISTAKES
from agentls.hosts.codex.files.preferences import USERS_ONLY
from agentls.hosts.codex.files.settings import hooks_table
from agentls.hosts.codex.files.subagents import ABOUT_AGENT, SKIPS_AGENT
from agentls.hosts.codex.files.values import TOML
from agentls.model.findings import Severity
from agentls.schema.containers import Field, Mistake, Record, Unknown
from agentls.schema.context import Context
from agentls.schema.host import Kind
from agentls.schema.shapes import Text
from agentls.schema.wording import code
from agentls.syntax.tree import Mapping

# Features and skills can only be turned off.
_APPLIED = {
    *("model", "model_reasoning_effort", "model_reasoning_summary", "model_verbosity", "personality"),
    *("service_tier", "features", "skills", "developer_instructions"),
}
_INHERITED = {key: field for key, field in (FIELDS | USERS_ONLY).items() if key not in _APPLIED}
_SKIPS = SKIPS_AGENT._replace(loses="file")
_INHERITED["hooks"] = FIELDS["hooks"]._replace(shape=hooks_table(_SKIPS))
_FORBIDDING = {"sandbox_mode": "read-only", "default_permissions": ":read-only", "web_search": "disabled"}
_PROMPT = Mistake(instead="developer_instructions")
_MISTAKES = {
    **MISTAKES,
    **dict.fromkeys(("prompt", "system_prompt", "instruction"), _PROMPT),
    "sandbox": Mistake(advice="Remove it. An agent uses the sandbox of the session that starts it."),
    "effort": Mistake(instead="model_reasoning_effort"),
}


def _severity(key: str, value: object) -> Severity:
    if key == "hooks" or _FORBIDDING.get(key) == value:
        return "error"
    # The session very likely has this already.
    return "information" if key in (*_FORBIDDING, "approval_policy") else "warning"


def _check_inherited(node: Mapping, values: dict[str, object], context: Context) -> None:
    for key, _ in node.pairs:
        if key.text in _INHERITED and key.text in values:
            value = values.pop(key.text)
            advice = "An agent always uses the setting of the session that starts it."
            if key.text == "instructions":
                advice = "Put the agent's prompt in `developer_instructions`."
            cause = f"an agent cannot have its own {code(key.text)}"
            severity = _severity(key.text, value)
            context.report("ignored-key", key, cause, "ignores this one", advice, severity=severity)
    context.drop_facts("An agent's own hooks and servers are ignored.")


def _agent(doc: str, required: tuple[str, ...]) -> Kind:
    fields = {
        "name": Field(
            Text(nonempty="name" in required),
            "The name by which the model calls the agent.",
            example="reviewer",
        ),
        **ABOUT_AGENT,
        **{key: field for key, field in FIELDS.items() if key in _APPLIED},
        "developer_instructions": Field(
            Text(nonempty=True, prose=True), "The agent's prompt.", example="Review the change for bugs."
        ),
        **{
            key: field._replace(
                doc=(
                    "Codex ignores this key in an agent's file. The agent uses the setting of the session "
                    "that starts it."
                ),
                is_idle=True,
            )
            for key, field in _INHERITED.items()
        },
    }
    shape = Record(
        {key: field._replace(required=key in required) for key, field in fields.items()},
        noun="agent key",
        unknown=Unknown(rejects=True),
        mistakes=_MISTAKES,
        check=_check_inherited,
        templates={"agent": {"name": "${1:name}", "description": "$2", "developer_instructions": "$3"}},
    )
    return Kind("agent", doc, TOML, shape, _SKIPS, prompt="developer_instructions")


AGENT = _agent("A subagent that the model can start.", ("name", "description", "developer_instructions"))
DECLARED_AGENT = _agent("The file of an agent whose name and description are in `config.toml`.", ())
UNDESCRIBED_AGENT = _agent(
    "The file of an agent that `config.toml` names but does not describe.", ("description",)
)
