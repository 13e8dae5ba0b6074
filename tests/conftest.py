import pytest
from click.testing import CliRunner
from hypothesis import settings

from gatequiz.cli import cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    """Every test has a data folder and a working folder of its own."""
    monkeypatch.setenv("GATEQUIZ_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("COLUMNS", "80")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def run():
    """Runs a command in this process, and checks its exit status."""

    def invoke(*words, input=None, status=0):
        result = CliRunner().invoke(cli, list(map(str, words)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke
