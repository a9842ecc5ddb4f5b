"""Text in, text out. Python, the SavedModel and the `.tflite` all run this graph."""

import functools
from dataclasses import replace
from typing import NamedTuple

import tensorflow as tf

from tfs2s.graph.detokenizer import Detokenizer
from tfs2s.graph.frames import Frames, in_frame
from tfs2s.graph.omissions import omissions
from tfs2s.graph.rows import Size, column, pad_to, size_of
from tfs2s.graph.searcher import Searcher
from tfs2s.graph.tokenizer import Tokenizer, Tokens
from tfs2s.hypotheses import IMPOSSIBLE, Status
from tfs2s.options import SearchOptions
from tfs2s.search.loop import Found, Narrowing
from tfs2s.storage.bundle import Bundle
from tfs2s.vocabulary.special_ids import END, PAD

DYNAMIC = Frames()


class Source(NamedTuple):
    """B sentences as ids. One that is not `usable` is replaced by the end token alone."""

    ids: tf.Tensor  # [B, max_source_tokens]
    lengths: tf.Tensor
    usable: tf.Tensor
    status: tf.Tensor


class Translated(NamedTuple):
    """The n best outputs for each of B sentences. Places with no output score IMPOSSIBLE."""

    targets: tf.Tensor  # [B, n, M] bytes
    scores: tf.Tensor  # [B, n]
    status: tf.Tensor  # [B]
    source_ids: tf.Tensor
    found: Found
    omissions: tuple[tf.Tensor, ...]  # one [B, n], if the model has the head for it


