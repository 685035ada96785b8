"""What the recorders share: running a program without privileges, and saving a sample."""

import json
import platform
import re
import socket
import subprocess
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

USER = "nobody"
GROUP = "nogroup"
HOST = "web1"
LOOPBACK = "127.0.0.1"
# Not UTC, so that a time which is read in the wrong zone fails the test.
ZONE = "Europe/Berlin"
ENVIRONMENT = {"TZ": ZONE, "LC_ALL": "C.UTF-8", "PATH": "/usr/sbin:/usr/bin:/sbin:/bin"}
START_SECONDS = 60

# Some fields of one event, as text. None means that the field must be absent.
Fields = Mapping[str, str | None]


class Workspace:
    """One program's scratch folder."""

    def __init__(self, folder: Path, output: Path) -> None:
        self.folder = folder
        self.output = output
        self.started = int(time.time())

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text, encoding="utf-8")
        return str(self.folder / name)

    def run(self, *command: str, check: bool = True) -> str:
        """Returns what the command wrote to stdout and stderr."""
        return subprocess.run(
            command, cwd=self.folder, user=USER, group=GROUP, extra_groups=[], env=ENVIRONMENT,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=check,
        ).stdout

    @contextmanager
    def serve(self, port: int, *command: str) -> Iterator[str]:
        """Runs a server with its output in console.log, and yields its process id."""
        with (self.folder / "console.log").open("ab") as console:
            server = subprocess.Popen(
                command, cwd=self.folder, user=USER, group=GROUP, extra_groups=[], env=ENVIRONMENT,
                stdout=console, stderr=console, start_new_session=True,
            )
        try:
            deadline = time.monotonic() + START_SECONDS
            # Asking the kernel leaves no probe in the server's log.
            while not self.run("ss", "-Hltun", f"sport = {port}"):
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError((self.folder / "console.log").read_text())
                time.sleep(0.1)
            yield str(server.pid)
            time.sleep(1)  # Some log a request only after they have answered it.
        finally:
            server.terminate()
            server.wait()

    def save(
        self, name: str, log: str, package: str, options: Mapping[str, str],
        sent: Sequence[Fields], event_start: str = "",
    ) -> None:
        """Saves a log, the options that should read it, and the fields that were sent, in order.

        The lines that match `event_start` are counted as the log's events.
        """
        text = (self.folder / log).read_text(encoding="utf-8").replace(str(self.folder), "/srv")
        text = text.replace(platform.release(), "6.1.0")  # nginx logs the kernel's version.
        version = self.run("dpkg-query", "-Wf", "${Version}", package)
        facts = {
            "program": f"{package} {version}",
            "zone": ZONE,
            "from": self.started,
            "to": int(time.time()) + 1,
            "events": sum(bool(line and re.match(event_start, line)) for line in text.split("\n")),
            "options": options,
        }
        events = ",\n".join("    " + json.dumps(each, ensure_ascii=False) for each in sent)
        head = json.dumps(facts, indent=2).removesuffix("\n}")
        (self.output / f"{name}.log").write_text(text, encoding="utf-8")
        (self.output / f"{name}.json").write_text(
            f'{head},\n  "sent": [\n{events}\n  ]\n}}\n', encoding="utf-8"
        )


def exchange(address: tuple[str, int] | str, request: bytes) -> None:
    """Sends bytes to a port or a socket file, and waits until the server closes the connection."""
    if isinstance(address, str):
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(address)
    else:
        connection = socket.create_connection(address)
    with connection:
        connection.settimeout(10)
        connection.sendall(request)
        try:
            while connection.recv(65536):
                pass
        except ConnectionResetError:
            pass  # The server refused the request without reading all of it.
    time.sleep(0.05)  # Keeps the log in the order of the requests.
