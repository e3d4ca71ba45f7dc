import pytest

from referee.cli.main import main


@pytest.fixture
def run(capsys):
    """Run a command line, check its exit status, and return what it printed."""

    def run(*arguments, status=0):
        assert main([str(argument) for argument in arguments]) == status
        return capsys.readouterr()

    return run
