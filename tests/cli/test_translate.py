import json
import re
import subprocess
import sys

import pytest

from tests.models import FORMAT_1, command, run


def test_the_shipped_models_translate_and_say_nothing_else():
    status, out, errors = run("translate", "zh-en", "我喜欢看电影。", "我喜歡看電影。")
    assert (status, errors) == (0, "")
    assert re.fullmatch(r"(I (like|love|enjoy) .*(movies|films)\.\n)\1", out)
    assert run("translate", "en-zh", "Good morning.") == (0, "早上好。\n", "")


def test_translating_loads_no_heavy_library():
    script = (
        "import sys; from tfs2s.cli.main import main; main(['translate', 'zh-en', '你好']);"
        "assert not {'tensorflow', 'keras', 'pydantic', 'rich', 'sacrebleu', 'babel'}"
        "& set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_pipe_gets_each_answer_at_once():
    with subprocess.Popen(
        command("translate", FORMAT_1), stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        for line, expected in [("The cat has the hat.", "El gato tiene el sombrero."), ("", "")]:
            process.stdin.write(line.encode() + b"\n")
            process.stdin.flush()
            assert process.stdout.readline().decode() == expected + "\n"
    assert process.returncode == 0


def test_a_file_is_translated_and_its_doubts_are_counted(tmp_path):
    source, out = tmp_path / "in.md", tmp_path / "out.md"
    source.write_text("The cat has\nthe hat.\n\n```\nThe cat\n```\n\n你好\n")
    status, printed, errors = run("translate", FORMAT_1, "--file", source, "--out", out)
    assert (status, printed) == (0, "")
    assert out.read_text().startswith("El gato tiene el sombrero.\n\n```\nThe cat\n```\n")
    assert f"{source}, line 8" in errors and errors.endswith("2 segments, 1 doubtful\n")


def test_n_best_and_json():
    lines = run("translate", FORMAT_1, "The cat has the hat.", "--n-best", 3)[1].splitlines()
    scores = [float(line.split("\t")[0]) for line in lines]
    assert len(scores) == 3 and scores == sorted(scores, reverse=True)
    result = json.loads(run("translate", FORMAT_1, "--json", stdin=b"The cat has the hat.\n")[1])
    assert lines[0].endswith("\t" + result["text"]) and 0.3 < result["confidence"] <= 1


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["translate", "no-such-model", "x"], b"", "no-such-model"),
        (["translate", FORMAT_1], b"The cat.\ncaf\xe9\n", "line 2"),
        (["translate", FORMAT_1, FORMAT_1 / "README.md"], b"", "--file"),
        (["translate", FORMAT_1, "--file", FORMAT_1 / "README.md"], b"", "--out"),
        (["translate", FORMAT_1, "--file", "none.md", "--out", "b.md"], b"", "cannot read none.md"),
        (["translate", FORMAT_1, "--beam", 0], b"", "beam"),
        (["translate", FORMAT_1 / "model.tflite", "--alpha", 1], b"", "alpha"),
        (["info", FORMAT_1 / "model.json"], b"", "neither a model folder nor a .tflite"),
    ],
)
def test_faults_get_one_line(arguments, stdin, cause):
    status, _, errors = run(*arguments, stdin=stdin)
    assert status == 1 and errors.count("\n") == 1 and cause in errors


def test_info_prints_the_files_own_description():
    from tfs2s.storage.folder import locate

    info = json.loads(run("info", locate("zh-en") / "model.tflite", "--json")[1])
    assert (info["source_language"], info["max_source_bytes"], info["format_version"]) == (
        "zh",
        512,
        1,
    )
    assert "Tatoeba" in info["credit"]
