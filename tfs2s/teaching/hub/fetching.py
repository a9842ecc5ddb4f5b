"""Getting a model's files and converting them to int8, once. None of its code is ever run."""

import hashlib
import json
import re
import tempfile
from pathlib import Path
from typing import Any

import ctranslate2
import huggingface_hub as hub

from tfs2s.corpus.download import cache_folder
from tfs2s.errors import ModelError

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_SMALL_FILES = ["*.json", "*.model", "*.spm", "README.md"]
# The first that a model has. PyTorch's own format is read with `weights_only`.
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")


class _Converter(ctranslate2.converters.TransformersConverter):
    def load_tokenizer(self, *arguments: Any, **options: Any) -> Any:
        """Transformers 5 leaves M2M-100's language codes out of its vocabulary."""
        tokenizer = super().load_tokenizer(*arguments, **options)
        tokenizer.add_tokens(list(getattr(tokenizer, "lang_token_to_id", ())), special_tokens=True)
        return tokenizer


def small_files(model: str) -> Path:
    """A folder with all but the weights, which is enough to tell whether the model will do."""
    if Path(model).is_dir():
        return Path(model)
    if not _HUB_NAME.fullmatch(model):
        raise ModelError(f"{model} is no folder, shipped model or hub name (such as owner/model)")
    return _download(model, _SMALL_FILES)


def family(folder: Path, model: str) -> str:
    if not (folder / "config.json").is_file():
        raise ModelError(f"{model} is neither a tfs2s model nor one with a config.json")
    return str(json.loads((folder / "config.json").read_bytes()).get("model_type"))


def licence(folder: Path) -> str:
    card = folder / "README.md"
    stated = hub.metadata_load(card) if card.is_file() else None
    name = (stated or {}).get("license_name") or (stated or {}).get("license") or ""
    return ", ".join(name) if isinstance(name, list) else str(name)


def converted(folder: Path, model: str) -> Path:
    """CTranslate2's form of the model, from the cache if these very files were converted before."""
    for pattern in _WEIGHTS:
        if not Path(model).is_dir():
            _download(model, [pattern])
        if any(folder.glob(pattern)):
            break
    else:
        raise ModelError(f"{model} has no weights, as safetensors or in PyTorch's format")
    files = [(str(f.resolve()), f.stat().st_size, f.stat().st_mtime_ns) for f in folder.iterdir()]
    key = hashlib.sha256(repr((ctranslate2.__version__, sorted(files))).encode()).hexdigest()
    path = cache_folder("teachers") / key[:20]
    if not path.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            converter = _Converter(str(folder), trust_remote_code=False)
            converter.convert(str(Path(scratch, "model")), quantization="int8")
            if not path.is_dir():  # or another run was quicker
                Path(scratch, "model").replace(path)
    return path


def _download(model: str, patterns: list[str]) -> Path:
    try:
        return Path(hub.snapshot_download(model, allow_patterns=patterns, ignore_patterns="*/*"))
    except OSError as error:
        cause = str(error).strip().splitlines()[0]
        raise ModelError(
            f"{model} is no folder here, and the hub did not give it: {cause}"
        ) from error
