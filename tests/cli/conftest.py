import pytest

from tests.cli.project import Project


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")
