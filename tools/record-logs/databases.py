"""PostgreSQL, MariaDB and Redis."""

import time
from pathlib import Path

from workspace import LOOPBACK, ZONE, Fields, Workspace, exchange

PORT = 5000


def postgresql(work: Workspace) -> None:
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    work.run(f"{programs}/initdb", "-D", "data", "-U", "admin", "-A", "trust", "--no-sync")

    def psql(user: str, database: str, statement: str) -> None:
        work.run(
            f"{programs}/psql", "-X", "-h", LOOPBACK, "-p", str(PORT), "-U", user, "-d", database,
            "-c", statement, check=False,
        )

    for name, prefix in [("postgresql", "%m [%p] "), ("postgresql-debian", "%m [%p] %q%u@%d ")]:
        settings = {
            "listen_addresses": LOOPBACK, "port": str(PORT), "unix_socket_directories": "",
            "log_line_prefix": prefix, "log_timezone": ZONE, "log_statement": "all",
        }
        arguments = [f"--{key}={value}" for key, value in settings.items()]
        statements = [
            ("admin", "postgres", 'CREATE DATABASE "my db"'),
            ("admin", "postgres", 'CREATE ROLE "Jo Doe@example.com" LOGIN'),
            ("Jo Doe@example.com", "my db", "SELECT 'to a@b ERROR:  none'"),
            ("admin", "my db", "SELECT *\nFROM missing"),
        ]
        with work.serve(PORT, f"{programs}/postgres", "-D", "data", *arguments) as pid:
            while "ready to accept" not in (work.folder / "console.log").read_text():
                time.sleep(0.1)
            for statement in statements:
                psql(*statement)
            psql("nobody known", "postgres", "SELECT 1")
        sent: list[Fields] = [{"pid": pid, "level": "LOG", "user": None}]
        for user, database, text in statements:
            sent.append({
                "user": user if "%u" in prefix else None,
                "database": database if "%d" in prefix else None,
                "level": "LOG",
                "message": "statement: " + text.replace("\n", "\n\t"),
            })
        sent.append({"level": "FATAL", "message": 'role "nobody known" does not exist'})
        options = {"breaker": "indented", "pattern": "%{POSTGRESQL_LOG}"}
        work.save(name, "console.log", "postgresql", options, sent, event_start=r"\d")
        (work.folder / "console.log").unlink()


def mariadb(work: Workspace) -> None:
    data = f"--datadir={work.folder}/data"
    work.run("mariadb-install-db", "--no-defaults", data, "--auth-root-authentication-method=normal")

    def query(user: str, statement: str, *arguments: str) -> None:
        work.run(
            "mariadb", "--no-defaults", "-h", LOOPBACK, "-P", str(PORT), "-u", user, *arguments,
            "-e", statement, check=False,
        )

    queries = [
        ("root", "CREATE DATABASE shop"),
        ("root", "CREATE USER 'Jo Doe'@'localhost'"),
        ("Jo Doe", "SELECT SLEEP(1.1)"),
        ("Jo Doe", "SELECT 'a;b',\n  2\nUNION SELECT 'c', 3"),
    ]
    in_shop = ["CREATE TABLE t (id SERIAL)", "INSERT INTO t VALUES ()"]
    with work.serve(
        PORT, "mariadbd", "--no-defaults", data, f"--bind-address={LOOPBACK}", f"--port={PORT}",
        f"--socket={work.folder}/socket", f"--log-error={work.folder}/error.log",
        "--slow-query-log", f"--slow-query-log-file={work.folder}/slow.log", "--long-query-time=0",
    ):
        for user, statement in queries:
            query(user, statement)
        for statement in in_shop:
            query("root", statement, "-D", "shop")
        query("root", "FLUSH SLOW LOGS")
        query("root", "SET log_slow_verbosity='query_plan,explain'; SELECT id + 1 FROM t", "-D", "shop")
        query("Jo Doe", "SELECT 1", "-pwrong")
    denied = "Access denied for user 'Jo Doe'@'localhost' (using password: YES)"
    work.save(
        "mariadb-error", "error.log", "mariadb-server-core",
        {"breaker": "starts-with", "breaker.starts-with": "%{MYSQL_TIMESTAMP}", "pattern": "%{MYSQL_ERROR}"},
        [{"thread": "0", "level": "Note"}, {"level": "Warning", "message": denied}],
        event_start=r"\d",
    )
    work.save(
        "mariadb-slow", "slow.log", "mariadb-server-core",
        {
            "breaker": "regex",
            "breaker.regex": r"(?:\n?^.* started with:\n.*\nTime\s+Id .*)+\n|(?<!^# Time: .{1,40})\n(?=# (?:Time|User@Host): )",
            "pattern": "%{MYSQL_SLOW}",
        },
        [
            *({"user": user, "clientip": LOOPBACK, "query": text + ";"} for user, text in queries),
            *({"schema": "shop", "query": text + ";"} for text in in_shop),
            {"rows_sent": "1", "schema": "shop", "query": "SELECT id + 1 FROM t;"},
        ],
        event_start="# User@Host: ",
    )


def redis(work: Workspace) -> None:
    with work.serve(
        PORT, "redis-server", "--bind", LOOPBACK, "--port", str(PORT), "--loglevel", "verbose"
    ) as pid:
        exchange((LOOPBACK, PORT), b"""EVAL "redis.log(redis.LOG_WARNING, 'low * memory')" 0\r\nQUIT\r\n""")
        exchange((LOOPBACK, PORT), b"BGSAVE\r\nQUIT\r\n")
        time.sleep(1)
        exchange((LOOPBACK, PORT), f"REPLICAOF {LOOPBACK} {PORT + 1}\r\nQUIT\r\n".encode())
    work.save("redis", "console.log", "redis-server", {"pattern": "%{REDISLOG}"}, [
        {"pid": pid, "role": "M", "level": "-"},
        {"pid": pid, "role": "M", "level": "#", "message": "low * memory"},
        {"role": "C", "level": "*", "message": "DB saved on disk"},
        {"pid": pid, "role": "S", "message": f"Connecting to MASTER {LOOPBACK}:{PORT + 1}"},
        {"pid": pid, "role": "signal-handler", "level": None},
    ])
