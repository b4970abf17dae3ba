import json
import os
import re
import shutil
import subprocess
import sys
import urllib.parse
import zipfile
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request

import pytest
from playwright.sync_api import expect

from tests import server
from tests.benchmarks.inputs import photo
from tests.browser.visit import png

STREAMLIT = [sys.executable, "-m", "streamlit", "run", "--server.address", "127.0.0.1"]


def test_a_wheel_runs_outside_the_checkout_with_plain_streamlit(visit, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=server.ROOT, check=True, capture_output=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    command = [*STREAMLIT, str(tmp_path / "site/webapp/app.py"), "--server.port"]
    with server.running(command, cwd=tmp_path, PYTHONPATH=str(tmp_path / "site")) as (address, _):
        me = visit(None, site=address)
        me.page.goto(f"{address}/compare")
        expect(me.text("Preparing the kernels")).to_be_visible()
        expect(me.text("Merge: similarity")).to_be_visible(timeout=300_000)
        expect(me.player.locator("input")).to_have_css("accent-color", "rgb(10, 106, 168)")
        me.settle().page.goto("about:blank")


def test_a_host_lowers_the_limits(visit):
    lowered = {f"SHAPESTRINGS_MAX_{k}": v for k, v in [("PIXELS", "300000"), ("PRIMITIVES", "12")]}
    with server.running(**lowered) as (address, _):
        me = visit("compare", site=address).upload("a", "large.jpg", photo(0, (800, 600)))
        expect(me.alert).to_contain_text("480,000 pixels is over the limit of 300,000")
        expect(me.page.get_by_role("slider", name="Most primitives")).to_have_attribute("max", "12")
        me.page.goto("about:blank")


@pytest.fixture(scope="module")
def replicas():
    with ExitStack() as stack:
        yield [
            stack.enter_context(
                server.running(path="/shapes", STREAMLIT_SERVER_BASE_URL_PATH=base)
            )[0]
            for base in ("shapes", "/shapes")
        ]


@pytest.mark.parametrize(
    ("base", "status"), [("shapes", 0), ("/shapes", 0), ("/shapes/", 0), ("", 1)]
)
def test_the_containers_health_check(replicas, base, status):
    dockerfile = (server.ROOT / "Dockerfile").read_text()
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", dockerfile, re.M)[1])
    port = str(urllib.parse.urlsplit(replicas[0]).port)
    settings = {**os.environ, "PORT": port, "STREAMLIT_SERVER_BASE_URL_PATH": base}
    done = subprocess.run([sys.executable, *arguments], env=settings, capture_output=True)
    assert done.returncode == status


@contextmanager
def nginx(folder, upstreams):
    """Debian's own configuration, default site included, with ours in conf.d. Gives its address."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (program and Path("/etc/nginx/sites-enabled/default").exists()):
        assert not os.environ.get("CI"), "CI must have nginx"
        pytest.skip("Debian's nginx is not installed")
    port, home = server.free_port(), shutil.copytree("/etc/nginx", folder / "nginx")
    ours = (server.ROOT / "examples/nginx.conf").read_text()
    for usual, upstream in zip(("127.0.0.1:8501", "127.0.0.1:8502"), upstreams, strict=True):
        ours = ours.replace(usual, upstream)
    ours = ours.replace(
        "proxy_buffering off;", "proxy_buffering off; add_header Via $upstream_addr;"
    )
    for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"):
        ours += f"{kind}_temp_path {folder / kind};"
    (home / "conf.d/shapestrings.conf").write_text(ours)
    moves = {"/etc/nginx": home, "/var/log/nginx": folder, "/run/": f"{folder}/"}
    moves |= {"listen 80": f"listen 127.0.0.1:{port}", "listen [::]": "# "}
    for name in ("nginx.conf", "sites-enabled/default", "conf.d/shapestrings.conf"):
        text = (home / name).read_text()
        for old, new in moves.items():
            text = text.replace(old, str(new))
        (home / name).write_text(text)
    command = [program, "-c", home / "nginx.conf", "-e", folder / "error.log", "-g", "daemon off;"]
    with subprocess.Popen(command) as process:
        try:
            server.wait_for(f"http://127.0.0.1:{port}/", process, any_status=True)
            yield f"http://127.0.0.1:{port}/shapes"
        finally:
            process.terminate()


def test_replicas_behind_nginx_under_a_sub_path(visit, replicas, tmp_path):
    with nginx(tmp_path, [address.split("/")[2] for address in replicas]) as proxied:
        for _ in range(3):
            me = visit("compare", site=proxied).upload("a", "big.jpg", photo(1, (3000, 2000)))
            expect(me.upload("b", "hand.png", png("hand", 1)).player).to_contain_text("A: big.jpg")
        you = visit(me.share(), site=proxied)
        yours, mine = (json.loads(each.download("Result JSON")) for each in (you, me))
        assert yours == {**mine, "names": ["shared A", "shared B"]}

        def replica(**headers):
            return server.wait_for(Request(f"{proxied}/_stcore/health", headers=headers))["Via"]

        assert len({replica() for _ in range(30)}) == 2
        assert len({replica(Cookie=f"replica={'a' * 32}") for _ in range(30)}) == 1


def test_nginx_logs_no_link_even_when_the_app_is_down(tmp_path):
    with nginx(tmp_path, [f"127.0.0.1:{server.free_port()}" for _ in range(2)]) as proxied:
        link = f"{proxied}/compare?v=1&s=OUTLINE"
        with pytest.raises(HTTPError, match="502"):
            server.DIRECT.open(Request(link, headers={"Referer": link}))
    logs = [log.read_text() for log in tmp_path.glob("*.log")]
    assert len(logs) == 2 and "OUTLINE" not in "".join(logs)
