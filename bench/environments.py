"""Installs each server in an environment of its own, all on one Python."""

import subprocess
import sys
from pathlib import Path

from bench.processes import ROOT

PYTHON = "3.12"
"""kaboo-workflows needs it. uv finds it on the path, or else fetches it."""
UVICORN = "uvicorn[standard]==0.58.0"
OPENAI = "openai==3.77.0"
SERVERS = {
    "cuecard": ["--reinstall-package=cuecard", "--constraints=constraints.txt", "."],
    "agno": ["agno[os,agui,openai,sqlite]==3.1.10", OPENAI, UVICORN],
    "kaboo": ["kaboo-workflows[openai]==0.33.0", OPENAI, UVICORN],
    "pydantic": ["pydantic-ai-slim[openai,ag-ui]==2.85.0", "fastapi", OPENAI, UVICORN],
    "relay": ["aiohttp", "orjson", UVICORN],
}
LIBRARIES = {"langgraph": ["langgraph==1.3.6", "langgraph-checkpoint-sqlite==3.2.0"]}
"""Peers that `bench.steps` calls in process."""


def install(name: str) -> Path:
    venv = ROOT / ".venv-bench" / name
    if not venv.exists():
        _uv("venv", "--python", PYTHON, str(venv))
    # As pip does. Else a server's peak memory would be that of compiling its largest module.
    packages = (SERVERS | LIBRARIES)[name]
    _uv("pip", "install", "--compile-bytecode", "--python", str(venv), *packages)
    return venv


def _uv(*arguments: str) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *arguments], cwd=ROOT, check=True)
