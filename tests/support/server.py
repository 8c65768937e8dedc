"""A real `muster serve` in a process of its own."""

import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.command import MUSTER, environment


@dataclass
class Server:
    process: subprocess.Popen
    greeting: str

    @property
    def url(self):
        return re.search(r"https?://[^/\s]+", self.greeting)[0]

    @property
    def owner_link(self):
        found = re.search(r"\S+/join/\S+", self.greeting)
        return found and found[0]


@contextmanager
def serving(data_dir, *options, env=None):
    """Start on a free port, unless the options name one, and wait until it is ready."""
    with subprocess.Popen(
        [*MUSTER, "--port", "0", *map(str, options)],
        env=environment(data_dir, env),
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            greeting = ""
            while "Ctrl-C" not in greeting:
                line = process.stdout.readline()
                assert line, f"The server stopped after saying: {greeting}"
                greeting += line
            yield Server(process, greeting)
        finally:
            process.terminate()


def fetch(url, headers=None):
    """The response, whatever its status."""
    try:
        return build_opener(ProxyHandler({})).open(Request(url, headers=headers or {}), timeout=60)
    except HTTPError as refusal:
        return refusal
