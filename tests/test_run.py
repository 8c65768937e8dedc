"""run.py decides when to install. Installing for real is a step of .ci/run."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement

import run
from tests.support.command import ROOT


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The commands that run.py starts, in a checkout whose environment exists."""
    for name in ("pyproject.toml", "requirements.txt", "requirements-test.txt", "python"):
        (tmp_path / name).write_text(name)
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    commands = []
    monkeypatch.setattr(run, "succeeds", lambda *command: commands.append(command) or True)
    return commands


def test_it_installs_again_only_when_the_requirements_change(installs, tmp_path):
    run.install("requirements-test.txt")
    run.install("requirements-test.txt")
    run.install("requirements.txt")
    assert len(installs) == 1
    (tmp_path / "requirements.txt").write_text("something newer")
    run.install("requirements.txt")
    run.install("requirements-test.txt")
    assert len(installs) == 3


def test_a_failed_install_is_tried_again(installs, monkeypatch):
    with monkeypatch.context() as offline:
        offline.setattr(run, "succeeds", lambda *_: False)
        with pytest.raises(SystemExit, match="install failed"):
            run.install("requirements.txt")
    run.install("requirements.txt")
    assert len(installs) == 1


def test_a_wrong_python_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(run.sys, "version_info", (3, 9, 0))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 to 3\.13, and this is 3\.9"):
        run.suitable_python()


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    ranges = {"requirements.txt": project["dependencies"]} | {
        f"requirements-{extra}.txt": needs
        for extra, needs in project["optional-dependencies"].items()
    }
    pins = {}
    for file, needs in ranges.items():
        pins |= dict(re.findall(r"^([\w-]+)==(\S+)", (ROOT / file).read_text(), re.MULTILINE))
        for need in map(Requirement, needs):
            assert pins[need.name] in need.specifier, need
