"""A student beside its teacher on test sets, as the end of `tfs2s distill` shows it on dev.

    python benchmarks/distillation.py TEACHER STUDENT --test SRC [TGT] [--test ...] [--prompt P]

With SRC alone, the teacher's own translations of its first 300 lines are the references.
"""

import argparse
import math

from timing import header, row

from tfs2s.corpus import CorpusSource, read_pairs
from tfs2s.export.teacher_table import teacher_table
from tfs2s.teaching.comparison import compare
from tfs2s.teaching.opening import open_teacher


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher")
    parser.add_argument("student")
    parser.add_argument("--test", nargs="+", action="append", required=True)
    parser.add_argument("--prompt", default="")
    arguments = parser.parse_args()
    with (
        open_teacher(arguments.teacher, prompt=arguments.prompt) as teacher,
        open_teacher(arguments.student) as student,
    ):
        for paths in arguments.test:
            pairs = list(read_pairs(CorpusSource(paths)))
            if len(paths) == 1:
                sources = [source for source, _ in pairs[:300]]
                outputs = (each.text for each in teacher.translate(sources, 5))
                pairs = list(zip(sources, outputs, strict=True))
            rows, caption = teacher_table(
                compare(teacher, student, pairs, len(paths) == 2, math.inf)
            )
            header(*rows[0])
            for cells in rows[1:]:
                row(*cells)
            print(f"\n{paths[0]}: {caption}")


if __name__ == "__main__":
    main()
