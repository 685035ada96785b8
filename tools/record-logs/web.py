"""nginx, Apache and HAProxy."""

import base64
from collections.abc import Callable
from dataclasses import dataclass

from workspace import HOST, LOOPBACK, Fields, Workspace, exchange

PORT = 8080
CLOSED_PORT = 8089
PAGE = "hello\n"
USERS = ["jo", "Jo Ann Doe", "CORP\\jo", "a+b@example.com", "Zoë", "jo [admin]", "ops - 192.0.2.9"]
TLS_HELLO = b"\x16\x03\x01\x02\r\n\r\n"


@dataclass(frozen=True)
class Request:
    target: str
    status: int
    verb: str = "GET"
    user: str | None = None
    agent: str = "curl/8.5.0"
    referrer: str = "https://example.com/"
    client: str = LOOPBACK
    forwarded_for: str | None = None

    def encode(self) -> bytes:
        lines = [
            f"{self.verb} {self.target} HTTP/1.1", "Host: shop.example", "Connection: close",
            f"User-Agent: {self.agent}", f"Referer: {self.referrer}",
        ]
        if self.user is not None:
            lines.append("Authorization: Basic " + base64.b64encode(f"{self.user}:x".encode()).decode())
        if self.forwarded_for:
            lines.append(f"X-Forwarded-For: {self.forwarded_for}")
        return "\r\n".join([*lines, "", ""]).encode()

    def send(self, port: int = PORT) -> None:
        exchange((self.client, port), self.encode())

    def in_access_log(self, escape: Callable[[str], str]) -> Fields:
        return {
            "clientip": self.client,
            "auth": "-" if self.user is None else escape(self.user) or '""',
            "verb": self.verb,
            "request": escape(self.target),
            "httpversion": "1.1",
            "response": str(self.status),
            "referrer": f'"{escape(self.referrer)}"',
            "agent": f'"{escape(self.agent)}"',
        }


PAGE_REQUESTS = [
    Request("/page", 200),
    Request("/page?q=a%20b&tags[]=x|y", 200, client="::1"),
    Request("/page", 200, verb="HEAD", agent='Mozilla/5.0 (X11) "quoted" \\ é', referrer=""),
    Request('/page?say="hi"', 200),
    Request("/missing,1", 404),
]


def nginx_escape(text: str) -> str:
    return "".join(
        chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\x{b:02X}" for b in text.encode()
    )


def apache_escape(text: str) -> str:
    quoted = text.replace("\\", "\\\\").replace('"', '\\"')
    return "".join(chr(b) if 32 <= b < 127 else f"\\x{b:02x}" for b in quoted.encode())


def nginx(work: Workspace) -> None:
    work.write("page", PAGE)
    rest = """$remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent\""""
    temporary = "".join(
        f"{kind}_temp_path temp;" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    )
    config = work.write("nginx.conf", f"""
        daemon off; pid nginx.pid; error_log error.log notice; events {{}}
        http {{
          {temporary}
          log_format main '$remote_addr - {rest} "$http_x_forwarded_for"';
          log_format forwarded '$http_x_forwarded_for - {rest}';
          access_log combined.log combined; access_log main.log main;
          access_log forwarded.log forwarded;
          server {{
            listen {LOOPBACK}:{PORT}; listen [::1]:{PORT}; listen unix:{work.folder}/socket;
            server_name shop.example; root .;
            location /api {{ proxy_pass http://{LOOPBACK}:{CLOSED_PORT}; }}
          }}
        }}""")
    proxied = Request("/page", 200, forwarded_for="198.51.100.9, 2001:db8::7")
    requests = [
        *PAGE_REQUESTS,
        *(Request("/page", 200, user=user) for user in USERS),
        Request("/page", 405, verb="VERSION-CONTROL"),
        Request("/api/cart", 502, verb="POST"),
        proxied,
    ]
    with work.serve(PORT, "nginx", "-p", str(work.folder), "-e", "error.log", "-c", config) as pid:
        for request in requests:
            request.send()
        exchange(str(work.folder / "socket"), Request("/gone", 404).encode())
        exchange((LOOPBACK, PORT), TLS_HELLO)
    sent = [
        *(request.in_access_log(nginx_escape) for request in requests),
        {"clientip": "unix:", "request": "/gone", "response": "404"},
        {"verb": None, "rawrequest": r"\x16\x03\x01\x02", "response": "400"},
    ]
    access = {"pattern": "%{NGINX_ACCESS}"}
    work.save("nginx-combined", "combined.log", "nginx", access, sent)
    work.save("nginx-main", "main.log", "nginx", access, [
        {**request.in_access_log(nginx_escape), "forwarded_for": request.forwarded_for or "-"}
        for request in requests
    ])
    work.save("nginx-forwarded", "forwarded.log", "nginx", access, [
        {"clientip": None, "auth": "Jo Ann Doe"},
        {**proxied.in_access_log(nginx_escape), "clientip": "198.51.100.9"},
    ])
    context = {"level": "error", "server": "shop.example", "host": "shop.example"}
    work.save("nginx-error", "error.log", "nginx", {"pattern": "%{NGINX_ERROR}"}, [
        {"level": "notice", "pid": pid, "clientip": None},
        {**context, "clientip": LOOPBACK, "request": "/missing,1", "referrer": "https://example.com/"},
        {**context, "verb": "POST", "upstream": f"http://{LOOPBACK}:{CLOSED_PORT}/api/cart"},
        {**context, "clientip": "unix:", "request": "/gone"},
    ])


