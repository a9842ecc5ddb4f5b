"""WebVTT subtitles. The header, notes, styles, regions and cue settings are kept."""

from functools import partial
from html import escape, unescape

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from tfs2s.document.files import cues
from tfs2s.document.files.segment import Malformed, Segment


def parse(text: str, target_language: str) -> list[Segment]:
    try:
        contents = ["\n".join(caption.lines) for caption in webvtt.from_string(text).captions]
    except (MalformedFileError, MalformedCaptionError) as error:
        raise Malformed(1, f"this is not WebVTT: {error}") from error
    return cues.segments(text, contents, unescape, partial(escape, quote=False))
