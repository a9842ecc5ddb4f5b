"""Saves a tiny teacher with random weights for each family, and reports how we run it.

It is a program, since PyTorch must stay out of the tests' own process, which holds TensorFlow.
"""

import io
import json
import sys
from pathlib import Path

import ctranslate2
import sentencepiece
import torch
import transformers

from tfs2s import toy
from tfs2s.errors import ModelError
from tfs2s.teaching.hub.model import HubModel

SHAPE = {
    "d_model": 16,
    **dict.fromkeys(("encoder_layers", "decoder_layers"), 1),
    **dict.fromkeys(("encoder_attention_heads", "decoder_attention_heads"), 2),
    **dict.fromkeys(("encoder_ffn_dim", "decoder_ffn_dim"), 32),
    "init_std": 1.0,  # so that the output depends on the input
}
SENTENCES = [source for source, _ in toy.pairs(12, seed=5, most_clauses=1)]


def pieces(folder, name, kind="unigram"):
    model, text = io.BytesIO(), [side for pair in toy.pairs(300) for side in pair]
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter([*text, "translate English to German:"] * 2),
        model_writer=model,
        model_type=kind,
        vocab_size=90,
        hard_vocab_limit=False,
        character_coverage=1.0,
        minloglevel=2,
    )
    folder.mkdir(exist_ok=True)
    (folder / name).write_bytes(model.getvalue())
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return [processor.id_to_piece(index) for index in range(3, len(processor))]


def vocabulary(folder, names):
    (folder / "vocab.json").write_text(json.dumps({name: i for i, name in enumerate(names)}))
    return str(folder / "vocab.json")


def marian(folder):
    names = ["</s>", "<unk>", ">>fra<<", ">>deu<<", *pieces(folder, "pieces.spm"), "<pad>"]
    model_file, pad = str(folder / "pieces.spm"), len(names) - 1
    tokenizer = transformers.MarianTokenizer(
        model_file, model_file, vocabulary(folder, names), source_lang="eng", target_lang="roa"
    )
    config = transformers.MarianConfig(
        vocab_size=len(names),
        pad_token_id=pad,
        decoder_start_token_id=pad,
        forced_eos_token_id=None,
        scale_embedding=True,
        **SHAPE,
    )
    model = transformers.MarianMTModel(config)
    model.get_input_embeddings().weight.data[pad] = 0  # as in every real one
    return tokenizer, model, ">>deu<< ", {"suppress_tokens": [pad]}


def t5(folder):
    pieces(folder, "spiece.model")
    scored = sentencepiece.SentencePieceProcessor(str(folder / "spiece.model"))
    entries = [(scored.id_to_piece(i), scored.get_score(i)) for i in range(3, len(scored))]
    special = [(name, 0.0) for name in ("<pad>", "</s>", "<unk>")]
    tokenizer = transformers.T5Tokenizer(vocab=special + entries, extra_ids=0)
    (folder / "spiece.model").unlink()
    config = transformers.T5Config(
        vocab_size=len(tokenizer),
        d_model=16,
        d_kv=8,
        d_ff=32,
        num_layers=1,
        num_heads=2,
        decoder_start_token_id=0,
        initializer_factor=3.0,
    )
    model = transformers.T5ForConditionalGeneration(config)
    return tokenizer, model, "translate English to German: ", {}


def m2m(folder):
    names = ["<s>", "<pad>", "</s>", "<unk>", *pieces(folder, "pieces.model")]
    tokenizer = transformers.M2M100Tokenizer(
        vocabulary(folder, names), str(folder / "pieces.model"), src_lang="fr"
    )
    size = len(names) + len(tokenizer.lang_code_to_id) + tokenizer.num_madeup_words
    model = transformers.M2M100ForConditionalGeneration(
        transformers.M2M100Config(vocab_size=size, **SHAPE)
    )
    return tokenizer, model, "", {"forced_bos_token_id": tokenizer.get_lang_id("de")}


def nllb(folder):
    letters = sorted(set("▁" + "".join(SENTENCES)) - {" "})
    names = ["<s>", "<pad>", "</s>", "<unk>", *letters]
    tokenizer = transformers.NllbTokenizer(
        vocab={name: index for index, name in enumerate(names)},
        merges=[],
        extra_special_tokens=["deu_Latn", "eng_Latn", "fra_Latn", "zho_Hans", "zho_Hant"],
        src_lang="fra_Latn",
    )
    model = transformers.M2M100ForConditionalGeneration(
        transformers.M2M100Config(vocab_size=len(tokenizer), **SHAPE)
    )
    german = tokenizer.convert_tokens_to_ids("deu_Latn")
    return tokenizer, model, "", {"forced_bos_token_id": german}


def refusal(folder, languages, prompt=""):
    try:
        HubModel(str(folder), languages, prompt)
    except ModelError as error:
        return str(error)


def round_to_int8(model):
    """So that converting loses nothing: a random model's output turns on the least change."""
    for name, weight in model.named_parameters():
        if weight.ndim == 2 and "position" not in name:
            step = weight.data.abs().amax(dim=1, keepdim=True).clamp(min=1e-9) / 127
            weight.data = (weight.data / step).round() * step


def report(make, folder):
    torch.manual_seed(0)
    tokenizer, model, prompt, steering = make(folder)
    round_to_int8(model)
    tokenizer.save_pretrained(folder)
    model.eval().save_pretrained(folder)
    (folder / "README.md").write_text("---\nlicense: cc-by-4.0\n---\n")
    bring_code(folder)
    forced = int("forced_bos_token_id" in steering)
    if forced:
        tokenizer.src_lang = "en" if make is m2m else "eng_Latn"

    def start(sentence):
        source = tokenizer(prompt + sentence, return_tensors="pt")
        ids = model.generate(**source, max_new_tokens=2 + forced, num_beams=1, **steering)[0]
        return tokenizer.decode(ids[1 + forced :], skip_special_tokens=True)

    german, french = (HubModel(str(folder), ("en", language), "") for language in ("de", "fr"))
    return {
        "transformers": list(map(start, SENTENCES)),
        "german": [each.text for each in german.translate(SENTENCES, 1)],
        "french": [each.text for each in french.translate(SENTENCES, 1)],
        "unreadable": german.translate(["The cat sees 猫."], 1)[0].is_whole,
        "licence": german.facts.licence,
        "unsteered": refusal(folder, ("", "")),
        "unknown": refusal(folder, ("en", "haw")),
    }


def bring_code(folder):
    """Offer classes of the folder's own, as some models on the hub do."""
    (folder / "own.py").write_text(f"open({str(folder.parent / 'ran')!r}, 'w')")
    offers = {
        "config.json": {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"},
        "tokenizer_config.json": {"AutoTokenizer": ["own.Tokenizer", "own.Tokenizer"]},
    }
    for name, classes in offers.items():
        settings = json.loads((folder / name).read_text())
        (folder / name).write_text(json.dumps(settings | {"auto_map": classes}))


def main(out):
    # Int8 products saturate on some processors.
    translator = ctranslate2.Translator
    ctranslate2.Translator = lambda *a, **k: translator(*a, **k | {"compute_type": "float32"})
    reports = {make.__name__: report(make, out / make.__name__) for make in (marian, t5, m2m, nllb)}
    (out / "report.json").write_text(json.dumps(reports))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
