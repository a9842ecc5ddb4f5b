import json
import os
import socket
import subprocess
import sys

import pytest

from tests.models import ROOT


def start(backend, *arguments):
    program = [sys.executable, "-m", "tests.training.distributed_losses", *map(str, arguments)]
    settings = {"KERAS_BACKEND": backend, "JAX_PLATFORMS": "cpu"}
    return subprocess.Popen(program, cwd=ROOT, env=os.environ | settings, stdout=subprocess.PIPE)


def finish(process):
    try:
        out, _ = process.communicate(timeout=600)
    finally:
        process.kill()
    assert process.returncode == 0
    return json.loads(out.splitlines()[-1])


@pytest.fixture(scope="module")
def on_tensorflow(tmp_path_factory):
    out = tmp_path_factory.mktemp("replicas")
    return *finish(start("tensorflow", "replicas", out)), out


def test_two_replicas_match_one_device_and_train_a_model(on_tensorflow):
    alone, spread, out = on_tensorflow
    for one, two in zip(alone, spread, strict=True):
        assert one[2] < one[0] - 0.1
        assert two == pytest.approx(one, rel=1e-4)
    assert (out / "model.tflite").exists()


def test_two_hosts_on_jax_match_one_device(on_tensorflow):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    for host in [start("jax", "hosts", address, index) for index in range(2)]:
        assert finish(host)[0] == pytest.approx(on_tensorflow[0][0], rel=1e-4)