class TranslationGraph:
    def __init__(self, bundle: Bundle, frames: Frames = DYNAMIC) -> None:
        self.model = bundle.model
        self.vocabulary = vocabulary = bundle.vocabulary
        self.profile = bundle.profile
        self.searcher = Searcher(bundle.model, vocabulary, bundle.profile)
        self._frames = frames
        self._tokenizer = Tokenizer(
            vocabulary.source_model, vocabulary.folds_capitals, vocabulary.composes
        )
        self._detokenizer = Detokenizer(vocabulary)

    def translate(self, text: tf.Tensor, options: SearchOptions) -> Translated:
        """`text` is bytes [B, N]; the first zero ends each row."""
        return self.answer(self.read(text), options)

    def answer(self, source: Source, options: SearchOptions) -> Translated:
        found = self._find(source, options)
        targets, overflows = self._write(
            found.ids * column(column(tf.cast(source.usable, tf.int32)))
        )
        capped = source.usable & (~found.finished | overflows)
        nothing = [0.0] + [IMPOSSIBLE] * (found.scores.shape[1] - 1)
        return Translated(
            targets,
            tf.where(column(source.usable), tf.maximum(found.scores, IMPOSSIBLE), nothing),
            tf.where(capped, int(Status.OUTPUT_CAPPED), source.status),
            source.ids,
            found,
            (self._omissions(source, found.ids),) if self.model.omission_head else (),
        )

    def read(self, text: tf.Tensor) -> Source:
        width = self.profile.max_source_tokens
        text = tf.pad(text, [[0, 0], [0, 1]])
        byte_counts = tf.argmin(tf.cast(text != 0, tf.int32), axis=1, output_type=tf.int32)
        tokenize = functools.partial(self._tokenize, text, byte_counts)
        tokens = in_frame(tokenize, tf.reduce_max(byte_counts) + 1, self._frames.source_bytes)

        status = tf.where(tokens.lengths > width, int(Status.SOURCE_TOO_LONG), int(Status.DONE))
        status = tf.where(tokens.is_utf8, status, int(Status.NOT_UTF8))
        cut = byte_counts > self.profile.max_source_bytes  # perhaps inside a character
        status = tf.where(cut, int(Status.SOURCE_TOO_LONG), status)
        usable = (status == int(Status.DONE)) & (tokens.lengths > 1)
        ids = tf.where(column(usable), tokens.ids, [[END] + [PAD] * (width - 1)])
        return Source(ids, tf.where(usable, tokens.lengths, 1), usable, status)

    def _tokenize(self, text: tf.Tensor, byte_counts: tf.Tensor, size: Size) -> Tokens:
        text = text[:, :size] * tf.cast(tf.range(size) < column(byte_counts), tf.int32)
        text = tf.where(text < 0, 0xFF, tf.minimum(text, 0xFF))  # 0xFF is never UTF-8
        return self._tokenizer(text, self.profile.max_source_tokens)

    def _find(self, source: Source, options: SearchOptions) -> Found:
        longest, frames = tf.reduce_max(source.lengths), self._frames.source_tokens
        if not frames:
            return self.searcher.search(source.ids[:, :longest], options)
        # The runtime packs the weights again for each distinct search and frame. So all searches
        # are one, with the whole beam and its attention, which is narrowed at run time.
        zero = tf.minimum(longest, 0)  # the converter cannot fold it
        narrowing = Narrowing(options.width + zero, options.n_best + zero == 1)
        search = functools.partial(self._search, source, options, narrowing)
        return in_frame(search, longest, frames)

    def _search(
        self, source: Source, options: SearchOptions, narrowing: Narrowing, size: Size
    ) -> Found:
        """In one frame, with a result of the widest frame's shape. No work, if too long."""
        frames, wanted = self._frames.source_tokens, options.n_best
        ids = source.ids[:, :size] * column(tf.cast(source.lengths <= size, tf.int32))
        has_attention = self.model.config.model.has_attention
        whole = replace(options, search="beam", n_best=options.beam, alignments=has_attention)
        is_plain = wanted == 1 and not options.alignments
        if is_plain and options.width < options.beam and size < frames[-1]:
            # One row is so much less work than the beam that greedy search has decoders of its own.
            found = self.searcher.search(ids, options, share_encoder=True)
        elif is_plain and size == frames[0]:  # the commonest call: entering a subgraph takes time
            found = self.searcher.search(ids, options)
        else:
            found = self.searcher.search(ids, whole, narrowing=narrowing, share_encoder=True)
        longest = self.profile.output_cap(frames[-1])
        ids, scores = pad_to(found.ids[:, :wanted], longest, value=END), found.scores[:, :wanted]
        if options.alignments:
            attention = pad_to(found.attention[0][:, :wanted], longest, frames[-1])
            return Found(ids, scores, found.finished, (attention,))
        for attention in found.attention:  # adds zero, but keeps the loop like that of alignments
            scores += tf.minimum(attention[:, :1, 0, 0], 0.0)
        return Found(ids, scores, found.finished)

    def _omissions(self, source: Source, ids: tf.Tensor) -> tf.Tensor:
        def within(size: Size) -> tf.Tensor:
            return omissions(self.model, source.ids[:, :size], ids[..., :size])

        written = tf.reduce_sum(tf.cast(ids != END, tf.int32), axis=2)
        longest = tf.maximum(tf.reduce_max(source.lengths), tf.reduce_max(written))
        whole = max(self.profile.max_source_tokens, self.profile.max_target_tokens)
        sizes = [*self._frames.source_tokens[:-1], whole] if self._frames.source_tokens else []
        return in_frame(within, longest, sizes)

    def _write(self, ids: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        """Bytes [B, n, M], and for each sentence whether they did not all fit."""
        needed = tf.reduce_max(self._detokenizer.byte_counts(ids), axis=1)
        detokenize = functools.partial(self._detokenize, ids)
        text = in_frame(detokenize, tf.reduce_max(needed) + 1, self._frames.target_bytes)
        return text, needed > size_of(text, 2)

    def _detokenize(self, ids: tf.Tensor, size: Size) -> tf.Tensor:
        batch, n_best, length = (size_of(ids, axis) for axis in range(3))
        text = self._detokenizer(tf.reshape(ids, [batch * n_best, length]), size)
        text = tf.reshape(text, [batch, n_best, size])
        return pad_to(text, self._frames.target_bytes[-1]) if self._frames.target_bytes else text
