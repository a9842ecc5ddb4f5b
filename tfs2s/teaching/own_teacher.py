"""One of our own models as a teacher."""

from collections.abc import Sequence

from tfs2s.document import Flag
from tfs2s.storage import folder
from tfs2s.teaching.teacher import Facts, Output
from tfs2s.translator.stored import load

_BROKEN = {Flag.CAPPED, Flag.LOOPED, Flag.OMITTED, Flag.SPAN_LOST}


class OwnTeacher:
    def __init__(self, model: str) -> None:
        self._translator = load(model)
        path, stated = folder.locate(model), self._translator.description
        self.facts = Facts(
            name=path.resolve().name,
            licence=stated.credit.partition("\n")[0],
            size=(path / folder.TFLITE if path.is_dir() else path).stat().st_size,
            source_language=stated.source_language,
            target_language=stated.target_language,
        )

    def translate(self, sentences: Sequence[str], beam: int) -> list[Output]:
        """The file has one beam of its own, which any `beam` above 1 stands for."""
        options = {"search": "greedy"} if beam == 1 else {}
        results = self._translator.results(sentences, **options)
        return [Output(each.text, _BROKEN.isdisjoint(each.flags)) for each in results]

    def close(self) -> None:
        del self._translator
