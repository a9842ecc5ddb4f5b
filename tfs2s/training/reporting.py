"""What a run shows and logs: a progress bar, a CSV file and TensorBoard scalars."""

import csv
import datetime
import time
from pathlib import Path
from typing import Self

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn
from rich.table import Table
from tensorboard.compat.proto import event_pb2, summary_pb2
from tensorboard.summary.writer.record_writer import RecordWriter

from tfs2s.storage.folder import HISTORY
from tfs2s.teaching.translating import Tally
from tfs2s.training.dev_scores import dev_score

Row = dict[str, float]

_SECONDS_BETWEEN_LINES = 60  # where there is no progress bar


class Reporter:
    def __init__(self, logs: Path, quiet: bool) -> None:
        self._logs = logs
        self._console = Console(
            stderr=True, quiet=quiet, markup=False, highlight=False, emoji=False
        )
        self._bar = Progress(
            BarColumn(bar_width=20),
            TaskProgressColumn(),
            TextColumn("{task.description}"),
            console=self._console,
            transient=True,
            refresh_per_second=2,
            disable=not (self._console.is_terminal or self._console.is_jupyter),
        )
        self._task = self._bar.add_task("starting", total=None)
        self._dev_score = ""
        self._said = time.monotonic()
        self._events = logs / f"events.out.tfevents.{int(time.time())}"

    def __enter__(self) -> Self:
        self._bar.reset(self._task, total=None, description="starting")
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def say(self, message: str) -> None:
        self._console.print(message, soft_wrap=True)
        self._said = time.monotonic()

    def table(self, rows: list[list[str]], caption: str) -> None:
        table = Table(*rows[0], box=box.SIMPLE_HEAD)
        for row in rows[1:]:
            table.add_row(*row)
        self._console.print(table)
        self.say(caption)

    def teaching(self, tally: Tally) -> None:
        left = datetime.timedelta(seconds=round(tally.seconds_left))
        pace = tally.sentences / tally.seconds
        text = f"teacher  {tally.sentences:,} sentences  {pace:,.0f} a second  {left} left"
        whole = tally.seconds + tally.seconds_left
        self._bar.update(self._task, completed=tally.seconds, total=whole, description=text)
        if self._bar.disable and time.monotonic() - self._said > _SECONDS_BETWEEN_LINES:
            self.say(text)

    def step(self, row: Row, total_steps: int, seconds_left: float) -> None:
        text = f"{_pace(row, seconds_left)}{self._dev_score}"
        self._bar.update(self._task, completed=row["step"], total=total_steps, description=text)
        if self._bar.disable and time.monotonic() - self._said > _SECONDS_BETWEEN_LINES:
            self.say(f"epoch {row['epoch']:>5.4g}  {_pace(row, seconds_left)}")

    def round(self, history: list[Row], seconds_left: float) -> None:
        row = history[-1]
        self._dev_score = "  {} {:.1f}".format(*dev_score(row))
        self.say(f"epoch {row['epoch']:>5.4g}  {_pace(row, seconds_left)}{self._dev_score}")
        with (self._logs / HISTORY).open("w", newline="") as file:
            table = csv.DictWriter(file, list(row))
            table.writeheader()
            table.writerows(history)
        scalars = [summary_pb2.Summary.Value(tag=name, simple_value=row[name]) for name in row]
        event = event_pb2.Event(
            wall_time=time.time(), step=int(row["step"]), summary=summary_pb2.Summary(value=scalars)
        )
        with self._events.open("ab") as events:
            RecordWriter(events).write(event.SerializeToString())


def _pace(row: Row, seconds_left: float) -> str:
    left = datetime.timedelta(seconds=round(seconds_left))
    return f"loss {row['loss']:.3f}  {row['tokens_per_second']:,.0f} tokens/s  {left} left"
