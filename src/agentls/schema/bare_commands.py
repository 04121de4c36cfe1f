"""A limit on a command that forgets its arguments, such as one for exactly `rm` or `git push`."""

import re

# As they stand, these print secrets, wait for input or do all their work, so the exact command is meant.
_MEANT_BARE = (
    "env|printenv|set|export|history|bash|sh|zsh|python3?|node|irb|top|reboot|halt|poweroff|crontab -r|yarn"
)
_WITH_SUBCOMMANDS = "git|gh|npm|pnpm|yarn|pip|cargo|docker|kubectl|helm|terraform"


def lacks_arguments(command: str) -> bool:
    """Whether the text is only a program, its subcommand and options."""
    bare = rf"(?:(?:{_WITH_SUBCOMMANDS}) [a-z-]+|[a-z][\w-]+)(?: -[\w-]+)*"
    return bool(re.fullmatch(bare, command)) and not re.fullmatch(_MEANT_BARE, command)
