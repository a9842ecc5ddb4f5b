"""tfs2s inside someone else's process."""

import os
import pickle
import subprocess
import sys

import tfs2s
from tests.models import FORMAT_1

FORKS = """
import multiprocessing, sys, tfs2s
model = tfs2s.load(sys.argv[1], threads=1, glossary={"cat": "Félix"})
texts = ["The dog has the book.", "The king sees the cat."]

def inherited(text):
    return model.translate(text)

def in_tensorflow(text):
    try:
        return model.translate(text, beam=3)
    except tfs2s.Tfs2sError as error:
        return str(error)

expected = model.translate(texts)
busy = model.engine.litert._idle.get()  # as if another thread were translating during the fork
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(inherited, texts) == pool.map(model.translate, texts) == expected
import tfs2s.graph.engine
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply(in_tensorflow, texts[:1]))
"""
QUIET = """
import os, sys, threading, tfs2s
redirect = os.dup2
def only_in_private(*arguments):
    redirect(*arguments)
    assert os.readlink(f"/proc/{os.getpid()}/fd/2") != os.devnull, "the process lost its stderr"
    print("checked")
os.dup2 = only_in_private
model = tfs2s.load(sys.argv[1])
model.translate("The dog has the book.")
os.dup2 = None
model.translate("The dog has the book.", beam=2)
settings = {"model.units": 8, "model.encoder_layers": 1}
data = tfs2s.prepare(tfs2s.toy.pairs(60), settings=settings)
network = tfs2s.Seq2Seq(data.config)
network.compile()
network.fit(data.train, verbose=0, shuffle=False)
"""


def python(script):
    environment = {key: value for key, value in os.environ.items() if not key.startswith("TF_")}
    command = [sys.executable, "-c", script, FORMAT_1]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, env=environment)
    assert done.returncode == 0, done.stderr
    return done


def test_a_translator_is_pickled_with_its_glossary_and_not_its_weights():
    model = tfs2s.load(FORMAT_1, glossary={"cat": "Félix"})
    stored, text = pickle.dumps(model), "The king sees the cat."
    assert pickle.loads(stored).translate(text) == model.translate(text)
    assert "Félix" in model.translate(text) and len(stored) < 5000


def test_a_translator_works_after_a_fork_and_tensorflow_is_refused_instead_of_hanging():
    assert 'get_context("spawn")' in python(FORKS).stdout


def test_no_native_log_line_leaks_and_the_processs_standard_error_stays_in_place():
    done = python(QUIET)
    assert (done.stdout, done.stderr) == ("checked\n", "")


def test_a_users_xla_flags_stand_beside_ours(monkeypatch):
    from tfs2s.data import hardware

    monkeypatch.setattr(hardware, "device_and_precision", lambda: ("cpu", "mixed_bfloat16"))
    monkeypatch.setenv("XLA_FLAGS", "--xla_dump_to=here --xla_cpu_prefer_vector_width=256")
    for _ in range(2):
        hardware.prefer_onednn()
    flags = os.environ["XLA_FLAGS"].split()
    assert {"--xla_dump_to=here", "--xla_cpu_use_onednn=true"} < set(flags)
    assert [flag for flag in flags if "width" in flag] == ["--xla_cpu_prefer_vector_width=256"]
    assert len(flags) == len(set(flags))
