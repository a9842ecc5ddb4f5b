import re
import subprocess
import sys
import zipfile

from tests.models import ROOT


def test_the_wheel_carries_the_models_and_translates_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    (wheel,) = tmp_path.glob("*.whl")
    assert wheel.stat().st_size <= 50_000_000
    zipfile.ZipFile(wheel).extractall(tmp_path)

    script = (
        "import tfs2s; model = tfs2s.load('en-zh'); tfs2s.load('zh-en');"
        "tfs2s.load('zh-en-tiny');"
        "print(model.engine.path, model.translate('Good morning.'))"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.decode() == f"{tmp_path}/tfs2s/saved_models/en-zh 早上好。\n"
    assert (tmp_path / "tfs2s/presets/luong.toml").exists()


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
