"""The `lsa-explorer` command, and the one place that starts Streamlit."""

from __future__ import annotations

import argparse
import errno
import gc
import importlib
import ipaddress
import runpy
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from lsa_core.errors import LsaError
from lsa_core.launch import Classroom, hold, new_code, open_with, plain_code
from lsa_core.paths import APP_FOLDER

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_USUAL_PORTS = range(8501, 8601)
_SHORTEST_CODE = 6
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "vmware", "tun", "utun", "bridge")
_CLASSROOM_OPTIONS = ("code", "listen", "address", "upload_limit", "expire")


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    try:
        if words[:1] == ["export"]:
            from lsa_core.export.command import export

            export(words[1:])
        else:
            _start(_parser().parse_args(words))
    except LsaError as error:
        sys.exit(f"lsa-explorer: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "lsa-explorer",
        description="See what Latent Semantic Analysis finds in your texts.",
        epilog="To write the results to files with no browser, see: lsa-explorer export --help",
    )
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILES", help="files, folders or one project file")
    add("--port", type=int, metavar="N", help="by default, the first free from 8501")
    add("--no-browser", action="store_true", help="do not open a browser")
    add = parser.add_argument_group("classroom").add_argument
    add("--classroom", action="store_true", help="serve the local network, behind a join code")
    add("--code", help="a join code of your own; by default a new one at each start")
    add("--listen", type=ipaddress.IPv4Address, metavar="IP", help="only on this network address")
    add("--address", metavar="URL", help="the address to show, such as that of a proxy")
    add(
        "--upload-limit",
        type=int,
        metavar="MB",
        help=f"for one visitor's upload ({Classroom.upload_megabytes})",
    )
    add(
        "--expire",
        type=float,
        metavar="MINUTES",
        help=f"forget an idle visitor's uploads after this long ({Classroom.idle_minutes})",
    )
    return parser


def _start(options: argparse.Namespace) -> None:
    _check_classroom_options(options)
    listening = str(options.listen or (_EVERYWHERE if options.classroom else _LOOPBACK))
    own = _LOOPBACK if listening == _EVERYWHERE else listening
    port = _free_port(listening, options.port)
    room = _classroom(options, listening, port) if options.classroom else None
    _import_streamlit()
    open_with(options.files)
    settings = {"server.address": listening, "server.port": port, "server.headless": "true"}
    first_page = f"http://{'localhost' if own == _LOOPBACK else own}:{port}"
    if room:
        hold(room)
        first_page += f"/classroom?code={plain_code(room.code)}"
        _announce(room, first_page)
        # Students may know this machine by any name. It is the code that keeps others out.
        settings |= {"server.allowedHosts": "*", "logger.hideWelcomeMessage": "true"}
        settings |= {"server.maxUploadSize": room.upload_megabytes}
    if not options.no_browser:
        threading.Thread(target=_open_browser, args=(own, port, first_page), daemon=True).start()
    # Streamlit's own command runs in this process, where the files have been read already.
    flags = [f"--{name}={value}" for name, value in settings.items()]
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def _import_streamlit() -> None:
    """Modules never become garbage, so no collection need search them, now or during a click."""
    gc.disable()
    importlib.import_module("streamlit.web.cli")
    gc.freeze()
    gc.enable()


def _check_classroom_options(options: argparse.Namespace) -> None:
    given = [name for name in _CLASSROOM_OPTIONS if vars(options)[name] is not None]
    if given and not options.classroom:
        raise LsaError(f"--{given[0].replace('_', '-')} needs --classroom. Add it.")
    if "code" in given and len(plain_code(options.code)) < _SHORTEST_CODE:
        raise LsaError(f"That code is easy to guess. Use {_SHORTEST_CODE} or more of A-Z and 0-9.")
    for limit in (options.upload_limit, options.expire):
        if limit is not None and not 0 < limit < float("inf"):
            raise LsaError("Give --upload-limit and --expire numbers above 0.")


def _classroom(options: argparse.Namespace, listening: str, port: int) -> Classroom:
    if address := options.address:
        addresses = [("" if "://" in address else "http://") + address.rstrip("/")]
    else:
        hosts = _network_addresses() if listening == _EVERYWHERE else [listening]
        addresses = [f"http://{host}:{port}" for host in hosts]
    megabytes = options.upload_limit or Classroom.upload_megabytes
    minutes = options.expire or Classroom.idle_minutes
    return Classroom(addresses, options.code or new_code(), megabytes, minutes)


def _network_addresses() -> list[str]:
    """This machine's addresses as its system lists them, the likeliest first. Nothing is sent."""
    import psutil

    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = sorted(
        (name.lower().startswith(_VIRTUAL), ip.is_link_local, not ip.is_private, str(ip))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
        if not (ip := ipaddress.ip_address(entry.address)).is_loopback
    )
    return [address for *_, address in found] or [_LOOPBACK]


def _announce(room: Classroom, projected: str) -> None:
    import segno

    print(f"\n  Address:    {' or '.join(room.addresses)}\n  Join code:  {room.code}")
    print(f"  To project: {projected}\n")
    if (sys.stdout.encoding or "").lower().startswith("utf"):  # it is drawn in block characters
        segno.make_qr(room.join_link).terminal(compact=True, border=2)
    sys.stdout.flush()


def _free_port(host: str, asked: int | None) -> int:
    if asked is not None and not 0 < asked < 65_536:
        raise LsaError(f"There is no port {asked}. Choose one from 1024 to 65535.")
    for port in [asked] if asked else _USUAL_PORTS:
        try:
            socket.create_server((host, port)).close()
            return port
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise LsaError(f"This machine has no address {host}. Check --listen.") from error
    raise LsaError(f"Port {port} is in use, or closed to you. Choose another with --port.")


def _is_listening(host: str, port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return probe.connect_ex((host, port)) == 0


def _open_browser(host: str, port: int, page: str) -> None:
    while not _is_listening(host, port):
        time.sleep(0.05)
    webbrowser.open(page)


if __name__ == "__main__":
    main()
