"""Runs each program in a scratch folder, and saves its logs with what it was sent."""

import shutil
import sys
import tempfile
from pathlib import Path

import databases
import syslogs
import web
from workspace import USER, Workspace

RECORDERS = [
    web.nginx,
    web.apache,
    web.haproxy,
    databases.postgresql,
    databases.mariadb,
    databases.redis,
    syslogs.rsyslog,
    syslogs.logger,
]


def main(output: Path) -> None:
    output.mkdir(exist_ok=True)
    for record in RECORDERS:
        with tempfile.TemporaryDirectory() as folder:
            shutil.chown(folder, USER)
            record(Workspace(Path(folder), output))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
