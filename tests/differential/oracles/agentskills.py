"""The reference validator of the Agent Skills specification."""

import json
from typing import ClassVar

from tests.differential.oracle import Kind, Oracle

# The validator refuses flow collections, anchors, tags and the tabs that YAML allows, and it ends the
# frontmatter at a `---` inside a value. The specification does not, so the validator's rules are given
# what its YAML parser reads without those limits.
VALIDATE = r"""
import json, re, sys
from pathlib import Path
from skills_ref.validator import validate_metadata
from strictyaml.ruamel import BaseLoader, YAMLError, load
from strictyaml.ruamel.constructor import DuplicateKeyError

valid = {}
for path in json.load(sys.stdin):
    block = re.match(r"---[ \t]*\n(.*?)^---[ \t]*$", Path(path).read_text("utf-8"), re.S | re.M)
    try:
        values = block and load(re.sub(r"(?m)(?<=\S)\t|\t$", " ", block[1]), BaseLoader)
    except (YAMLError, DuplicateKeyError):
        continue
    if isinstance(values, dict) and not validate_metadata(values, Path(path).parent):
        valid[path] = values | {key: values[key].strip() for key in ("name", "description")}
json.dump(valid, sys.stdout)
"""


class AgentSkills(Oracle):
    kinds: ClassVar = {
        "skill": Kind(
            "skills/NAME/SKILL.md",
            optional=(
                *["license: MIT", "license: 2.0", "allowed-tools: Bash(git add:*) Read", "version: 1"],
                *["compatibility: Needs git", "compatibility:\n  - git", f"compatibility: {'x' * 501}"],
                *["metadata:\n  version: 1.10\n  draft: true", "metadata:\n  author: example"],
            ),
        )
    }

    def ask(self, sandbox, paths):
        run = sandbox.run(self.folder / "bin/python", "-c", VALIDATE, stdin=json.dumps(paths))
        assert run.returncode == 0, run.stderr
        return json.loads(run.stdout)

    def comparable(self, path, values):
        return values | {"description": values["description"].replace("\t", " ")}


ORACLE = AgentSkills
