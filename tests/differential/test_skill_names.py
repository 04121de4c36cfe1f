"""The specification's validator takes `skill.md` too, but the hosts that share its folder do not."""

import os

import pytest

from tests.differential.offline import Sandbox
from tests.differential.oracle import oracle_for
from tests.markup import checked

RIGHT, WRONG = ".agents/skills/right/SKILL.md", ".agents/skills/wrong/skill.md"


@pytest.mark.parametrize("host", ["codex", "copilot", "opencode", "qwen"])
def test_a_shared_skill_loads_only_if_its_name_is_in_capitals(host):
    with Sandbox() as sandbox:
        for path in RIGHT, WRONG:
            name = os.path.basename(os.path.dirname(path))
            sandbox.write({path: f"---\nname: {name}\ndescription: Reviews\n---\nReview.\n"})
        if (sandbox.project / RIGHT.lower()).exists():
            pytest.skip("this disk ignores case")
        loaded = oracle_for(host).ask(sandbox, [RIGHT, WRONG])
        [finding] = checked(sandbox.project / WRONG).findings
    assert (RIGHT in loaded, WRONG in loaded) == (True, False)
    assert (finding.code, host in finding.host_names) == ("misplaced-file", True)
