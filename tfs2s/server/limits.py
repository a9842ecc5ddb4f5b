"""What the server takes, and how it says no."""

from dataclasses import dataclass

from tfs2s.errors import ConfigError


@dataclass(frozen=True)
class Limits:
    max_body_bytes: int = 1 << 20
    max_batch: int = 1024
    max_queue: int = 256
    timeout_seconds: int = 30  # for a request's head, and again for its body

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value < 1:
                raise ConfigError(f"{name} must be at least 1")

    @property
    def max_queue_bytes(self) -> int:
        """A count alone would let a few large requests make everyone wait for an hour."""
        return 4 * self.max_body_bytes


MAX_EXPLAIN_BYTES = 1 << 14  # attention maps are hundreds of times the size of their text
SHUTDOWN_SECONDS = 300
SPARE_CONNECTIONS = 768  # beyond those that the queue can hold


class Refusal(Exception):
    """Ends a request with an HTTP status and TF Serving's `{"error": message}`."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status
