"""Spaces and punctuation, as the target language sets them."""

from collections.abc import Iterable

from tfs2s.document.masked import CLOSE, MARKS, OPEN, Masked
from tfs2s.document.rules import Rules


class Typography:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def space_between(self, left: str, right: str) -> str:
        """What goes between two sentences or clauses."""
        return " " if self._rules.has("between_sentences", f"{left[-1:]}⟧{right[:1]}") else ""

    def fill(self, output: Masked) -> str:
        """Put the spans in, with paired marks tight around their words."""
        marked = output.text
        if OPEN in marked:
            marked = self._rules.rewrite("around_marks", marked)
        text, *gaps = MARKS.split(marked)
        for mark, span, gap in zip(MARKS.findall(marked), output.spans, gaps, strict=True):
            if mark in (OPEN, CLOSE):
                text += span.target + gap
            else:
                text = self.attach(self.attach(text, span.target), gap)
        return text

    def attach(self, left: str, right: str) -> str:
        """Join two texts so that neither runs into the other."""
        window = f"{left[-200:]}⟧{right[:2]}"
        if self._rules.has("together", window):
            return left.rstrip(" ") + right.lstrip(" ")
        return f"{left} {right}" if self._rules.has("apart", window) else left + right

    def append(self, output: str, spans: Iterable[str]) -> str:
        """Add spans at the end, but before the final stop."""
        body = self._rules.pattern("final_stop").sub("", output)
        return " ".join((body, *spans)).lstrip(" ") + output[len(body) :]

    def punctuation(self, marks: str, *, opening: bool) -> str:
        """Quotes and brackets of the source, for the target."""
        forms = self._rules["punctuation"]
        return "".join(forms[mark][not opening] if mark in forms else mark for mark in marks)

    def wrapping(self, marks: Masked, *, opening: bool) -> str:
        return marks._replace(text=self.punctuation(marks.text, opening=opening)).target

    def phrase(self, marked: Masked) -> str:
        """A glossary's phrase as its author wrote it, with any stop that was typed after it."""
        return marked._replace(text=self._rules.rewrite("stop_forms", marked.text)).target

    def continuing(self, output: str) -> str:
        """What the model wrote as a sentence, as a clause after the first."""
        is_common = self._rules.has("clause_start", output)
        return output[0].lower() + output[1:] if is_common else output

    def unfinished(self, output: str) -> str:
        """What the model wrote as a sentence, as a clause before the last."""
        return self._rules.pattern("clause_stop").sub("", output)
