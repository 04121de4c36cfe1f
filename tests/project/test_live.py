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


def test_a_new_folder_beside_the_workspace_causes_no_new_walk(tmp_path):
    instructions = tmp_path / "shop/CLAUDE.md"
    instructions.parent.mkdir()
    instructions.write_bytes(b"See @../notes.md\n")
    (tmp_path / "notes.md").write_bytes(b"Notes.\n")
    live = LiveProject(failed=(faults := []).append)
    live.configure([], [str(instructions.parent)])
    list(live.renew())

    def codes():
        return [each.code for each in findings_in(live.current, str(instructions))]

    assert "missing-file" not in codes()
    before, revision = live.current, live.revision
    (tmp_path / "downloads").mkdir()
    (tmp_path / "notes.md").unlink()
    list(live.update())
    list(live.renew())
    assert live.current is before
    assert live.revision > revision
    assert "missing-file" in codes()
    assert not faults


def test_an_agents_own_key_is_judged_anew_when_its_neighbour_changes(tmp_path):
    one, other = (tmp_path / f".claude/agents/{name}.md" for name in "ab")
    one.parent.mkdir(parents=True)
    for path in one, other:
        path.write_bytes(f"---\nname: {path.stem}\ndescription: Works\nsquad: red\n---\nWork.\n".encode())
    live = LiveProject(failed=(faults := []).append)
    live.configure([], [str(tmp_path)])
    list(live.renew())
    assert [each.severity for each in findings_in(live.current, str(one))] == ["warning"]
    live.edit(str(other), Content(other.read_text("utf-8").replace("red", "blue")), [])
    assert [each.severity for each in findings_in(live.current, str(one))] == ["information"]
    assert not faults
