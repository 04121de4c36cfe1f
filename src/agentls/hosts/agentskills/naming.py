"""What the specification calls things."""

from agentls.schema.naming import Namespace, Naming

# A name must equal its folder, so of two equal names one is already reported.
NAMING: Naming = {"skill": Namespace(("skill",), repeats="coexist")}
