"""Fetches a corpus's URL once, and keeps the file."""

import hashlib
import http.client
import os
import shutil
import tempfile
import urllib.parse
import urllib.request
from pathlib import Path, PurePosixPath

from tfs2s.errors import InputError

_TIMEOUT_SECONDS = 30


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def download(url: str) -> Path:
    """The cached copy. It keeps the URL's file name, which tells its format."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    folder = cache / "tfs2s" / "corpora" / hashlib.sha256(url.encode()).hexdigest()[:16]
    try:
        name = PurePosixPath(urllib.parse.unquote(urllib.parse.urlsplit(url).path)).name
        path = folder / (name.lstrip(".") or "corpus")
        if not path.is_file():
            _fetch(url, path)
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", None) or error
        raise InputError(f"{url} could not be downloaded: {cause}") from error
    return path


def _fetch(url: str, path: Path) -> None:
    request = urllib.request.Request(url, headers={"User-Agent": "tfs2s"})
    with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
        if response.headers.get_content_type() == "text/html":
            raise ValueError("it is a web page; give the link to the file itself")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            partial = Path(scratch, path.name)
            with partial.open("wb") as file:
                shutil.copyfileobj(response, file)
            if response.length:  # urllib does not mind a body that stops short
                raise ConnectionError("the connection closed before the end of the file")
            partial.replace(path)
