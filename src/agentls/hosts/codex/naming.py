"""What Codex calls things. It lists every skill, also two of one name."""

from agentls.schema.naming import Namespace, Naming

NAMING: Naming = {"skill": Namespace(("skill",), repeats="coexist")}
