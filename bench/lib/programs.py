"""The programs that are measured, by name. Each is built when it is first asked for."""
import random
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent
ROOT = BENCH.parent
TARGET = BENCH / "target"

Command = list[str]


def with_jdk(command: str) -> str:
    script = f". bin/lib/jdk.sh && require_jdk_and_maven && {command}"
    return subprocess.check_output(["bash", "-c", script], cwd=ROOT, text=True).strip()


@cache
def jdk() -> Path:
    return Path(with_jdk('echo "$JAVA_HOME"'))


@cache
def node_prefix() -> Path:
    return Path(subprocess.check_output([BENCH / "reference-node"], text=True).strip())


@cache
def class_path() -> str:
    with_jdk("mvn --batch-mode --quiet -Pserve compile -pl bench -am >&2")
    return f"{TARGET}/classes:{(TARGET / 'classpath').read_text()}"


def java(main: str, *arguments: str) -> Command:
    """Every JVM gets the same options and class path."""
    return [f"{jdk()}/bin/java", "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow",
            "-cp", class_path(), f"dev.gyre.bench.{main}", *arguments]


@cache
def compiled(name: str) -> str:
    TARGET.mkdir(exist_ok=True)
    prefix = node_prefix()
    subprocess.run(["cc", "-O2", "-Wall", "-Werror", f"-I{prefix}/include", "-o", TARGET / name,
                    BENCH / f"c/{name}.c", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-luv"], check=True)
    return str(TARGET / name)


@cache
def packages(folder: str) -> Path:
    subprocess.run(["npm", "ci", "--prefix", ROOT / folder, "--ignore-scripts", "--no-audit", "--no-fund"],
                   stdout=sys.stderr, check=True)
    return ROOT / folder / "node_modules"


def node() -> str:
    return f"{node_prefix()}/bin/node"


@cache
def gyre() -> str:
    subprocess.run([ROOT / "bin/gyre", "-e", "0"], check=True)
    return str(ROOT / "bin/gyre")


def script(name: str) -> str:
    return str(BENCH / f"js/{name}.js")


def on_epoll(command: Command) -> Command:
    return ["env", "GYRE_BACKEND=epoll", *command]


def express(runtime: str, port: str) -> Command:
    return ["env", f"NODE_PATH={packages('examples/express')}", runtime, script("express-hello"), port]


@cache
def site_folder() -> Path:
    folder = TARGET / "site"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "large.bin").write_bytes(random.Random(1).randbytes(1 << 20))
    return folder


@cache
def key_file() -> str:
    file = site_folder().parent / "site.p12"
    file.unlink(missing_ok=True)
    subprocess.run([f"{jdk()}/bin/keytool", "-genkeypair", "-keyalg", "RSA", "-keysize", "2048", "-dname", "CN=localhost",
                    "-storepass", "benchmark", "-keystore", file], stderr=subprocess.DEVNULL, check=True)
    return str(file)


def site(main: str, secure: bool) -> Callable[[str], Command]:
    return lambda port: java(main, port, str(site_folder()), *([key_file()] if secure else []))


# Each listens on the given port of 127.0.0.1, and answers "Hello, World!" from one loop.
SERVERS: dict[str, Callable[[str], Command]] = {
    "gyre": lambda port: java("GyreHello", port),
    "gyre-again": lambda port: java("GyreHello", port),
    "gyre-epoll": lambda port: on_epoll(java("GyreHello", port)),
    "gyre-watched": lambda port: java("GyreHello", port, "watched"),
    "gyre-await": lambda port: java("GyreHello", port, "await"),
    "gyre-promise": lambda port: java("GyreHello", port, "promise"),
    "vertx-await": lambda port: java("VertxHello", port, "epoll", "await"),
    "helidon": lambda port: java("HelidonHello", port),
    "activej": lambda port: java("ActivejHello", port),
    "vertx-epoll": lambda port: java("VertxHello", port, "epoll"),
    "vertx-uring": lambda port: java("VertxHello", port, "uring"),
    "node": lambda port: [node(), "--expose-gc", "-r", script("report-heap"), script("hello"), port],
    "gyre-js": lambda port: [gyre(), script("hello"), port],
    "node-express": lambda port: express(node(), port),
    "gyre-express": lambda port: express(gyre(), port),
    "gyre-tcp": lambda port: java("TcpResponder", port),
    "gyre-tcp-epoll": lambda port: on_epoll(java("TcpResponder", port)),
    "libuv": lambda port: [compiled("libuv-responder"), port],
}

# Each serves what Site.java describes. With "-tls" after its name, it does so over HTTPS.
FRAMEWORKS = {"gyre-web": "GyreSite", "vertx-web": "VertxSite", "activej-web": "ActivejSite",
              "javalin": "JavalinSite", "helidon-web": "HelidonSite"}
SITES: dict[str, Callable[[str], Command]] = {
    **{name: site(main, False) for name, main in FRAMEWORKS.items()},
    **{f"{name}-tls": site(main, True) for name, main in FRAMEWORKS.items()},
    "node-tls": lambda port: [node(), script("https-site"), port, str(site_folder()), key_file()],
}
SERVERS.update(SITES)

# Each speaks the protocol of Operations.java.
WORKERS: dict[str, Callable[[], Command]] = {
    "gyre": lambda: java("GyreOperations"),
    "gyre-epoll": lambda: on_epoll(java("GyreOperations")),
    "gyre-virtual": lambda: java("GyreOperations", "virtual"),
    "node": lambda: [node(), script("operations")],
    "libuv": lambda: [compiled("libuv-operations")],
    "netty": lambda: java("NettyOperations"),
    "activej": lambda: java("ActivejOperations"),
}
