"""Starts a server, checks its replies, and measures what a request costs it."""
import contextlib
import http.client
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
HOST = "127.0.0.1"
BODY = b"Hello, World!"
CONNECTIONS = 128
START_LIMIT_SECONDS = 600
REPLY_LIMIT_SECONDS = 30


@dataclass(frozen=True)
class Server:
    name: str
    pid: int
    port: int


@contextlib.contextmanager
def serving(name: str, core: int) -> Iterator[Server]:
    port = free_port()
    process = subprocess.Popen(["taskset", "-c", str(core), BENCH / "serve", name, str(port)])
    try:
        deadline = time.monotonic() + START_LIMIT_SECONDS
        while not accepts(port):
            if process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"{name} did not start")
            time.sleep(0.1)
        yield Server(name, process.pid, port)
    finally:
        process.terminate()
        process.wait()


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


def accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def check_replies(server: Server, depth: int) -> None:
    """Two batches on one connection, so that it must also be kept alive."""
    with socket.create_connection((HOST, server.port), REPLY_LIMIT_SECONDS) as connection:
        replies = connection.makefile("rb")
        for _ in range(2):
            connection.sendall(f"GET / HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode() * depth)
            for _ in range(depth):
                status = replies.readline()
                headers = http.client.parse_headers(replies)
                body = replies.read(int(headers.get("Content-Length", 0)))
                media_type = headers.get("Content-Type", "").partition(";")[0]
                if not status.startswith(b"HTTP/1.1 200 ") or (media_type, body) != ("text/plain", BODY):
                    sys.exit(f"{server.name} gave a wrong reply:\n{status!r}\n{headers}{body!r}")


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def micros_per_request(server: Server, depth: int, core: int, seconds: int) -> float:
    pipelining = ["-s", str(BENCH / "pipeline.lua")] if depth > 1 else []
    before = cpu_seconds(server.pid)
    report = subprocess.check_output(
        ["taskset", "-c", str(core), "wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s",
         f"--timeout={REPLY_LIMIT_SECONDS}s", *pipelining,
         f"http://{HOST}:{server.port}/", "--", str(depth)], text=True)
    spent = cpu_seconds(server.pid) - before
    answered = re.search(r"([1-9]\d*) requests in", report)
    if not answered or "Socket errors" in report or "Non-2xx" in report:
        sys.exit(f"wrk saw errors from {server.name}:\n{report}")
    return spent * 1e6 / int(answered[1])
