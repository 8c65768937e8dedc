"""Install Muster outside the checkout, from a wheel and from a git URL, then serve and print."""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parents[1]
PIP_OPTIONS = ["--quiet", "--disable-pip-version-check"]
_opener = build_opener(ProxyHandler({}))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        build = [sys.executable, "-m", "pip", "wheel", *PIP_OPTIONS, "--no-deps", "-w", name]
        subprocess.run([*build, str(ROOT)], check=True)
        sources = {"wheel": str(next(work.glob("*.whl"))), "git": f"git+{ROOT.as_uri()}"}
        for kind, source in sources.items():
            os.environ["MUSTER_DATA_DIR"] = str(work / kind / "data")
            muster = install(source, work / kind)
            check_serving(muster, work)
            check_printing(muster, work / kind)
            print(f"Installed from {kind}, served and printed.")


def install(source: str, folder: Path) -> Path:
    venv.create(folder, with_pip=True)
    pinned = ["--constraint", str(ROOT / "requirements.txt")]
    subprocess.run([folder / "bin/pip", "install", *PIP_OPTIONS, *pinned, source], check=True)
    return folder / "bin/muster"


def check_serving(muster: Path, folder: Path) -> None:
    command = [str(muster), "--port", "0"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            address = re.search(r"http://[\d.:]+", server.stdout.readline())
            assert address, "The server did not start."
            # The home page, and every page, style and script that it links to.
            for path in set(re.findall(r'(?:href|src)="(/[^"#]*)', fetch(address[0]).decode())):
                fetch(address[0] + path)
        finally:
            server.terminate()
    assert server.returncode == 0, "The server did not stop cleanly."


def fetch(url: str) -> bytes:
    with _opener.open(url, timeout=60) as response:
        return bytes(response.read())


def check_printing(muster: Path, folder: Path) -> None:
    command = [str(muster), "print", "sample:percentile/1", "--kind", "pack", "-o", "pack.pdf"]
    subprocess.run(command, cwd=folder, check=True)
    assert (folder / "pack.pdf").read_bytes().startswith(b"%PDF"), "The pack is not a PDF."


if __name__ == "__main__":
    main()
