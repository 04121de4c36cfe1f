"""The ways in which a rule can be wrong. Each place in `lists.py` picks those that apply to it."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from agentls.model.findings import Code, Severity
from agentls.schema.bare_commands import lacks_arguments


class Flaw(NamedTuple):
    pattern: str  # a regex for the start of the rule; its group `at`, if any, is the offending token
    cause: str
    advice: str = ""
    # The mended rule, as a template of the pattern's groups or made from the rule.
    rewrite: str | Callable[[str], str] | None = None
    severity: Severity = "error"
    code: Code = "dead-rule"
    reaction: str = ""  # where it differs from the place's own
    unless: Callable[[str], object] = lambda rule: False
    needs_proof: bool = False  # it counts only if the rule misses the command that it spells out

    def find(self, rule: str) -> re.Match[str] | None:
        found = re.match(self.pattern, rule, re.DOTALL)
        return None if found and self.unless(rule) else found

    def mended(self, found: re.Match[str]) -> str | None:
        if callable(self.rewrite):
            return self.rewrite(found.string)
        return None if self.rewrite is None else found.expand(self.rewrite)


_has_quotes = partial(re.search, r"""["'`]""")
_spells_out_a_wipe = partial(re.match, r"Bash\((?:sudo )?rm -\w+ (?:[~.]?/)?\*:")  # such as `rm -rf /*`
_PATH_TOOL = r"(?:Read|Edit|Write|Glob|NotebookEdit)"
_TAKES_FILE_NAMES = "(?:mkfs|fsck|cat|less|head|tail|ls|cp|mv|rm)"
_TAKES_PATTERNS = r"(?:git )?(?:[ep]?grep|rg|ag|sed|awk|pkill)(?! \.[*+]\)$)"  # as their own arguments
_ON_THIS_FOLDER = r"git (?:add|checkout|restore)(?: --\w*)? \.\*"
_COMMA = "a comma does not separate patterns"
_QUOTES = "quotes in a rule are matched as ordinary characters"
_NO_DOMAIN = "the pattern for `WebFetch` must start with `domain:`"
_TILDE = "`~` stands for the home folder only before a slash"
_ONE_PATH = "a rule takes one path"
_BACKGROUND = r"Bash\(.*?(?<![<>&|\\])(?P<at>&)(?![&>])"
_ONE_EACH = "Write one rule for each."

LAYOUT = (
    Flaw(r"(?:(?P<at>\s+)(\S.*?)\s*$)", "this rule starts with white space", rewrite=r"\2"),
    Flaw(r"(.*\S)(?P<at>\s+)$", "this rule ends with white space", rewrite=r"\1"),
    Flaw(r"(?!mcp__)(\w+)(?P<at> +)(\(.*)", "this space is read as part of the tool's name", rewrite=r"\1\3"),
    Flaw(
        r"([A-Z]\w+)(?P<at>:) ?([^()]+)$",
        "the pattern after a tool's name must be in parentheses",
        rewrite=r"\1(\3)",
    ),
    Flaw(r"(?P<at>!)", "a rule cannot be negated"),
    Flaw(r"(?:[.~/]|\*\*?[./])[^()]*$", "a rule must start with a tool's name", rewrite=r"Read(\g<0>)"),
    Flaw(r"[a-z][\w-]* [^()=]+$", "a rule must start with a tool's name", rewrite=r"Bash(\g<0>)"),
)

