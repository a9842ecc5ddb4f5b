"""Learning a vocabulary from sentence pairs."""

import io
import math
import re
from collections import Counter
from collections.abc import Sequence

import sentencepiece

from tfs2s.config import Unit, VocabularyConfig
from tfs2s.errors import ConfigError
from tfs2s.languages.scripts import UNSPACED, is_chinese
from tfs2s.vocabulary import special_ids
from tfs2s.vocabulary.normalization import PLANE, SPACE_MARK, compose, fold_capitals, source_rules
from tfs2s.vocabulary.sentencepiece_proto import ModelProto
from tfs2s.vocabulary.special_ids import SLOTS
from tfs2s.vocabulary.vocabulary import Vocabulary

Scores = dict[str, float]  # each piece's log-probability

_COVERAGE = 0.9998  # rarer characters are spelled in bytes, which also trains the byte pieces
_RAREST_OUTPUT = 5e-6  # a rarer piece is spelled, to save its row of the output layer
_LONGEST_PIECE = 16
_LONGEST_WORD = 24
_WORD = re.compile(rf"(?<!\S)[^\W\d_]{{1,{_LONGEST_PIECE - 1}}}\b")
_TARGET_RULES = dict.fromkeys("\t\n\r", " ")


def learn_vocabulary(
    pairs: Sequence[tuple[str, str]], config: VocabularyConfig, most_pieces: int = 8000
) -> Vocabulary:
    """`most_pieces` caps the size that is chosen when `config` leaves it open."""
    if config.normalize:
        pairs = [(compose(source), compose(target)) for source, target in pairs]
    raw_sources = [source for source, _ in pairs]
    rules = source_rules(config.normalize, is_chinese(raw_sources))
    table = str.maketrans(rules)
    fold = fold_capitals if config.folds_capitals else str
    sources = [fold(source).translate(table) for source in raw_sources]
    targets = [target for _, target in pairs]

    if config.joint:
        source_scores = _learn(sources + targets, config.source_unit, config.size, most_pieces)
        target_scores = _used_by(targets, source_scores)
        source_scores = target_scores | source_scores
    else:
        source_scores = _learn(sources, config.source_unit, config.size, most_pieces)
        target_scores = _learn(targets, config.target_unit, config.size, most_pieces)
    return Vocabulary(_model(source_scores, rules), _model(target_scores, _TARGET_RULES), config)


def _learn(sentences: list[str], unit: Unit, size: int | None, most_pieces: int) -> Scores:
    """Every unit is stored as a unigram model, so that one tokenizer graph serves them all."""
    counts = Counter[str]()
    for sentence in sentences:
        counts.update(sentence)
    alphabet = _frequent_characters(counts)
    least = special_ids.FIRST_PIECE + len(SLOTS) + len(alphabet) + 1
    if size is not None and size < least:
        raise ConfigError(f"vocabulary.size must be at least {least} for this text's alphabet")
    ample = min(round(5 * counts.total() ** 0.5, -2), most_pieces)
    size = size or max(ample, least * 5 // 4 + 100)

    if unit == "subword":
        scores = _learn_subwords(sentences, int(size) - len(SLOTS))
    else:
        scores = {c: math.log(counts[c] / counts.total()) for c in alphabet} | {SPACE_MARK: -2.0}
    if unit == "word":
        words = Counter(w for s in sentences for w in s.split(" ") if 0 < len(w) < _LONGEST_WORD)
        spelled = {piece: score - 20 for piece, score in scores.items()}  # a word always wins
        common = words.most_common(int(size) - least)
        scores = {SPACE_MARK + word: math.log(n / words.total()) for word, n in common} | spelled
    scores = {piece: score for piece, score in scores.items() if ord(max(piece)) < PLANE}
    return dict.fromkeys(SLOTS, min(scores.values())) | scores  # slots first: see SLOT_IDS


def _frequent_characters(counts: Counter[str]) -> list[str]:
    alphabet, uncovered, allowed = [], counts.total(), (1 - _COVERAGE) * counts.total()
    for character, count in counts.most_common():
        if uncovered <= allowed:
            break
        uncovered -= count
        alphabet.append(character)
    return [character for character in alphabet if character not in " \0"]


def _learn_subwords(sentences: list[str], size: int) -> Scores:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(sentences),
        model_writer=model,
        vocab_size=size,
        hard_vocab_limit=False,
        byte_fallback=True,
        split_digits=True,
        character_coverage=_COVERAGE,
        max_sentencepiece_length=_LONGEST_PIECE,
        max_sentence_length=1 << 16,
        normalization_rule_name="identity",
        pad_id=special_ids.PAD,
        unk_id=special_ids.UNKNOWN,
        bos_id=special_ids.START,
        eos_id=special_ids.END,
        num_threads=4,  # fixed, because the result depends on it
        minloglevel=2,
    )
    pieces = ModelProto.FromString(model.getvalue()).pieces[special_ids.FIRST_PIECE :]
    scores = {piece.piece: piece.score for piece in pieces}
    room = size - special_ids.FIRST_PIECE - len(scores)
    return scores | _missing_words(sentences, scores, room)


