"""Fetches a corpus's URL once, and keeps the file."""

import hashlib
import http.client
import mimetypes
import os
import re
import shutil
import string
import tempfile
import urllib.parse
import urllib.request
from pathlib import Path, PurePosixPath

from tfs2s.corpus import formats
from tfs2s.corpus.language_tags import coded_language
from tfs2s.errors import InputError

_TIMEOUT_SECONDS = 30
_LONGEST_NAME = 60  # characters, of up to four bytes each


def is_url(location: str) -> bool:
    return location.lower().startswith(("http://", "https://"))


def cache_folder(kind: str) -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "tfs2s", kind)


def download(url: str) -> Path:
    """The cached copy, under the file's own name, which tells its format."""
    folder = cache_folder("corpora") / hashlib.sha256(url.encode()).hexdigest()[:20]
    try:
        return next(filter(Path.is_file, folder.glob("*")), None) or _fetch(url, folder)
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", None) or error
        raise InputError(f"{url} could not be downloaded: {cause}") from error


def _fetch(url: str, folder: Path) -> Path:
    request = urllib.request.Request(_escaped(url), headers={"User-Agent": "tfs2s"})
    with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
        if response.headers.get_content_type() == "text/html":
            raise ValueError("it is a web page; give the link to the file itself")
        path = folder / _file_name(url, response)
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            partial = Path(scratch, path.name)
            with partial.open("wb") as file:
                shutil.copyfileobj(response, file)
            if response.length:  # urllib does not mind a body that stops short
                raise ConnectionError("the connection closed before the end of the file")
            return partial.replace(path)


def _escaped(url: str) -> str:
    """As a browser sends a link that was typed with spaces or with letters beyond ASCII."""
    parts = urllib.parse.urlsplit(url.strip())
    path, query = (urllib.parse.quote(part, string.punctuation) for part in parts[2:4])
    host = parts.netloc.encode("idna").decode()
    return urllib.parse.urlunsplit((parts.scheme, host, path, query, ""))


def _file_name(url: str, response: http.client.HTTPResponse) -> str:
    """The first name that tells a format or a language: the server's, or one in either URL."""
    offered = [response.headers.get_filename("")]
    for parts in map(urllib.parse.urlsplit, (url, response.url)):
        offered.append(urllib.parse.unquote(parts.path))
        offered += [value or key for key, value in urllib.parse.parse_qsl(parts.query, True)]
    offered.append(f"corpus{mimetypes.guess_extension(response.headers.get_content_type()) or ''}")
    last_parts = (re.split(r"[/\\]", name)[-1] for name in offered)
    names = [re.sub(r"[^\w. -]", "_", name)[-_LONGEST_NAME:].strip(". ") for name in last_parts]
    for name in names:
        suffix = PurePosixPath(name.lower()).suffix
        if suffix in formats.KNOWN or coded_language(suffix[1:]):
            return name
    return next(filter(None, names))