# Settings are validated, and these are skipped with a notice. Elsewhere they just never match.
MALFORMED = tuple(
    flaw._replace(code="invalid-rule")
    for flaw in (
        Flaw(r"Bash\((?P<at>:\*)\)", "`:*` needs a command before it", rewrite="Bash"),
        Flaw(rf"{_PATH_TOOL}\(.*?(?P<at>:\*)", "`:*` is for shell commands, not paths", "Use `*` or `**`."),
        Flaw(
            r"WebFetch\((?P<at>(?:domain:)?https?://([^/:)]+).*)\)",
            "`WebFetch` takes a domain, not a URL",
            rewrite=r"WebFetch(domain:\2)",
        ),
        Flaw(
            r"WebFetch\((?!domain:|\*\))(?P<at>([^/]+).*)\)",
            _NO_DOMAIN,
            rewrite=r"WebFetch(domain:\2)",
        ),
        Flaw(r"WebFetch\((?P<at>/.*)\)", _NO_DOMAIN, "Write a rule such as `WebFetch(domain:example.com)`."),
        Flaw(r"WebSearch\((?!\*\)).*?(?P<at>[*?])", "`WebSearch` takes no wildcards", rewrite="WebSearch"),
    )
)
EMPTY_SPECIFIER = Flaw(
    r"([\w*-]+)(?P<at>\(\))$", "these parentheses are empty", rewrite=r"\1", code="invalid-rule"
)
DETACHED_SPECIFIER = Flaw(  # in a list that is split at spaces
    r"\(.*\)$",
    "the space before this separates it from the tool's name",
    "Remove the space.",
    code="broad-rule",
)
LONE_ESCAPE = Flaw(
    r".*?(?P<at>\\[()])",
    "escaping this parenthesis leaves the others unbalanced",
    code="invalid-rule",
    unless=lambda rule: rule.count("(") - rule.count(r"\(") == rule.count(")") - rule.count(r"\)"),
)
MCP_SPECIFIER = Flaw(
    r"(mcp__[^(]*)(?P<at>\(.*)",
    "a rule for an MCP tool cannot have anything in parentheses",
    rewrite=r"\1",
    code="invalid-rule",
)
MCP_SPECIFIER_OF_NO_PARAMETER = MCP_SPECIFIER._replace(
    cause="a rule for an MCP tool can have only `parameter:value` in parentheses",
    unless=partial(re.match, r"mcp__[\w-]+__[\w-]+\(\w+:(?!//).+\)"),
)
_PLAIN_STAR = "a rule's only wildcard is a plain `*`"
MCP_NAMES = (
    Flaw(r"(mcp__[\w-]+?__[^\W_][\w-]*)(?P<at>\.[*+]|:\*)$", _PLAIN_STAR, rewrite=r"\1*"),
    Flaw(r"(mcp__[\w-]*?)_*(?P<at>\.[*+]|:\*)$", _PLAIN_STAR, rewrite=r"\1__*"),
    Flaw(r"mcp__[^(]*?(?P<at>\.[*+]|[|{?\[^$])", _PLAIN_STAR, _ONE_EACH),
    Flaw(
        r"mcp__[\w*-]*(?P<at>[.:/@ ])[\w*.:/@ -]*$",
        "this character becomes `_` in the names of MCP tools",
        rewrite=partial(re.sub, r"[^\w*-]", "_"),
    ),
    Flaw(r"mcp__(?:(?!__)[\w-])+(?P<at>__)$", "the tool's name is missing here", rewrite=r"\g<0>*"),
)
WILDCARD_NAME = Flaw(
    r"(?!mcp__[^*(]+__)[^(*]*(?P<at>\*)",
    "in an allow rule, a tool's name can have a wildcard only after `mcp__server__`",
    "List the tools by name.",
    code="invalid-rule",
)

