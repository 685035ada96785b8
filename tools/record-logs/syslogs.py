"""rsyslog's standard templates, and what logger sends in each RFC's form."""

from dataclasses import dataclass, replace

from workspace import HOST, LOOPBACK, Fields, Workspace

PORT = 5514
STRUCTURED = ["--msgid", "ID7", "--sd-id", "req@32473", "--sd-param", r'note="[a\] \"b\""']
STRUCTURED_TEXT = r'[req@32473 note="[a\] \"b\""]'


@dataclass(frozen=True)
class Message:
    tag: str
    pid: str | None
    facility: int
    severity: int
    text: str
    structured: bool = False

    def log(self, work: Workspace, rfc: str, *arguments: str) -> str:
        """Returns the line that logger sends."""
        return work.run(
            "logger", "--stderr", "--udp", "--server", LOOPBACK, "--port", str(PORT), rfc,
            "--tag", self.tag, "--priority", f"{self.facility * 8}.{self.severity}",
            *([f"--id={self.pid}"] if self.pid else []), *(STRUCTURED if self.structured else []),
            *arguments, "--", self.text,
        )

    def in_3164(self) -> Fields:
        return {"logsource": HOST, "program": self.tag, "pid": self.pid, "message": self.text}

    def in_5424(self) -> Fields:
        return {
            "syslog5424_pri": str(self.facility * 8 + self.severity),
            "syslog5424_host": HOST,
            "syslog5424_app": self.tag,
            "syslog5424_proc": self.pid,
            "syslog5424_sd": STRUCTURED_TEXT if self.structured else None,
            "syslog5424_msg": self.text,
        }


MESSAGES = [
    Message("sshd", "812", 4, 6, "Accepted password for jo from 192.0.2.7 port 50022 ssh2"),
    Message("postfix/smtpd", "99", 2, 4, "warning: hostname a.example does not resolve"),
    Message("kernel", None, 1, 3, "[  12.345678] eth0: link is up"),
    Message("shop", "7", 20, 5, "Zoë paid: 12 €", structured=True),
    Message("CRON", "4711", 9, 6, "(root) CMD (test -x /bin/a || (cd / && true))"),
    Message("shop", None, 16, 7, "[done] - ok"),
]
RFC_3164 = {"pattern": "%{SYSLOGLINE}"}
RFC_5424 = {"pattern": "%{SYSLOG5424LINE}"}


def rsyslog(work: Workspace) -> None:
    templates = {
        "traditional": "RSYSLOG_TraditionalFileFormat",
        "file": "RSYSLOG_FileFormat",
        "5424": "RSYSLOG_SyslogProtocol23Format",
    }
    actions = "\n".join(
        f'action(type="omfile" file="{work.folder}/{name}.log" template="{template}")'
        for name, template in templates.items()
    )
    config = work.write("rsyslog.conf", f"""
        module(load="imudp")
        input(type="imudp" address="{LOOPBACK}" port="{PORT}" ruleset="files")
        ruleset(name="files") {{ {actions} }}
        stop
        """)
    # A tag from RFC 5424 is written without a colon, so only its process id tells it from text.
    with_pid = [message for message in MESSAGES if message.pid]
    without_data = [replace(message, structured=False) for message in MESSAGES]
    with work.serve(PORT, "rsyslogd", "-n", "-f", config, "-iNONE"):
        for message in without_data:
            message.log(work, "--rfc3164")
        for message in with_pid:
            message.log(work, "--rfc5424=notq")
    sent = [*without_data, *with_pid]
    for name in ["traditional", "file"]:
        work.save(f"rsyslog-{name}", f"{name}.log", "rsyslog", RFC_3164, [m.in_3164() for m in sent])
    # Of a tag from RFC 3164, rsyslog takes the part before a slash as the application.
    converted = [replace(message, tag=message.tag.split("/")[0]) for message in without_data]
    work.save("rsyslog-5424", "5424.log", "rsyslog", RFC_5424, [m.in_5424() for m in converted + with_pid])


def logger(work: Workspace) -> None:
    work.write("3164.log", "".join(m.log(work, "--rfc3164", "--no-act") for m in MESSAGES))
    work.save("logger-3164", "3164.log", "bsdutils", RFC_3164, [m.in_3164() for m in MESSAGES])
    work.write("5424.log", "".join(m.log(work, "--rfc5424=notq", "--no-act") for m in MESSAGES))
    work.save("logger-5424", "5424.log", "bsdutils", RFC_5424, [m.in_5424() for m in MESSAGES])
