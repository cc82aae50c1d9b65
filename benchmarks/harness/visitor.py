"""A browser without the browser: cookies, CSRF and sockets against a running server."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from email.message import Message
from http.cookiejar import CookieJar
from io import BytesIO
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener
from urllib.response import addinfourl

from websockets.sync.client import ClientConnection, connect
from websockets.typing import Origin

from benchmarks.harness.server import Server

TIMEOUT_SECONDS = 30


@dataclass
class Reply:
    status: int
    url: str
    headers: Message
    body: bytes

    @property
    def text(self) -> str:
        return self.body.decode()


class Visitor:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.jar = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.jar))

    @property
    def cookies(self) -> dict[str, str]:
        return {cookie.name: cookie.value or "" for cookie in self.jar}

    @property
    def cookie_header(self) -> str:
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())

    def resume(self, session: str) -> None:
        """Take on an existing session."""
        headers = Message()
        headers["Set-Cookie"] = f"sessionid={session}; Path=/"
        headers["Set-Cookie"] = f"csrftoken={secrets.token_hex(16)}; Path=/"
        response: Any = addinfourl(BytesIO(), headers, self.server.url)
        self.jar.extract_cookies(response, Request(self.server.url))

    def get(self, path: str, headers: dict[str, str] | None = None) -> Reply:
        return self._open(Request(self.server.url + path, headers=headers or {}))

    def post(self, path: str, data: Mapping[str, object] | None = None, accept: str = "*/*") -> Reply:
        if "csrftoken" not in self.cookies:
            self.get("/account/sign-in/")
        headers = {"X-CSRFToken": self.cookies["csrftoken"], "Origin": self.server.url, "Accept": accept}
        return self._open(
            Request(self.server.url + path, urlencode(data or {}, doseq=True).encode(), headers)
        )

    def sign_up(self, nickname: str, password: str = "sonic-wave-9", **fields: str) -> Reply:
        data = {"username": nickname, "password1": password, "password2": password, **fields}
        return self.post("/account/sign-up/", data)

    def socket(
        self, path: str, *, origin: str | None = None, compression: str | None = "deflate"
    ) -> ClientConnection:
        return connect(
            self.server.socket_url + path,
            origin=Origin(origin or self.server.url),
            additional_headers={"Cookie": self.cookie_header},
            open_timeout=TIMEOUT_SECONDS,
            proxy=None,
            compression=compression,
        )

    def _open(self, request: Request) -> Reply:
        try:
            response = self._opener.open(request, timeout=TIMEOUT_SECONDS)
        except HTTPError as error:
            response = error
        with response:
            return Reply(response.status, response.url, response.headers, response.read())