def _missing_words(sentences: list[str], scores: Scores, room: int) -> Scores:
    """SentencePiece learns only what several words share, so a small corpus lacks common words."""
    if room < 1:
        return {}
    spaced = (text for text in sentences if not UNSPACED.search(text))
    words = Counter(SPACE_MARK + word for text in spaced for word in _WORD.findall(text))
    missing = [(word, n) for word, n in words.most_common() if n >= 5 and word not in scores]
    return {word: math.log(n / words.total()) for word, n in missing[:room]}


def _used_by(targets: list[str], scores: Scores) -> Scores:
    """The pieces that the output layer needs. Any other text can still be spelled in bytes."""
    processor = sentencepiece.SentencePieceProcessor(model_proto=_model(scores, _TARGET_RULES))
    counts = Counter[str]()
    for target in targets:
        counts.update(processor.encode(target, out_type=str))
    least = counts.total() * _RAREST_OUTPUT
    used = {part for piece, n in counts.items() for part in ([piece] if n > least else piece)}
    used |= {piece for piece in scores if len(piece) == 1 and piece.isascii()}
    used = (used | {*SLOTS, SPACE_MARK}) & scores.keys()
    missing = -(special_ids.FIRST_PIECE + len(used)) % special_ids.BLOCK
    used.update([piece for piece in scores if piece not in used][:missing])
    return {piece: score for piece, score in scores.items() if piece in used}


def _model(scores: Scores, rules: dict[str, str]) -> bytes:
    model, kind = ModelProto(), ModelProto.SentencePiece
    model.pieces.add(piece="<pad>", type=kind.CONTROL)
    model.pieces.add(piece="<unk>", type=kind.UNKNOWN)
    model.pieces.add(piece="<s>", type=kind.CONTROL)
    model.pieces.add(piece="</s>", type=kind.CONTROL)
    for byte in range(256):
        model.pieces.add(piece=f"<0x{byte:02X}>", type=kind.BYTE)
    for piece, score in scores.items():
        model.pieces.add(piece=piece, score=score)
    spec = model.trainer_spec
    spec.byte_fallback, spec.vocab_size = True, len(model.pieces)
    spec.pad_id, spec.unk_id = special_ids.PAD, special_ids.UNKNOWN
    spec.bos_id, spec.eos_id = special_ids.START, special_ids.END
    normalizer = sentencepiece.SentencePieceNormalizer(norm_map=list(rules.items()))
    model.normalizer_spec.ParseFromString(normalizer.serialized_normalizer_spec())
    spacing = model.normalizer_spec
    spacing.add_dummy_prefix = spacing.remove_extra_whitespaces = spacing.escape_whitespaces = True
    return model.SerializeToString()