COMMANDS = (
    Flaw(r"""Bash\((?P<at>["'`])([\w-]+[ :][^"'`]*)(?P=at)\)$""", _QUOTES, rewrite=r"Bash(\2)"),
    Flaw(
        r"Bash\((?!go )[\w-]+ [^\"'`$]*?(?<=[ -])(?P<at>\[[\w-]+\]|<[a-z][\w -]*>|\?|\.\.\.|\*\$)(?=[ )*:])",
        "`*` is the only wildcard in a command",
        "Every other character must match exactly.",
        severity="warning",
    ),
    Flaw(r"Bash\([^,]*?\*(?P<at>,) ?[a-z]", _COMMA, _ONE_EACH, unless=_has_quotes),
    Flaw(r"Bash\((?!echo|printf)[\w -]+(?P<at>,) [a-z][\w *:,-]*\)", _COMMA, _ONE_EACH, severity="warning"),
    Flaw(r"Bash\(.*?:\*\s*(?P<at>\|)\s*\w.*:\*\)", "`|` does not separate patterns", _ONE_EACH),
    Flaw(
        r"Bash\(([^*]*(?P<at>\*).*):\*\)",
        "in a rule that ends in `:*`, any other `*` is an ordinary character",
        rewrite=r"Bash(\1 *)",
        unless=_spells_out_a_wipe,
    ),
    Flaw(
        r"Bash\(([\w .-]*\w)(?P<at> :|: )\*\)", "`:*` must follow the command directly", rewrite=r"Bash(\1 *)"
    ),
    Flaw(
        r"Bash\(((?:.*\w-|\S+/))(?P<at>:\*)\)",
        "`:*` stands for further arguments, not for the rest of a word",
        rewrite=r"Bash(\1*)",
        severity="warning",
    ),
    Flaw(
        r"Bash\((?P<at>command:)(?!\*\))\s*(.+)\)",  # `command:*` is for the shell's own `command`
        "the parentheses take the command itself, without `command:`",
        rewrite=r"Bash(\2)",
    ),
    Flaw(
        r"Bash\((?!timeout:|description:|run_in_background:)([a-z][a-z0-9-]+)(?P<at>:)([a-z0-9-].*)\)",
        "this colon is matched as an ordinary character",
        rewrite=r"Bash(\1 \3)",
        severity="warning",
    ),
    Flaw(
        r"Bash\(.*?(?P<at>:\*)(?!\)$)",
        "`:*` is special only at the end of a rule",
        "Write ` *` for any arguments.",
        severity="warning",
        reaction="looks for an actual colon in the command",
        unless=partial(re.search, r"(?://|localhost)[^ ]*:\*"),
    ),
    Flaw(
        r"Bash\((?:\^|[\w -]+(?P<at>\.[*+]|\\[sb]|\{[\w -]+,[\w, -]+\}|\([\w -]+\|[\w |-]+\)))",
        "`*` is the only wildcard in a command",
        "Regular expressions and braces are matched as ordinary characters.",
        severity="warning",
        unless=partial(
            re.match, rf"Bash\((?:{_TAKES_FILE_NAMES}\b.*\.\*|{_ON_THIS_FOLDER}|{_TAKES_PATTERNS} )"
        ),
    ),
)
# Which of these forms work differs between allow, ask, deny and `if`, so the evaluator is asked.
SHELL_SYNTAX = tuple(
    flaw._replace(needs_proof=True)
    for flaw in (
        Flaw(
            r"Bash\(.*?(?P<at>&&|\|\|?|(?<!\\);)",
            "rules are compared with each command of a chain or pipeline separately",
            _ONE_EACH,
        ),
        Flaw(
            _BACKGROUND,
            "a command is compared without the `&` that ends it",
            "Leave it out. The rule then covers the command in the background too.",
        ),
        Flaw(
            r"Bash\(.*?(?P<at>\d?>[>&]?|<)",
            "a command is compared without its redirections",
            "Leave the redirections out. `Read` and `Edit` rules control the files that they use.",
        ),
        Flaw(
            r"""Bash\((?=[^*"'\n]+\)$)(?:.*?\S)??(?P<at>  +| (?=\)$)|(?<=\() )""",
            "in a rule without `*`, the spaces must match exactly",
            rewrite=lambda rule: f"Bash({' '.join(rule[5:-1].split())})",
        ),
    )
)
BACKGROUND_APPROVAL = Flaw(
    _BACKGROUND,
    "a line that starts a job with `&` needs approval each time",
    "Leave the `&` out. Claude can run an approved command in the background without it.",
    needs_proof=True,
)
BARE_COMMAND = Flaw(
    r"Bash\((?P<at>[\w -]+)\)$",
    "without `*`, a rule matches only this exact command",
    rewrite=r"Bash(\1 *)",
    severity="warning",
    reaction="does not apply it when the command has more arguments",
    unless=lambda rule: not lacks_arguments(rule[5:-1]),
)
EARLY_WILDCARD = Flaw(
    r"Bash\((?:\w+=\S*?(?=\*)|[\w-]+ (?:-\S+ )*(?=\* (?:-\S+ )*[a-z]))(?P<at>\*)",
    "this `*` also matches spaces and extra options",
    "Write the exact value instead.",
    severity="warning",
    code="broad-rule",
    reaction="approves more commands than you probably mean",
    unless=partial(re.match, r"Bash\((?:cat|echo|grep|head|ls|tail|wc) "),  # no option makes these harmful
)

