"""Installing what is missing, with scripts on PATH in place of the system's package manager."""

import os
import shutil

import pytest

from devenv import SetupError, postgres_versions, virtualenv
from devenv.programs import Program


@pytest.fixture
def widget(tmp_path, monkeypatch):
    (tmp_path / "env").symlink_to(shutil.which("env"))
    monkeypatch.setenv("PATH", str(tmp_path))
    return Program("widget", apt="widget-deb", brew="widget-keg", places=(f"{tmp_path}/*/widget",))


@pytest.fixture
def script(tmp_path):
    def write(name, body):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    return write


@pytest.mark.parametrize(
    ("manager", "package"), [("apt-get", "widget-deb"), ("brew", "widget-keg")]
)
def test_a_missing_program_is_announced_then_installed_once(
    widget, script, tmp_path, capfd, manager, package
):
    target = tmp_path / "opt" / "widget"
    target.parent.mkdir()
    script("sudo", 'exec "$@"')
    script(manager, f'echo "ran $*"; case "$*" in *install*{package}) : > "{target}";; esac')

    assert widget.require() == target
    announcement, *_, last = capfd.readouterr().out.splitlines()
    assert "widget is missing. Installing it" in announcement
    assert last.startswith("ran ")

    assert widget.require() == target
    assert capfd.readouterr().out == ""


def test_without_sudo_the_command_for_root_is_given(widget, script, monkeypatch):
    script("apt-get", "exit 1")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(SetupError, match="As root, run: apt-get install widget-deb"):
        widget.require()


def test_without_a_package_manager_the_program_is_named(widget):
    with pytest.raises(SetupError, match="widget is missing, and there is neither apt-get nor"):
        widget.require()


def test_a_version_of_postgres_comes_from_path_or_else_from_conda_forge(
    widget, script, tmp_path, monkeypatch
):
    monkeypatch.setattr(virtualenv, "HOME", tmp_path)
    script("postgres", "echo 'postgres (PostgreSQL) 90.1'")
    assert postgres_versions.require(90) == tmp_path
    with pytest.raises(SetupError, match="PostgreSQL 9 is missing"):
        postgres_versions.require(9)

    installed = tmp_path / "postgres-91" / "bin"
    installed.mkdir(parents=True)
    script("postgres-91/bin/postgres", "")
    server = f"echo \"echo 'postgres (PostgreSQL) 91.2'\" >> {installed}/postgres"
    script("micromamba", f'case "$*" in *{installed.parent}*postgresql=91) {server};; esac')
    assert postgres_versions.require(91) == installed
