"""The web server."""

import gc
import sys
from contextlib import suppress
from socket import socket
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import Error, connection
from django.urls import reverse
from waitress import serve as serve_forever
from waitress.channel import HTTPChannel

from chains.training.live import live_model
from corpus.norms.notation import parse_chain
from corpus.reading.limits import MEGABYTE
from juver.launcher.bodies import Parser

THREADS = 8
LARGEST_REQUEST = 8192 * MEGABYTE


def serve(listener: socket) -> None:
    application = get_wsgi_application()
    _warm_up()
    proxy: dict[str, Any] = {}
    if settings.PUBLIC_URL:
        proxy = {"trusted_proxy": "127.0.0.1", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    sys.setswitchinterval(0.001)  # after each of its queries, a page waits so long for another thread
    HTTPChannel.parser_class = Parser
    serve_forever(
        application,
        sockets=[listener],
        threads=THREADS,
        ident="",
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_REQUEST,
        outbuf_overflow=64 * MEGABYTE,  # pages are served from memory, also when the disk is full
        **proxy,
    )


def _warm_up() -> None:
    """Load the views, the tables of laws and the model, so that the first editor does not wait for them."""
    reverse("home")
    parse_chain("§ 1 BGB")
    with suppress(Error):
        live_model()
    connection.close()
    gc.freeze()  # or some request pauses while the collector looks through all this
