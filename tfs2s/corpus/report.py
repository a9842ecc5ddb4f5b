"""What cleaning did to a corpus."""

from dataclasses import dataclass

from tfs2s.corpus.source import Pair


@dataclass
class Report:
    """Counts of what was read from a corpus, and of what cleaning dropped."""

    read: int = 0
    empty: int = 0
    too_long: int = 0
    duplicate: int = 0
    mismatched: int = 0
    overlapping: int = 0  # dropped so that the held-out pairs share no sentence with training
    train: int = 0
    dev: int = 0
    held_out: bool = False
    has_real_dev: bool = True
    dev_dropped: int = 0
    dev_in_training: int = 0
    first_pair: Pair = ("", "")  # shows at a glance a wrong direction, column or header

    def lines(self) -> list[str]:
        """The counts in words, as `tfs2s train` prints them."""
        source, target = (text[:40] + "…" * (len(text) > 40) for text in self.first_pair)
        origin = " held out" if self.held_out else ""
        lines = [
            f"Read {self.read:,} pairs: {self.train:,} for training, {self.dev:,}{origin} for dev",
            f"First pair: {source} → {target}",
        ]
        reasons = {
            "with an empty side": self.empty,
            "too long": self.too_long,
            "duplicate": self.duplicate,
            "mismatched in length": self.mismatched,
            "sharing a sentence with dev": self.overlapping,
            "empty or too long in dev": self.dev_dropped,
        }
        if dropped := [f"{count:,} {reason}" for reason, count in reasons.items() if count]:
            lines.append(f"Dropped {', '.join(dropped)}")
        if self.dev_in_training:
            lines.append(
                f"Warning: {self.dev_in_training:,} of {self.dev:,} dev pairs have a sentence that "
                "is also in training, so dev scores may be too high"
            )
        return lines
