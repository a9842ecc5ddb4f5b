"""From text as people write it to single sentences for an engine, and back.

This package is on the way to the first translation, so each pattern is compiled only when a text
first needs it. The apps under mobile/ follow the same steps, from the same rules.
"""

from tfs2s.document.glossary import Glossary
from tfs2s.document.lines import read_lines
from tfs2s.document.results import Alternative, Flag, Sentence, Translation
from tfs2s.document.translator import DocumentTranslator

__all__ = [
    "Alternative",
    "DocumentTranslator",
    "Flag",
    "Glossary",
    "Sentence",
    "Translation",
    "read_lines",
]
