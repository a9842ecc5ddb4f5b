import re
import shutil
import subprocess
import sys
import zipfile

from tests.models import ROOT


def test_the_wheel_carries_the_models_and_translates_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size <= 60_000_000
    zipfile.ZipFile(wheel).extractall(tmp_path)

    script = (
        "import tfs2s; model = tfs2s.load('en-zh'); tfs2s.load('zh-en');"
        "tfs2s.load('zh-en-tiny');"
        "print(model.engine.path, model.translate('Good morning.'))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.decode() == f"{tmp_path}/tfs2s/saved_models/en-zh 早上好。\n"
    assert (tmp_path / "tfs2s/presets/luong.toml").exists()

    apps = {"android": "models/zh-en.tflite", "ios": "project.yml"}
    if shutil.which("npm"):  # without it, the wheel is built without the web app
        apps["web"] = "worker.js"
    for kind, file in apps.items():
        export = [sys.executable, "-m", "tfs2s", "export", "zh-en", "--format", kind, "--out", kind]
        subprocess.run(export, cwd=tmp_path, env={"PATH": ""}, check=True)
        assert (tmp_path / kind / file).stat().st_size


def test_links_in_the_manual_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            if anchor:
                titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                assert anchor in [
                    re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles
                ]
