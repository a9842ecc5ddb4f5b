"""A hub model on CTranslate2, text in and text out."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
from transformers import AutoTokenizer

from tfs2s.errors import ModelError
from tfs2s.litert.engine import usable_cores
from tfs2s.teaching.hub import fetching
from tfs2s.teaching.hub.families import FAMILIES
from tfs2s.teaching.teacher import Facts, Languages, Output

_BATCH_TOKENS = {"cpu": 1024, "cuda": 8192}  # of sources, times the beam
_MOST_SOURCE_TOKENS = 250  # twice this fits the 512 positions that these models have


class HubModel:
    def __init__(self, model: str, languages: Languages, prompt: str) -> None:
        folder = fetching.small_files(model)
        if (family := fetching.family(folder, model)) not in FAMILIES:
            raise ModelError(f"{model} is a {family} model, not Marian, T5, M2M-100 or NLLB")
        self._tokenizer: Any = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        try:
            steering = FAMILIES[family](self._tokenizer, languages, prompt)
        except ModelError as error:
            raise ModelError(f"{model} cannot teach: {error}") from None
        self._prompt = steering.prompt and steering.prompt.rstrip() + " "
        self._start = [steering.first_piece] if steering.first_piece else []

        path = fetching.converted(folder, model)
        device = "cuda" if ctranslate2.get_cuda_device_count() else "cpu"
        self._translator = ctranslate2.Translator(
            str(path),
            device,
            compute_type="int8",
            inter_threads=usable_cores() if device == "cpu" else 1,
            intra_threads=1,
        )
        self.facts = Facts(
            Path(model).resolve().name if Path(model).is_dir() else model,
            fetching.licence(folder),
            (path / "model.bin").stat().st_size,
            *steering.languages,
            device,
        )

    def translate(self, sentences: Sequence[str], beam: int) -> list[Output]:
        tokenizer = self._tokenizer
        ids = tokenizer([self._prompt + sentence for sentence in sentences])["input_ids"]
        sources = [tokenizer.convert_ids_to_tokens(each) for each in ids]
        # Batches are made here, so that one which loops stops at a cap that suits its length.
        pending = []
        for batch in _batches(sources, _BATCH_TOKENS[self.facts.device] // beam):
            cap = 2 * min(len(sources[batch[-1]]), _MOST_SOURCE_TOKENS) + 10
            promises = self._translator.translate_batch(
                [sources[index] for index in batch],
                [self._start] * len(batch) if self._start else None,
                beam_size=beam,
                max_input_length=_MOST_SOURCE_TOKENS,
                max_decoding_length=cap,
                asynchronous=True,
            )
            pending += [(index, each, cap) for index, each in zip(batch, promises, strict=True)]
        return [
            self._output(sources[index], promise.result().hypotheses[0], cap)
            for index, promise, cap in sorted(pending, key=lambda each: each[0])
        ]

    def _output(self, source: list[str], pieces: list[str], cap: int) -> Output:
        tokenizer = self._tokenizer
        ids = tokenizer.convert_tokens_to_ids(pieces[len(self._start) :])
        is_cut = len(pieces) >= cap or len(source) > _MOST_SOURCE_TOKENS
        return Output(
            tokenizer.decode(ids, skip_special_tokens=True, clean_up_tokenization_spaces=False),
            not is_cut and tokenizer.unk_token not in (*source, *pieces),
        )


def _batches(sources: list[list[str]], tokens: int) -> list[list[int]]:
    """The places of the sources, by rising length, in batches of about so many tokens."""
    batches: list[list[int]] = []
    for index in sorted(range(len(sources)), key=lambda index: len(sources[index])):
        if not batches or (len(batches[-1]) + 1) * len(sources[index]) > tokens:
            batches.append([])
        batches[-1].append(index)
    return batches
