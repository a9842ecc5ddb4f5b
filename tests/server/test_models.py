"""Each kind of MODEL, and folders of versions."""

import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import tfs2s
from tfs2s.cli.main import main
from tfs2s.storage.folder import locate


def test_a_tflite_is_served_under_its_base_name_with_a_glossary(serve, tmp_path):
    shutil.copy(locate("zh-en") / "model.tflite", tmp_path / "my model.tflite")
    (tmp_path / "terms.tsv").write_text("小咪\tWhiskers\n", "utf-8")
    server = serve(tmp_path / "my model.tflite", "--glossary", tmp_path / "terms.tsv")
    assert server.model == "/v1/models/my%20model"
    assert "Whiskers" in server.predict("我喜欢小咪。")[0]["target"]


def test_a_folder_is_served_without_tensorflow():
    script = """
import sys, tfs2s.cli.serve
from tfs2s.storage.folder import locate
from tfs2s.server.servable import Servable
servable = Servable(locate("zh-en"), None, None)
for run in [servable.explain, *(signature.run for signature in servable.signatures.values())]:
    run([("我有3本书。".encode(),)])
assert not {"tensorflow", "keras"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_versions_come_and_go_without_a_failed_request(serve, tmp_path):
    shutil.copytree(locate("zh-en"), tmp_path / "1")
    server, stop = serve(tmp_path), threading.Event()
    old = server.predict("Thank you.")[0]["target"]

    def keep_asking():
        seen = set()
        while not stop.wait(0.01):
            seen.add(server.predict("Thank you.")[0]["target"])
        return seen

    with ThreadPoolExecutor(2) as pool:
        clients = [pool.submit(keep_asking) for _ in range(2)]
        try:
            (tmp_path / "2").mkdir()  # a copy that has only begun
            server.wait_until(lambda: server.states() == {"2": "END", "1": "AVAILABLE"})
            shutil.copytree(locate("en-zh"), tmp_path / "2", dirs_exist_ok=True)
            server.wait_until(lambda: server.states() == {"2": "AVAILABLE", "1": "AVAILABLE"})
            new = server.predict("Thank you.")[0]["target"]
            assert "谢" in new
            pinned = server.post("/versions/1:predict", inputs=["Thank you."])
            assert pinned.json()["outputs"]["target"] == [old]

            shutil.rmtree(tmp_path / "2")
            server.wait_until(lambda: server.states() == {"1": "AVAILABLE"})
            assert server.predict("Thank you.")[0]["target"] == old
        finally:
            stop.set()
    assert all(client.result() <= {old, new} for client in clients)


def test_a_savedmodel_of_a_summariser_without_attention(serve, tmp_path):
    import keras

    keras.utils.set_random_seed(0)
    shipped = tfs2s.load_model("zh-en")
    settings = {"task": "summary", "model.units": 8, "model.cell": "gru"}
    settings["vocabulary.joint"] = shipped.model.config.vocabulary.joint
    for side in ("source_vocabulary", "target_vocabulary"):
        settings[f"model.{side}"] = getattr(shipped.model.config.model, side)
    replace(shipped, model=tfs2s.Seq2Seq(tfs2s.Config.load("vanilla", settings))).write(tmp_path)
    first = tfs2s.export_savedmodel(tmp_path, tmp_path / "digest", beam=2)

    server = serve(first.parent)
    assert server.model == "/v1/models/digest"
    good, long, broken = server.predict("你好", "长" * 2000, {"b64": "/w=="})
    assert good["status"] in (0, 2) and good["target"]
    assert (long["status"], long["target"], broken["status"]) == (1, "", 3)
    (explained,) = server.post(":explain", inputs=["你好"]).json()["explanations"]
    assert explained["text"] == good["target"] and "alignment" not in explained["sentences"][0]

    (scored,) = server.predict({"source": "你好", "target": "Hi."}, signature_name="score")
    assert scored["log_probability"] < scored["score"] < 0 and scored["status"] == 0
    uneven = server.post(inputs={"source": ["a"], "target": []}, signature_name="score")
    assert uneven.status_code == 400

    shutil.copytree(first, first.with_name("2"))
    server.wait_until(lambda: server.predict("你好") and server.states().get("2") == "AVAILABLE")


def test_a_bad_start_is_one_line(server, tmp_path, capsys):
    (tmp_path / "versions" / "1").mkdir(parents=True)
    for arguments, message in [
        (["nowhere"], "no folder, file or shipped model"),
        ([tmp_path], "not a model folder"),
        ([tmp_path / "versions"], "not a model folder"),
        (["zh-en", "--port", server.port], "cannot listen"),
        (["zh-en", "--port", 70000], "cannot listen"),
        (["zh-en", "--name", "a:b"], "--name"),
        (["zh-en", "--max-batch", 0], "at least 1"),
    ]:
        assert main(["serve", "--port", "0", *map(str, arguments)]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert message in line
