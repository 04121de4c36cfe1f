"""What is written for one host of a plugin does not fail the run for another."""

import json

from agentls.cli.main import main

HOOKS = {
    "hooks": {
        "SessionStart": [{"matcher": "startup|clear", "hooks": [{"type": "command", "command": "true"}]}]
    }
}


def severities(folder, files, capsys, *flags):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(json.dumps(data), encoding="utf-8")
    main(["check", "--format", "json", *flags, str(folder)])
    return {each["code"]: each["severity"] for each in json.loads(capsys.readouterr().out)["diagnostics"]}


def test_shared_hooks_are_the_first_hosts_unless_the_other_is_named(tmp_path, capsys):
    files = {"gemini-extension.json": {"name": "kit", "version": "1.0.0"}, "hooks/hooks.json": HOOKS}
    assert severities(tmp_path, files, capsys) == {"dead-matcher": "error"}
    files[".claude-plugin/plugin.json"] = {"name": "kit"}
    assert severities(tmp_path, files, capsys) == {"dead-matcher": "warning"}
    assert severities(tmp_path, files, capsys, "--host", "gemini") == {"dead-matcher": "error"}


def test_the_usual_folder_of_skills_may_be_named_and_absent(tmp_path, capsys):
    for path, severity in ("./skills/", "information"), ("./recipes/", "error"):
        files = {".codex-plugin/plugin.json": {"name": "kit", "skills": path}}
        assert severities(tmp_path, files, capsys) == {"missing-file": severity}


def test_a_plugin_without_a_manifest_is_for_the_host_whose_marketplace_lists_it(tmp_path, capsys):
    marketplace = {"metadata": {"pluginRoot": "./plugins"}, "plugins": [{"name": "kit", "source": "./kit"}]}
    severities(tmp_path, {".github/plugin/marketplace.json": marketplace}, capsys)
    (tmp_path / "plugins/kit/agents").mkdir(parents=True)
    (tmp_path / "plugins/kit/agents/a.md").write_text("---\nname: a\ndescription: b\nflavour: mint\n---\nc\n")
    main(["check", "--format", "json", str(tmp_path)])
    assert [each["hosts"] for each in json.loads(capsys.readouterr().out)["diagnostics"]] == [["copilot"]]
