"""Translating whole files, with a module for each format.

Each module's `parse(text, target_language)` finds the `Segment`s of a file. Only those places are
written anew, so everything else comes out as it went in.
"""

from tfs2s.document.files.translation import FORMATS, Doubt, FileReport, translate_file

__all__ = ["FORMATS", "Doubt", "FileReport", "translate_file"]
