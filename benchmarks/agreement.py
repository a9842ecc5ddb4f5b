"""How closely another runtime's translations match those of the LiteRT installed here."""

from dataclasses import dataclass
from pathlib import Path

import sacrebleu

from tfs2s.litert.session import Session, unpadded

SAVED_MODELS = Path(__file__).resolve().parents[1] / "saved_models"


@dataclass(frozen=True)
class Baseline:
    name: str
    file: Path
    sources: list[str]
    references: list[str]
    targets: list[str]

    def bleu(self, targets: list[str]) -> float:
        tokenizer = "zh" if self.name.endswith("zh") else "13a"
        return sacrebleu.corpus_bleu(targets, [self.references], tokenize=tokenizer).score

    def compare(self, targets: list[str]) -> str:
        equal = sum(a == b for a, b in zip(self.targets, targets, strict=True))
        return (
            f"{self.name}: {equal} of {len(targets)} equal, "
            f"BLEU {self.bleu(targets):.2f} against {self.bleu(self.targets):.2f}"
        )


def baselines(corpus: Path, count: int) -> list[Baseline]:
    """For each shipped model, on the first lines of the corpus's test.en and test.zh."""

    def lines(language: str) -> list[str]:
        text = (corpus / f"test.{language}").read_text(encoding="utf-8")
        return text.rstrip("\n").split("\n")[:count]

    def baseline(source: str, target: str) -> Baseline:
        file = SAVED_MODELS / f"{source}-{target}" / "model.tflite"
        session = Session(file.read_bytes())
        outputs = [session.run("translate", line.encode()) for line in lines(source)]
        targets = [unpadded(output["target"]).decode() for output in outputs]
        return Baseline(f"{source}-{target}", file, lines(source), lines(target), targets)

    return [baseline("en", "zh"), baseline("zh", "en")]
