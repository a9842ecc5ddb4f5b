"""Exporting the Android and iOS projects. `tests/mobile` runs the web app."""

import shutil
import subprocess
import sys

import pytest

from tfs2s.cli.main import main
from tfs2s.storage.folder import locate

TINY = locate("zh-en-tiny") / "model.tflite"


def export(out, *arguments, kind="android"):
    return main(["export", *map(str, arguments), "--format", kind, "--out", str(out)])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_an_android_project_holds_all_that_its_build_names(tmp_path):
    for name in ("a/我的 model.tflite", "b/我的 model.tflite"):
        (tmp_path / name).parent.mkdir()
        shutil.copy(TINY, tmp_path / name)
    out = tmp_path / "app"
    assert export(out, *tmp_path.glob("*/*.tflite"), "en-zh") == 0
    lines = (out / "gradle.properties").read_text().splitlines()
    properties = dict(line.split("=") for line in lines if not line.startswith("#"))
    first, second, third = ((out / path).read_bytes() for path in properties["models"].split(","))
    assert first == second == TINY.read_bytes()
    assert third == (locate("en-zh") / "model.tflite").read_bytes()
    build = (out / "app/build.gradle.kts").read_text()
    assert 'rootProject.file("rules.json")' in build and (out / "rules.json").stat().st_size
    assert all(map(str.isidentifier, properties["appId"].split(".")))
    assert "targetSdk = 36" in build


def test_an_ios_project_is_written_without_tensorflow(tmp_path):
    arguments = ["export", "zh-en-tiny", "--format", "ios", "--title", 'A "B"', "--out", tmp_path]
    (tmp_path / ".book.tsv").write_text("你好。\tHi.\n", "utf-8")
    arguments += ["--glossary", tmp_path / ".book.tsv"]
    script = "import sys; sys.modules.update(tensorflow=None, keras=None); import tfs2s.__main__"
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)
    assets = tmp_path / "Sources/TranslatorUI/Assets"
    assert sorted(path.name for path in assets.iterdir()) == ["rules.json", "zh-en-tiny.tflite"]
    assert 'CFBundleDisplayName: "A \\"B\\""\n' in (tmp_path / "project.yml").read_text()
    for path in ("App", "Package.swift", "TranslatorText/Package.swift", "TranslatorText/Sources"):
        assert (tmp_path / path).exists()


def test_exporting_again_replaces_only_what_export_wrote(tmp_path, capsys):
    assert export(tmp_path, "zh-en-tiny") == 0
    (tmp_path / "mine.txt").write_text("mine")
    assert export(tmp_path, "en-zh") == 0
    assert [path.name for path in tmp_path.glob("models/*")] == ["en-zh.tflite"]
    assert (tmp_path / "mine.txt").exists()

    (tmp_path / "settings.gradle.kts").write_text("// edited")
    before = contents(tmp_path)
    assert export(tmp_path, "zh-en-tiny") == 1
    assert "settings.gradle.kts has your own changes" in capsys.readouterr().err
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("out", "arguments", "kind", "message"),
    [
        (".", ["zh-en-tiny"], "ios", "holds something else (notes.txt)"),
        ("notes.txt", ["zh-en-tiny"], "ios", "is a file"),
        ("app", ["zh-en-tiny", "notes.txt"], "android", "neither a model folder nor a .tflite"),
        ("app", ["zh-en-tiny", "--title", " "], "web", "a title has from 1 to 60"),
        ("app", ["zh-en-tiny", "--beam", "2"], "web", "as it is"),
        ("a.tflite", ["zh-en", "en-zh"], "tflite", "several models"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, monkeypatch, capsys, out, arguments, kind, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("mine")
    assert export(out, *arguments, kind=kind) == 1
    assert message in capsys.readouterr().err
    assert contents(tmp_path) == {tmp_path / "notes.txt": b"mine"}


def test_a_folder_of_models_stands_for_all_of_them(tmp_path, capsys):
    for name in ("zh-en-tiny", "en-zh"):
        shutil.copytree(locate(name), tmp_path / "both" / name)
    assert export(tmp_path / "app", tmp_path / "both") == 0
    assert sorted(path.stem for path in tmp_path.glob("app/models/*")) == ["en-zh", "zh-en-tiny"]
    assert main(["translate", str(tmp_path / "both"), "Hello."]) == 1
    assert f"such as {tmp_path}/both/en-zh" in capsys.readouterr().err
