"""What can be built of the Android and iOS apps without their SDKs."""

import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tfs2s import export_app, export_tflite

JARS = [Path(f"/usr/share/java/{name}.jar") for name in ("junit4", "hamcrest", "json-android")]
FRAMEWORK = Path("/usr/share/android-framework-res/framework-res.apk")


def run(*command) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.skipif(
    not (shutil.which("javac") and all(jar.exists() for jar in JARS)),
    reason="needs a JDK 17, and Debian's junit4 and libandroid-json-org-java",
)
def test_android_text_handling_on_the_jvm(mobile, tmp_path):
    sources = (mobile / "android/app/src").glob("*/java/org/tfs2s/translate/text/*.java")
    path = os.pathsep.join(map(str, [tmp_path, *JARS]))
    run("javac", "-encoding", "UTF-8", "--release", "17", "-cp", path, "-d", tmp_path, *sources)
    junit = ("org.junit.runner.JUnitCore", "org.tfs2s.translate.text.TextTest")
    book = export_tflite("zh-en-tiny", tmp_path / "book.tflite", glossary={"救命！": "Help!"})
    assert "OK (" in run("java", "-cp", path, f"-Dmobile={mobile}", f"-Dphrasebook={book}", *junit)


@pytest.mark.skipif(
    not (shutil.which("aapt2") and FRAMEWORK.exists()),
    reason="needs Debian's aapt and android-framework-res",
)
def test_android_resources_link_and_ask_for_no_permission(tmp_path):
    title = '@Ann\'s <b> & "Bo" \\n 翻译'
    main = export_app(["zh-en-tiny"], tmp_path / "project", "android", title) / "app/src/main"
    manifest, resources, apk = (tmp_path / name for name in ("app.xml", "res.zip", "app.apk"))
    tree = ElementTree.parse(main / "AndroidManifest.xml")
    tree.getroot().set("package", "org.tfs2s.translate")  # as Gradle does
    tree.write(manifest)
    run("aapt2", "compile", "--dir", main / "res", "-o", resources)
    link = ("aapt2", "link", "--min-sdk-version", "26", "-I", FRAMEWORK, "--manifest", manifest)
    run(*link, "-o", apk, resources)
    assert run("aapt2", "dump", "permissions", apk).split() == ["package:", "org.tfs2s.translate"]
    assert title in run("aapt2", "dump", "strings", apk)


@pytest.mark.skipif(not shutil.which("swiftc"), reason="needs Swift 5.9 or later")
def test_ios_text_handling_and_syntax(mobile, tmp_path):
    ios = mobile / "ios"
    run("swiftc", "-parse", *ios.glob("Sources/*/*.swift"), *ios.glob("Tests/*/*.swift"))
    run("swift", "test", "--package-path", ios / "TranslatorText", "--scratch-path", tmp_path)