def apache(work: Workspace) -> None:
    work.write("page", PAGE)
    work.write("users", "")
    modules = "mpm_event authz_core authz_user authn_core authn_file auth_basic proxy proxy_http remoteip"
    loads = "\n".join(
        f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so" for name in modules.split()
    )
    config = work.write("httpd.conf", rf"""
        {loads}
        ServerName shop.example
        Listen {LOOPBACK}:{PORT}
        Listen [::1]:{PORT}
        PidFile httpd.pid
        DefaultRuntimeDir .
        DocumentRoot {work.folder}
        ErrorLog error.log
        LogLevel warn core:info
        CustomLog common.log "%h %l %u %t \"%r\" %>s %b"
        CustomLog combined.log "%h %l %u %t \"%r\" %>s %b \"%{{Referer}}i\" \"%{{User-Agent}}i\""
        RemoteIPHeader X-Forwarded-For
        ProxyPass /api http://{LOOPBACK}:{CLOSED_PORT}
        <Location /private>
          AuthType Basic
          AuthName shop
          AuthUserFile users
          Require valid-user
        </Location>
        <Location /traced>
          LogLevel authz_core:debug
        </Location>""")
    requests = [
        *PAGE_REQUESTS,
        *(Request("/private", 401, user=user) for user in [*USERS, ""]),
        Request("/page", 405, verb="VERSION-CONTROL"),
        Request("/api/cart", 503),
        Request("/traced", 404),
    ]
    with work.serve(PORT, "apache2", "-d", str(work.folder), "-f", config, "-DFOREGROUND") as pid:
        for request in requests:
            request.send()
        Request("/gone", 404, forwarded_for="203.0.113.1").send()
        exchange((LOOPBACK, PORT), TLS_HELLO)
    sent = [
        *(request.in_access_log(apache_escape) for request in requests),
        {"verb": None, "rawrequest": r"\x16\x03\x01\x02", "response": "400"},
    ]
    work.save("apache-combined", "combined.log", "apache2-bin", {"pattern": "%{HTTPD_COMBINEDLOG}"}, sent)
    work.save("apache-common", "common.log", "apache2-bin", {"pattern": "%{HTTPD_COMMONLOG}"}, [
        {key: value for key, value in fields.items() if key not in ("referrer", "agent")}
        for fields in sent
    ])
    work.save("apache-error", "error.log", "apache2-bin", {"pattern": "%{HTTPD_ERRORLOG}"}, [
        {"module": "mpm_event", "loglevel": "notice", "pid": pid},
        {"module": "core", "loglevel": "info", "clientip": LOOPBACK, "errorcode": "AH00128"},
        {"module": "auth_basic", "loglevel": "error", "clientip": LOOPBACK, "errorcode": "AH01618"},
        {"module": "proxy", "proxy_errorcode": "111", "proxy_message": "Connection refused"},
        {"module": "authz_core", "loglevel": "debug", "clientip": LOOPBACK, "errorcode": "AH01628"},
        {"clientip": "203.0.113.1", "clientport": "0", "errorcode": "AH00128"},
    ])


def haproxy(work: Workspace) -> None:
    tcp_port, origin_port = PORT + 1, PORT + 2
    config = work.write("haproxy.cfg", f"""
        global
          log-send-hostname {HOST}
        defaults
          timeout client 5s
          timeout server 5s
          timeout connect 1s
          retries 0
        frontend http-in
          mode http
          option httplog
          log stdout format rfc3164 local0
          bind {LOOPBACK}:{PORT},[::1]:{PORT},{work.folder}/socket
          capture request header Host len 40
          use_backend api if {{ path_beg /api }}
          default_backend pages
        frontend tcp-in
          option tcplog
          log stdout format rfc3164 local0
          bind {LOOPBACK}:{tcp_port}
          default_backend relay
        frontend origin
          mode http
          bind {LOOPBACK}:{origin_port}
          http-request return status 404 if {{ path_beg /missing }}
          http-request return status 200
        backend pages
          mode http
          server origin {LOOPBACK}:{origin_port}
        backend api
          mode http
          server down {LOOPBACK}:{CLOSED_PORT}
        backend relay
          server origin {LOOPBACK}:{origin_port}
        \n""")
    requests = [*PAGE_REQUESTS, Request("*", 200, verb="OPTIONS"), Request("/api/cart", 503)]
    with work.serve(origin_port, "haproxy", "-db", "-f", config) as pid:
        for request in requests:
            request.send()
        Request("http://shop.example/page", 200).send()
        exchange(str(work.folder / "socket"), Request("/page", 200).encode())
        exchange((LOOPBACK, PORT), TLS_HELLO)
        Request("/page", 200).send(tcp_port)
    options = {"pattern": "%{HAPROXYHTTP}", "pattern.2": "%{HAPROXYTCP}"}
    work.save("haproxy", "console.log", "haproxy", options, [
        *({
            "syslog_server": HOST, "pid": pid, "client_ip": request.client, "frontend_name": "http-in",
            "http_status_code": str(request.status), "captured_request_headers": "shop.example",
            "http_verb": request.verb, "http_request": request.target.replace('"', "#22"),
            "http_version": "1.1",
        } for request in requests),
        {"http_proto": "http", "http_host": "shop.example", "http_request": "/page"},
        {"client_ip": "unix", "http_request": "/page"},
        {"server_name": "<NOSRV>", "http_status_code": "400", "http_verb": None},
        {"frontend_name": "tcp-in", "backend_name": "relay", "server_name": "origin"},
    ])
