"""Keeping other sites' pages, open in the user's browser, away from the server."""

import ipaddress
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from tfs2s.server.limits import Refusal


@dataclass(frozen=True)
class Access:
    address: str = "127.0.0.1"
    hosts: Sequence[str] = ()
    origins: Sequence[str] = ()

    def check(self, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # A site can point its own name at 127.0.0.1, but its requests still carry that name.
        if host and (self.hosts or is_loopback(self.address)):
            name = _host_name(host)
            if not is_loopback(name) and name not in map(_host_name, self.hosts):
                raise Refusal(403, "This Host is not allowed: see --allow-host")
        # Any page can send a plain POST, and TF Serving's clients need not mark theirs as JSON.
        if origin and origin not in (f"http://{host}", f"https://{host}", *self.origins):
            raise Refusal(403, "This Origin is not allowed: see --allow-origin")


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost"


def _host_name(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
