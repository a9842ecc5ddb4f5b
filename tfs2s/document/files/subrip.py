"""SubRip subtitles (.srt)."""

import srt

from tfs2s.document.files import cues
from tfs2s.document.files.segment import Malformed, Segment, line_at


def parse(text: str, target_language: str) -> list[Segment]:
    try:
        contents = [subtitle.content for subtitle in srt.parse(text)]
    except srt.SRTParseError as error:
        line = line_at(text, error.expected_start)
        raise Malformed(line, "expected a cue's number and timings") from error
    except (srt.TimestampParseError, OverflowError) as error:
        raise Malformed(1, f"a cue's timings cannot be read: {error}") from error
    return cues.segments(text, contents)
