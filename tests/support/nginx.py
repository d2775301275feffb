"""A real nginx in front of a server, with no setting but the one that sends requests on."""

import subprocess
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import httpx

from tests.support.processes import eventually, free_port


@contextmanager
def behind_nginx(nginx, folder, server, prefix):
    port = free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{ access_log off; {"".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
            server {{ listen 127.0.0.1:{port};
                location {prefix}/ {{ proxy_pass {server.url}/; }}
                location / {{ return 404; }} }} }}
    """)
    with (
        subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=30) as http,
    ):

        def is_up():
            with suppress(httpx.TransportError):
                return http.get(f"{prefix}/healthz").is_success

        try:
            eventually(is_up)
            yield SimpleNamespace(port=port, http=http)
        finally:
            process.terminate()
