"""Sessions, which are kept in a signed cookie that is named after the installation."""

from typing import Any

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.http import HttpRequest, parse_cookie

SHARED_COOKIE_NAME = "tourney"
"""Release 0.1.0 used this name in every installation."""


class SessionMiddleware(middleware.SessionMiddleware):
    """Keeps the seats of phones and marshals that joined under release 0.1.0.

    Another installation's cookie fails its signature, and reads as empty. A DM's sign-in is not
    carried over, since the old cookie would undo a later sign-out.
    """

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if old := _legacy_session(request.COOKIES):
            request.session.update(old)


def session_in(cookie_header: str) -> SessionStore:
    """Read the session of a socket, which passes through no middleware."""
    cookies = parse_cookie(cookie_header)
    session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    session.update(_legacy_session(cookies))
    return session


def _legacy_session(cookies: dict[str, str]) -> dict[str, Any]:
    if SHARED_COOKIE_NAME not in cookies or settings.SESSION_COOKIE_NAME in cookies:
        return {}
    old = SessionStore(cookies[SHARED_COOKIE_NAME])
    return {key: old[key] for key in ("phone", "marshal") if key in old}
