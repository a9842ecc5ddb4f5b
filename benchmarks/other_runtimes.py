"""The shipped files on older LiteRT releases, and on Arm under qemu-user."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from agreement import Baseline, baselines

# A core with int8 dot products, and one without: they run different kernels.
ARM_PARTS = {"cortex-a76": "0xd0b", "cortex-a53": "0xd03"}

# All that a host needs: the runtime, and no tfs2s.
HOST = """
import importlib, json, sys
import numpy as np
Interpreter = importlib.import_module(sys.argv[1] + ".interpreter").Interpreter
translate = Interpreter(sys.argv[2], num_threads=1).get_signature_runner("translate")
(size,) = translate.get_input_details()["source"]["shape"]
def run(text):
    source = np.frombuffer(text.encode().ljust(size, b"\\0"), np.uint8).astype(np.int32)
    return translate(source=source)["target"].astype(np.uint8).tobytes().rstrip(b"\\0").decode()
json.dump([run(text) for text in json.load(sys.stdin)], sys.stdout)
"""


def report(release: str, python: list, expected: list[Baseline], *install_options: str) -> None:
    with tempfile.TemporaryDirectory() as site:
        install = [
            sys.executable,
            "-m",
            "pip",
            "install",
            "-q",
            "--only-binary=:all:",
            "--no-warn-conflicts",
        ]
        subprocess.run([*install, "--target", site, release, *install_options], check=True)
        module = release.partition("==")[0].replace("-", "_")
        for baseline in expected:
            done = subprocess.run(
                [*python, "-S", "-c", HOST, module, baseline.file],
                input=json.dumps(baseline.sources),
                env={**os.environ, "PYTHONPATH": site},
                capture_output=True,
                text=True,
            )
            if done.returncode:
                print(f"  {baseline.name}: failed: {' '.join(done.stderr.split())[-230:]}")
            else:
                print(f"  {baseline.compare(json.loads(done.stdout))}", flush=True)


def report_arm(prefix: Path, cpu: str, expected: list[Baseline]) -> None:
    release = f"ai-edge-litert=={version('ai-edge-litert')}"
    print(f"{release} on {cpu}")
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for entry in (prefix / "aarch64-conda-linux-gnu" / "sysroot").iterdir():
            (root / entry.name).symlink_to(entry)
        # Older qemu shows the host's x86 /proc/cpuinfo, on which LiteRT's CPU detection crashes.
        core = f"CPU implementer: 0x41\nCPU architecture: 8\nCPU part: {ARM_PARTS[cpu]}\n"
        cores = [f"processor: {index}\n{core}" for index in range(os.cpu_count() or 1)]
        (root / "proc").mkdir()
        (root / "proc" / "cpuinfo").write_text("\n".join(cores))
        python = ["qemu-aarch64", "-cpu", cpu, "-L", root, prefix / "bin" / "python3.14"]
        wheels = (f"--platform=manylinux_2_{glibc}_aarch64" for glibc in range(17, 35))
        report(release, python, expected, *wheels)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with test.en and test.zh")
    parser.add_argument("--sentences", type=int, default=200)
    parser.add_argument(
        "--releases",
        nargs="+",
        default=["tflite-runtime==2.14.0", "ai-edge-litert==1.0.0", "ai-edge-litert==1.4.0"],
    )
    parser.add_argument("--python", default="python3.11", help="for which those have wheels")
    parser.add_argument(
        "--arm", type=Path, help="run on Arm instead: a linux-aarch64 conda prefix, as in the docs"
    )
    parser.add_argument("--cpu", choices=ARM_PARTS, default="cortex-a76")
    args = parser.parse_args()
    expected = baselines(args.corpus, args.sentences)

    if args.arm:
        report_arm(args.arm.resolve(), args.cpu, expected)
        return
    for release in args.releases:
        print(release)
        # The older wheels were built against NumPy 1.
        report(release, [args.python], expected, "--python-version=3.11", "numpy<2")


if __name__ == "__main__":
    main()
