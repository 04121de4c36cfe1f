"""The project that the server keeps in step with the disk."""

from agentls.project.findings import findings_in
from agentls.project.live import LiveProject
from agentls.workspace.disk import Content

AGENT = "---\nname: a\ndescription: Works\nskills: deploy\n---\nWork.\n"
SKILL = "---\nname: deploy\ndescription: Deploys\n---\nDeploy.\n"


def test_an_open_file_sees_a_new_skill_before_the_workspace_is_walked_again(tmp_path):
    agent, skill = tmp_path / ".claude/agents/a.md", tmp_path / ".claude/skills/deploy/SKILL.md"
    agent.parent.mkdir(parents=True)
    agent.write_bytes(AGENT.encode())
    live = LiveProject(failed=(faults := []).append)
    live.configure([], [str(tmp_path)])
    live.edit(str(agent), Content(AGENT), [])
    list(live.renew())

    def codes():
        return [each.code for each in findings_in(live.current, str(agent))]

    skill.parent.mkdir(parents=True)
    skill.write_bytes(SKILL.encode())
    list(live.update())
    assert codes() == ["unresolved-name"]
    list(live.relist_names())
    assert codes() == []
    assert not faults
