"""Starts servers, checks their replies, and loads them."""
import contextlib
import http.client
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass

from . import programs

HOST = "127.0.0.1"
BODY = b"Hello, World!"
USER_PATH, FILE_PATH = "/users/42", "/files/large.bin"
USER = b'{"id":42,"name":"User 42","email":"user@example.com","active":true}'
LIMIT_SECONDS = 60
SERVER_CORE, LOAD_CORE = (sorted(os.sched_getaffinity(0)) * 2)[:2]


@dataclass(frozen=True)
class Server:
    name: str
    process: subprocess.Popen[str]
    port: int
    started: float

    def is_secure(self) -> bool:
        return self.name.endswith("-tls")

    def url(self, path: str) -> str:
        return f"{'https' if self.is_secure() else 'http'}://{HOST}:{self.port}{path}"


@dataclass(frozen=True)
class Load:
    micros_per_request: float
    requests_per_second: float


def on_core(core: int, command: programs.Command) -> programs.Command:
    return ["taskset", "-c", str(core), *command]


@contextlib.contextmanager
def running(command: programs.Command) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def serving(name: str, pinned: bool = True) -> Iterator[Server]:
    """Yields once the server has given a first, correct reply."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    command = programs.SERVERS[name](str(port))
    started = time.monotonic()
    with running(on_core(SERVER_CORE, command) if pinned else command) as process:
        while not accepts(port):
            if process.poll() is not None or time.monotonic() > started + LIMIT_SECONDS:
                sys.exit(f"{name} did not start")
            time.sleep(0.01)
        server = Server(name, process, port, started)
        if name in programs.SITES:
            check_site(server)
        else:
            greeted(server).close()
        yield server


@contextlib.contextmanager
def serving_all(names: list[str]) -> Iterator[list[Server]]:
    with contextlib.ExitStack() as stack:
        yield [stack.enter_context(serving(name)) for name in names]


def accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def greeted(server: Server, depth: int = 1) -> socket.socket:
    """A connection on which that many pipelined requests have been answered correctly."""
    connection = socket.create_connection((HOST, server.port), LIMIT_SECONDS)
    connection.sendall(f"GET / HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode() * depth)
    with connection.makefile("rb") as replies:
        for _ in range(depth):
            status = replies.readline()
            headers = http.client.parse_headers(replies)
            body = replies.read(int(headers.get("Content-Length", 0)))
            media_type = headers.get("Content-Type", "").partition(";")[0]
            if not status.startswith(b"HTTP/1.1 200 ") or (media_type, body) != ("text/plain", BODY):
                sys.exit(f"{server.name} gave a wrong reply:\n{status!r}\n{headers}{body!r}")
    return connection


def trusting() -> ssl.SSLContext:
    """For the certificate that the benchmark has just made."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def connect(server: Server) -> http.client.HTTPConnection:
    if server.is_secure():
        return http.client.HTTPSConnection(HOST, server.port, timeout=LIMIT_SECONDS, context=trusting())
    return http.client.HTTPConnection(HOST, server.port, timeout=LIMIT_SECONDS)


def expect(connection: http.client.HTTPConnection, path: str, body: bytes) -> None:
    connection.request("GET", path)
    if connection.getresponse().read() != body:
        sys.exit(f"Port {connection.port} gave a wrong reply for {path}")


def check_site(server: Server) -> None:
    with contextlib.closing(connect(server)) as connection:
        expect(connection, USER_PATH, USER)
        if not server.is_secure():
            expect(connection, FILE_PATH, (programs.site_folder() / "large.bin").read_bytes())


def cpu_seconds(pid: int) -> float:
    """User and system time of all its threads, from the clock that clock_getcpuclockid names."""
    return time.clock_gettime(~pid << 3 | 2)


def wrk(server: Server, seconds: float, depth: int, connections: int, path: str = "/") -> programs.Command:
    pipelining = ["-s", str(programs.BENCH / "lib/pipeline.lua")] if depth > 1 else []
    # wrk counts whole seconds, but reports when it is interrupted.
    return ["timeout", "--preserve-status", f"--signal={signal.SIGINT}", str(seconds),
            "wrk", "-t1", f"-c{connections}", "-d1h", f"--timeout={LIMIT_SECONDS}s", *pipelining,
            server.url(path), "--", str(depth)]


def load(server: Server, seconds: float, depth: int = 1, connections: int = 128, path: str = "/") -> Load:
    before = cpu_seconds(server.process.pid)
    report = subprocess.check_output(on_core(LOAD_CORE, wrk(server, seconds, depth, connections, path)), text=True)
    spent = cpu_seconds(server.process.pid) - before
    answered = re.search(r"(\d+) requests in", report)
    if not answered or "Socket errors" in report or "Non-2xx" in report:
        sys.exit(f"wrk saw errors from {server.name}:\n{report}")
    requests = int(answered[1])
    return Load(spent * 1e6 / max(requests, 1), requests / seconds)


def live_heap_bytes(server: Server) -> int:
    """After a full collection."""
    if server.name == "node":
        server.process.send_signal(signal.SIGUSR2)
        return int(answer(server.process))
    command = [f"{programs.jdk()}/bin/jcmd", str(server.process.pid), "GC.class_histogram"]
    rows = [row.split() for row in subprocess.check_output(command, text=True).splitlines()]
    # A collector that leaves gaps unmoved fills them with objects of its own.
    filler = sum(int(row[2]) for row in rows if "jdk.internal.vm.Filler" in "".join(row))
    return int(rows[-1][-1]) - filler


def answer(process: subprocess.Popen[str]) -> str:
    line = process.stdout.readline() if process.stdout else ""
    return line or sys.exit(f"It ended without an answer: {process.args!r}")