PATHS = (
    Flaw(
        rf"({_PATH_TOOL}\((?!\./\*\*[^/]*$).*/)(?P<at>\*\*)(\.\w+\))$",
        "`**` matches subfolders only when it stands alone between slashes",
        rewrite=r"\1**/*\3",
        severity="warning",
        reaction="does not apply this to subfolders",
    ),
    Flaw(
        rf"{_PATH_TOOL}\((?:.*?/)??(?P<at>\.\.)(?:/|\)$)",
        "`..` in a path is not resolved",
        "For a path outside the project, start with `//` (absolute) or `~/`.",
    ),
    Flaw(rf"({_PATH_TOOL}\(.+?/)(?P<at>\./)(.*)", "`./` works only at the start of a path", rewrite=r"\1\3"),
    Flaw(rf"""({_PATH_TOOL})\((?P<at>["'`])(.+)(?P=at)\)$""", _QUOTES, rewrite=r"\1(\3)"),
    Flaw(rf"({_PATH_TOOL})\((?P<at> +)(.+)\)$", "this space is part of the path", rewrite=r"\1(\3)"),
    Flaw(
        rf"{_PATH_TOOL}\((?:.*/)?(?P<at>\^|\.\*(?=\\\.)|\.\+|[@!+]\()|{_PATH_TOOL}\(.*[\w*]\$\)$",
        "a path is a `.gitignore` pattern, not a regular expression",
        "Write `*` for part of a name and `**` for any folders.",
    ),
    Flaw(
        rf"{_PATH_TOOL}\((?!/*[A-Za-z]:|//[a-z]/).*?[\w.*~](?P<at>\\+)(?:[\w*]|(?<=\\\\)\.)",
        "a backslash does not separate folders on Linux and macOS",
        rewrite=partial(re.sub, r"\\+(?![()\\])", "/"),
        severity="warning",
    ),
    Flaw(
        rf"({_PATH_TOOL}\(.*?/)(?P<at>\[((?:\.\.\.)?[A-Za-z_]{{2,}})\])((?:/|\.[jt]sx?\)|\)).*)",
        "square brackets match any single letter that is between them",
        rewrite=partial(re.sub, r"(?<!\\)[][]", r"\\\g<0>"),
    ),
    Flaw(rf"{_PATH_TOOL}\(.*?(?<!\\)(?P<at>\[[!^])", "a set of characters cannot be negated here"),
    Flaw(
        rf"{_PATH_TOOL}\(.*?(?<!\\)(?P<at>\[)[^]]*$",
        "this bracket is never closed",
        "For the character itself, write `\\[`.",
    ),
    Flaw(
        rf"{_PATH_TOOL}\([^{{]*(?P<at>\{{[^{{}},]*,[^{{}}]*\}})",
        "braces in a path are matched as ordinary characters",
        _ONE_EACH,
    ),
    Flaw(
        rf"{_PATH_TOOL}\(.*?(?P<at>, |\||;|(?<=\*),|,(?=[*.]|[\w-]+[/.])"
        r"|(?<!\\) (?=\*+[./]|\.[\w/]|~/)|(?<=\*\*) (?!\)))",
        _ONE_PATH,
        _ONE_EACH,
    ),
    # Names may hold spaces, as in `a/my files/b`, but hardly at either end or after `*.ts`.
    Flaw(
        rf"{_PATH_TOOL}\(.*?(?:/|[^\\](?= /)|\*\.\w+(?= [\w.-]+/))(?P<at> )(?! *\)$)",
        _ONE_PATH,
        _ONE_EACH,
        severity="warning",
    ),
    Flaw(rf"({_PATH_TOOL})\((?P<at>~)(\.\w.*)\)$", _TILDE, rewrite=r"\1(~/\3)"),
    Flaw(
        rf"{_PATH_TOOL}\((?P<at>~)\w[\w.-]*/",
        _TILDE,
        "Start with `~/` for your own home folder, or with `//` for an absolute path.",
        severity="warning",
        reaction="looks for a folder of this name inside the project",
    ),
    Flaw(
        rf"({_PATH_TOOL})\((?P<at>(?:file_path|path|file):|@(?=\.))\s*(.+)\)",
        "the parentheses take the path itself, with nothing before it",
        rewrite=r"\1(\3)",
    ),
)
NEEDLESS_SEARCH = Flaw(
    r"(?P<at>Glob|Grep)\((?![*]?\)|~|//).+\)$",
    "searching the project needs no approval",
    severity="information",
    reaction="has no use for this rule",
    unless=lambda rule: any(flaw.find(rule) for flaw in MALFORMED),
)
ANCHORS = (
    Flaw(
        r"(Read|Edit)\((?P<at>/(?:Users|home|root|etc|usr|opt|var|tmp|mnt|private|Volumes))(/.*)\)",
        "a path with one leading slash is not absolute",
        rewrite=r"\1(/\2\3)",
        severity="warning",
        reaction="looks for it inside the project",
    ),
    Flaw(
        r"(Read|Edit)\((?P<at>\$\{?HOME\}?|%USERPROFILE%)(/.*)\)",
        "variables in a path are not filled in",
        rewrite=r"\1(~\3)",
    ),
    Flaw(
        r"(Read|Edit)\((?P<at>\$\{?(?:CLAUDE_PROJECT_DIR|PWD)\}?)(/.*)\)",
        "variables in a path are not filled in",
        rewrite=r"\1(.\3)",
    ),
)
DOMAINS = (
    Flaw(r"WebFetch\(domain:.*?(?P<at> ?[,|] ?)", "a rule takes one domain", _ONE_EACH),
    Flaw(
        r"WebFetch\(domain:([\w.*-]+)(?P<at>[/:].*)\)$",
        "a rule is compared with the host's name only, without port or path",
        rewrite=r"WebFetch(domain:\1)",
    ),
    Flaw(r"(WebFetch\(domain:)(?P<at> +)(.*)", "this space is part of the domain", rewrite=r"\1\3"),
    Flaw(
        r"(WebFetch\(domain:)(?P<at>\.)(.*)",
        "a pattern for subdomains must start with `*.`",
        rewrite=r"\1*.\3",
    ),
)
NAMES = (
    Flaw(r"Skill\([\w:/-]+(?P<at> ?[,|] ?)[\w/]", "a rule takes one name", _ONE_EACH),
    Flaw(r"""(Skill)\((?P<at>["'`])(.+)(?P=at)\)$""", _QUOTES, rewrite=r"\1(\3)"),
    Flaw(
        r"Skill\((?P<at>name:)(.+)\)$",
        "the parentheses take the name itself, without `name:`",
        rewrite=r"Skill(\2)",
    ),
    Flaw(
        r"Skill\((?!skill:|args:)([\w:/-]*[\w-])(?P<at>\*)\)$",
        "a skill's name takes a wildcard only as a final `:*`",
        rewrite=r"Skill(\1:*)",
    ),
    Flaw(
        r"WebSearch(?P<at>\((?!\*?\)|query:).+\))$",
        "`WebSearch` cannot be limited like this",
        "Write `WebSearch`.",
    ),
)
# Starting an agent needs no approval, so these matter only in limits.
AGENT_NAMES = (
    Flaw(r"(?:Agent|Task)\([\w:-]+(?P<at> ?[,|] ?)\w", "a rule takes one name", _ONE_EACH),
    Flaw(r"""(Agent|Task)\((?P<at>["'`])(.+)(?P=at)\)$""", _QUOTES, rewrite=r"\1(\3)"),
    Flaw(
        r"(Agent|Task)\((?!\*\)|(?:subagent_type|model|isolation|name|description|prompt|run_in_background):)"
        r"([^*]*(?P<at>\*).*)\)$",
        "an agent's name takes a wildcard only after `subagent_type:`",
        rewrite=r"\1(subagent_type:\2)",
    ),
)
UNCONSULTED = (
    Flaw(
        r"(?P<at>Write|NotebookEdit|MultiEdit)(\((?!\*?\)).+\))$",
        "only `Edit` rules decide where files may be written",
        rewrite=r"Edit\2",
    ),
    Flaw(
        r"(?P<at>Glob|Grep)(\((?!\*?\)|[a-z_]+:).+\))$",
        "only `Read` rules decide where files may be listed or searched",
        rewrite=r"Read\2",
    ),
)
