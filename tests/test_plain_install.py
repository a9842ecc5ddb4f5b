"""What works without the extras, and what the rest says."""

import importlib.metadata
import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.models import ROOT


def needed(requirements, found):
    for each in map(Requirement, requirements):
        name = canonicalize_name(each.name)
        if name not in found and (not each.marker or each.marker.evaluate({"extra": ""})):
            found.add(name)
            needed(importlib.metadata.requires(name) or [], found)
    return found


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """Runs Python where only the plain install's packages exist."""
    home = tmp_path_factory.mktemp("plain")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    packages, size = home / "packages", 0
    packages.mkdir()
    for each in map(importlib.metadata.distribution, needed(project["dependencies"], set())):
        size += sum(file.size or 0 for file in each.files)
        for top in {file.parts[0] for file in each.files} - {"..", "__pycache__"}:
            if not (packages / top).exists():
                (packages / top).symlink_to(each.locate_file(top))
    assert size < 300e6
    (home / "pairs.tsv").write_text("谢谢你的帮助。\tThank you for your help.\n", "utf-8")

    def run(*arguments):
        path = {"PYTHONPATH": os.pathsep.join(map(str, (ROOT, packages)))}
        command = [sys.executable, "-S", *arguments]
        return subprocess.run(
            command, cwd=home, env=os.environ | path, capture_output=True, text=True
        )

    return run


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        ("translate zh-en-tiny 谢谢。", "Thank you."),
        ("evaluate zh-en-tiny pairs.tsv --metrics all", "chrF"),
        ("corpus pairs.tsv", "1 kept"),
        ("info zh-en-tiny", "zh"),
        ("plot attention zh-en-tiny 谢谢。", ""),
        ("export zh-en-tiny --format android --out app", ""),
    ],
)
def test_what_it_does(plain, arguments, printed):
    done = plain("-m", "tfs2s", *arguments.split())
    assert done.returncode == 0, done.stderr
    assert printed in done.stdout


def test_the_server_needs_no_extra(plain):
    done = plain("-c", "import tfs2s.cli.serve, tfs2s.server.run")
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("arguments", "extra"),
    [
        ("train --train pairs.tsv --out run", "train"),
        ("export zh-en-tiny --out a.tflite", "train"),
        ("export zh-en-tiny --format savedmodel --out served", "train"),
        ("score zh-en-tiny pairs.tsv", "train"),
        ("translate zh-en-tiny 谢谢。 --beam 3", "train"),
        ("distill owner/model --text pairs.tsv --out run", "distill"),
        ("translate zh-en-tiny --file pairs.tsv --format po --out a.po", "files"),
    ],
)
def test_a_command_that_needs_an_extra_prints_the_line_that_installs_it(plain, arguments, extra):
    done = plain("-m", "tfs2s", *arguments.split())
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert done.stderr.endswith(f'pip install "tfs2s[{extra}]"\n')


def test_so_does_python(plain):
    assert 'pip install "tfs2s[train]"' in plain("-c", "from tfs2s import prepare").stderr
