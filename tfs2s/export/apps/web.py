"""The installable offline site."""

import hashlib
import html
import json
from collections.abc import Sequence
from string import Template

from tfs2s.export.apps.models import AppModel
from tfs2s.export.apps.templates import Files

_PAGE, _MANIFEST, _WORKER = "index.html", "manifest.webmanifest", "service-worker.js"


def web_app(files: Files, models: Sequence[AppModel], title: str) -> Files:
    """`site.js` tells the page and its workers what the site holds."""
    small = {name: content for name, content in files.items() if not name.endswith(".wasm")}
    small[_PAGE] = Template(files[_PAGE].decode()).substitute(title=html.escape(title)).encode()
    manifest = json.loads(files[_MANIFEST]) | {"name": title, "short_name": title}
    small[_MANIFEST] = json.dumps(manifest, indent=2).encode()
    large: Files = {}

    def add_large(name: str, content: bytes) -> dict[str, object]:
        digest = hashlib.sha256(content).hexdigest()
        url = name.replace(".", f"-{digest[:12]}.")
        large[url] = content
        return {"url": url, "size": len(content), "sha256": digest}

    site = {
        "files": [*sorted(small.keys() - {_PAGE, _WORKER}), "site.js"],
        "runtimes": [add_large(name, files[name]) for name in sorted(files.keys() - small.keys())],
        "models": [
            add_large(f"{model.file_stem}.tflite", model.content)
            | {"name": model.name, "description": json.loads(model.description.to_json())}
            for model in models
        ],
    }
    version = hashlib.sha256(b"".join([json.dumps(site).encode(), *small.values()])).hexdigest()
    script = f"self.SITE = {json.dumps({'version': version[:16], **site}, indent=2)};\n"
    # A browser looks for a new build by fetching the service worker, past its own cache.
    small[_WORKER] += f"// {version[:16]}\n".encode()
    return large | small | {"site.js": script.encode()}
