"""The wheel, built from the source distribution."""

import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def shipped(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


async def test_the_wheel_has_every_file_and_its_demo_serves_the_page(spawn, connect, tmp_path):
    # Without isolation, so that no registry is asked. uv builds the wheel from the sdist.
    options = ["--no-build-isolation", "--offline", "--python", sys.executable, "--out-dir", "dist"]
    subprocess.run([sys.executable, "-m", "uv", "build", *options, ROOT], check=True)
    [wheel] = Path("dist").glob("*.whl")
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    files = shipped(site / "cuecard")
    assert files == shipped(ROOT / "src/cuecard")
    assert {"py.typed", "THIRD-PARTY-NOTICES.txt", "team.yaml"} <= {file.name for file in files}

    with (site / "cuecard/server/static/cuecard.js").open("a") as bundle:
        bundle.write("// From the wheel.")
    server = await spawn("cuecard", "demo", env={"PYTHONPATH": str(site), "PATH": ""})
    http = connect(server.url).http
    assert "<cuecard-chat" in (await http.get("/")).text
    assert (await http.get("/cuecard.js")).text.endswith("// From the wheel.")
