"""A workflow's step beside a LangGraph node. Exits with 1 if cuecard misses a target."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from bench.environments import install
from bench.processes import ROOT

STEPS, RUNS = 100, 5
RESUME_RATIO = 15
"""Ten times the steps may cost this many times the CPU. A quadratic replay would cost a hundred."""


def measure(name: str, venv: Path) -> dict[str, float]:
    command = [venv / "bin/python", ROOT / f"bench/peers/steps_{name}.py", str(STEPS), str(RUNS)]
    quiet = os.environ | {"LANGSMITH_TRACING": "false", "LANGCHAIN_TRACING_V2": "false"}
    with tempfile.TemporaryDirectory() as folder:
        return json.loads(subprocess.check_output(command, cwd=folder, env=quiet))


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark steps", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    count = parser.parse_args().rounds
    venvs = {name: install(name) for name in ("cuecard", "langgraph")}
    rounds = []
    for _ in range(count):
        rounds.append(measure("cuecard", venvs["cuecard"]))
        peer = measure("langgraph", venvs["langgraph"])
        rounds[-1] |= {f"langgraph {key}": value for key, value in peer.items()}
        print("  ".join(f"{key} {ms:.2f}" for key, ms in rounds[-1].items()), flush=True)
    median = {key: statistics.median(each[key] for each in rounds) for key in rounds[0]}
    print("\nMedian CPU, ms", *(f"{key:22} {ms:8.2f}" for key, ms in median.items()), sep="\n")
    best = min(ms for key, ms in median.items() if key.startswith("langgraph"))
    growth = median["resume 1000"] / median["resume 100"]
    print(f"\nA step costs {median['step'] / best:.2f} of LangGraph's cheapest node.")
    print(f"Resuming 1,000 steps costs {growth:.1f} times 100.")
    return int(median["step"] >= best or growth > RESUME_RATIO)


if __name__ == "__main__":
    sys.exit(main())
