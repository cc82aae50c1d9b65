"""A form that is sent twice is carried out once, and the second press gets the answer of the first.

Django masks the CSRF token anew for every page, so the token names the page that a form was sent from.
A form's presses are handled one at a time, and the last answer is kept in the cache. It is encrypted under
what was sent and the sender's cookies, so only the same press from the same browser can read it.
"""

import hashlib
import secrets
import time
import zlib
from base64 import urlsafe_b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress

import msgspec
from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.shortcuts import render
from django.utils import translation
from django.utils.crypto import salted_hmac

# Every answer changes this cookie, so a press is no repeat once the browser has sent any other form.
# static/js/once.js changes it on Back.
RECEIPT_COOKIE = "answered"
# How long a press is a repeat: if the answer never reached the browser, and if the next page is loading.
LOST_SECONDS, RECEIVED_SECONDS = 60, 10
WAIT_SECONDS = 20
_POLL_SECONDS = 0.02
_LOCK_SECONDS = 120  # A process may die while it holds a lock.
_LARGEST_KEPT = 32_000  # Only previews and forms with errors are larger, and they change nothing.


class _Answer(msgspec.Struct):
    status: int
    headers: dict[str, str]
    cookies: list[str]
    content: bytes

    @classmethod
    def of(cls, response: HttpResponse) -> "_Answer":
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        return cls(response.status_code, dict(response.items()), cookies, zlib.compress(response.content))

    def response(self) -> HttpResponse:
        response = HttpResponse(zlib.decompress(self.content), status=self.status, headers=self.headers)
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response


class OnceMiddleware:
    """It stands outside the middleware that sets cookies, and before the CSRF check, which a second press
    fails once signing in has renewed the token."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not (token := _page_token(request)):
            return self.get_response(request)
        cache, form = caches["answers"], f"once:{_digest(token, request.path).hex()}"
        give_up_at = time.monotonic() + WAIT_SECONDS
        while not cache.add(form, True, _LOCK_SECONDS):
            if time.monotonic() > give_up_at:
                with translation.override(translation.get_language_from_request(request)):
                    return render(request, "409.html", status=409)
            time.sleep(_POLL_SECONDS)
        try:
            return self._answer(request, form, _press(request, token))
        finally:
            cache.delete(form)

    def _answer(self, request: HttpRequest, form: str, press: bytes) -> HttpResponseBase:
        cache, lost, received = caches["answers"], f"{form}:lost", f"{form}:received"
        cipher = _cipher(press, request.COOKIES)
        for kept in filter(None, map(cache.get, (lost, received))):
            with suppress(InvalidToken):
                return msgspec.msgpack.decode(cipher.decrypt(kept), type=_Answer).response()

        response = self.get_response(request)
        if isinstance(response, HttpResponse) and response.status_code < 400:  # A refusal may be tried again.
            if "HX-Request" not in request.headers:  # htmx also posts by itself, between any two presses.
                response.set_cookie(RECEIPT_COOKIE, secrets.token_hex(8), samesite="Lax")
            if len(answer := msgspec.msgpack.encode(_Answer.of(response))) <= _LARGEST_KEPT:
                renewed = request.COOKIES | {name: cookie.value for name, cookie in response.cookies.items()}
                cache.set(lost, cipher.encrypt(answer), LOST_SECONDS)
                cache.set(received, _cipher(press, renewed).encrypt(answer), RECEIVED_SECONDS)
        return response


def _page_token(request: HttpRequest) -> str | None:
    """Return the form's masked CSRF token. A program sends none, so each of its posts is carried out."""
    if request.method != "POST":
        return None
    token = request.POST.get("csrfmiddlewaretoken", "")
    if not token and "HX-Request" in request.headers:
        token = request.headers.get("X-CSRFToken", "")
    return token if len(token) == CSRF_TOKEN_LENGTH else None


def _press(request: HttpRequest, token: str) -> bytes:
    """Digest what was sent, from the fields: each multipart body has a boundary of its own."""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.name, hashlib.sha256(upload.read()).digest()))
            upload.seek(0)
    return _digest(token, request.get_full_path(), list(request.POST.lists()), files)


def _cipher(press: bytes, cookies: Mapping[str, str]) -> Fernet:
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME, RECEIPT_COOKIE
    return Fernet(urlsafe_b64encode(_digest(press, *(cookies.get(name, "") for name in names))))


def _digest(*parts: object) -> bytes:
    return salted_hmac(__name__, ascii(parts), algorithm="sha256").digest()
