"""The Android and iOS projects."""

import json
import re
from collections.abc import Sequence
from xml.sax.saxutils import escape

from tfs2s.export.apps.models import AppModel
from tfs2s.export.apps.templates import Files

_STRINGS = "app/src/main/res/values/strings.xml"
_BUILD = "app/build.gradle.kts"
_IOS_ASSETS = "Sources/TranslatorUI/Assets"


def android_app(files: Files, models: Sequence[AppModel], title: str) -> Files:
    packed = {f"models/{model.file_stem}.tflite": model.content for model in models}
    properties = files["gradle.properties"]
    identifier = _identifier(models).replace("-", "_")
    for key, value in (("models", ",".join(packed)), ("appId", identifier)):
        properties = _with_value(properties, f"^{key}=", ".*", value)
    # In quotes, Android takes a string as it is, but for backslashes and further quotes.
    name = escape(json.dumps(title, ensure_ascii=False))
    strings = _with_value(files[_STRINGS], '<string name="app_name">', "[^<]*", name)
    own_rules = 'mapOf("rules.json" to rootProject.file("rules.json").path)'  # not the checkout's
    build = _with_value(files[_BUILD], "", r'shared\("[^"]*rules\.json"\)', own_rules)
    return files | packed | {"gradle.properties": properties, _STRINGS: strings, _BUILD: build}


def ios_app(files: Files, models: Sequence[AppModel], title: str) -> Files:
    project = files["project.yml"]
    for key, value in (("CFBundleDisplayName", title), ("BUNDLE_IDENTIFIER", _identifier(models))):
        project = _with_value(project, f"{key}: ", ".*", json.dumps(value, ensure_ascii=False))
    assets = {f"{model.file_stem}.tflite": model.content for model in models}
    assets["rules.json"] = files["rules.json"]
    return (
        {name: content for name, content in files.items() if name not in assets}
        | {f"{_IOS_ASSETS}/{name}": content for name, content in assets.items()}
        | {"project.yml": project}
    )


def _identifier(models: Sequence[AppModel]) -> str:
    """Apps for different models can then be installed side by side."""
    return f"org.tfs2s.translate.app-{models[0].file_stem}"


def _with_value(content: bytes, before: str, old: str, value: str) -> bytes:
    pattern = re.compile(f"({before}){old}", re.MULTILINE)
    return pattern.sub(lambda match: match[1] + value, content.decode(), count=1).encode()
