from tests.editors.programs import ROOT, find, run


def test_actionlint_accepts_the_workflows():
    assert run(find("actionlint"), "-shellcheck", find("shellcheck"), cwd=ROOT) == ""
