"""Lets in only the page itself: a request must know the secret, and must not come from another site."""

import secrets
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Cache-Control": "no-store",  # so that no picture reaches the disk through the browser
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the address holds the secret
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, secret: str, hosts: Collection[str]) -> None:
        self._app, self._secret, self._hosts = app, secret.encode(), hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        refusal = PlainTextResponse("Use the whole address that `mazekit open` printed.", 403)
        await (self._app if self._allows(scope) else refusal)(scope, receive, send_with_headers)

    def _allows(self, scope: Scope) -> bool:
        """Another Host is a site whose name has been pointed at this machine."""
        headers, first = Headers(scope=scope), scope["path"].removeprefix("/").partition("/")[0]
        origin = f"http://{headers.get('host')}"
        is_ours = headers.get("host") in self._hosts and headers.get("origin", origin) == origin
        return is_ours and secrets.compare_digest(first.encode(errors="replace"), self._secret)
