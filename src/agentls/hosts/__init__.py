"""The hosts that agentls knows, one folder each."""

from importlib import import_module
from importlib.util import find_spec

from agentls.schema.host import Host

_PLANNED = ("claude", "qwen", "opencode", "agentskills", "gemini", "copilot", "codex")
NAMES = [name for name in _PLANNED if find_spec(f"{__name__}.{name}")]
HOSTS: dict[str, Host] = {name: import_module(f"{__name__}.{name}").HOST for name in NAMES}

# Judges a file whose path and keys name no host.
DEFAULT = HOSTS["claude"]
