"""The engine that runs a `.tflite`, with one interpreter for each busy thread."""

import functools
import os
import queue
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from tfs2s.hypotheses import Hypothesis, Status, hypotheses
from tfs2s.litert.metadata import Metadata
from tfs2s.litert.session import Session, unpadded
from tfs2s.options import SearchOptions

_SENTENCES_A_THREAD = 8  # fewer are not worth starting one
_MOST_THREADS = 8  # by default: each interpreter has its own packed copy of the weights


class LiteRtEngine:
    """Safe to call from several threads; at most `threads` sentences run at once."""

    def __init__(self, content: bytes, origin: object, threads: int | None = None) -> None:
        self._content = content
        self.metadata = Metadata(content, origin)
        self.description = self.metadata.description
        self.defaults = SearchOptions(beam=self.description.beam, alpha=self.description.alpha)
        self.threads = threads or min(usable_cores(), _MOST_THREADS)
        self._open(Session(content))

    def _open(self, first: Session | None) -> None:
        idle = queue.LifoQueue[Session | None]()
        for _ in range(self.threads - 1):
            idle.put(None)  # started when first needed
        idle.put(first)
        self._idle, self._process = idle, os.getpid()

    def unsupported(self, options: SearchOptions) -> list[str]:
        """The names of the options that this file cannot honour."""
        if options is self.defaults:
            return []
        plain = replace(options, n_best=1, alignments=False)
        if _is_greedy(options) and (not options.alignments or self.defaults.beam == 1):
            plain = replace(plain, search="beam", beam=self.defaults.beam)
        return plain.differences(self.defaults)

    def decode(self, sentences: Sequence[str], options: SearchOptions) -> list[list[Hypothesis]]:
        if self._process != os.getpid():  # after a fork, no thread will give back what it had
            self._open(None)
        results: list[list[Hypothesis]] = [[]] * len(sentences)
        pending = list(range(len(sentences) - 1, -1, -1))

        def work() -> None:
            idle = self._idle
            session = idle.get()
            try:
                session = session or Session(self._content)
                while (index := _take(pending)) is not None:
                    results[index] = self._decode(session, sentences[index], options)
            finally:
                pending.clear()  # after an error or Ctrl-C, the other threads stop too
                idle.put(session)

        helpers = min(self.threads, len(sentences) // _SENTENCES_A_THREAD) - 1
        if helpers < 1:
            work()
            return results
        with ThreadPoolExecutor(helpers) as pool:
            shares = [pool.submit(work) for _ in range(helpers)]
            work()
        for share in shares:
            share.result()
        return results

    def _decode(self, session: Session, sentence: str, options: SearchOptions) -> list[Hypothesis]:
        text = sentence.replace("\0", " ").encode()
        if len(text) > self.description.max_source_bytes:
            return [Hypothesis("", 0.0, Status.SOURCE_TOO_LONG)]
        if options.n_best == 1 and not options.alignments:
            out = session.run("greedy" if _is_greedy(options) else "translate", text)
            targets = [unpadded(out["target"])]
            return hypotheses(targets, out["score"], out["status"][0], None, out.get("omission"))
        out = session.run("alignments" if options.alignments else "n_best", text)
        aligned = None
        if options.alignments:
            aligned = (self._pieces, out["source_ids"], out["target_ids"], out["attention"])
        targets = list(map(unpadded, out["target"][: options.n_best]))
        return hypotheses(targets, out["score"], out["status"][0], aligned, out.get("omission"))

    @functools.cached_property
    def _pieces(self) -> list[list[str]]:
        return self.metadata.pieces()


def _is_greedy(options: SearchOptions) -> bool:
    return options.search in ("beam", "greedy") and options.width == 1


def _take(pending: list[int]) -> int | None:
    try:
        return pending.pop()
    except IndexError:
        return None


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
