"""Sessions, which are kept in a signed cookie that is named after the installation."""

from django.conf import settings
from django.contrib.sessions import middleware
from django.contrib.sessions.backends.signed_cookies import SessionStore
from django.http import HttpRequest

SHARED_COOKIE_NAME = "tourney"
"""Release 0.1.0 used this name in every installation."""


class SessionMiddleware(middleware.SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = session_in(request.COOKIES)


def session_in(cookies: dict[str, str]) -> SessionStore:
    """Read a request's or a socket's session, with any seats that were taken under release 0.1.0.

    Another installation's cookie fails its signature, and reads as empty. A DM's sign-in is not
    carried over, since the old cookie would undo a later sign-out.
    """
    session = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
    if settings.SESSION_COOKIE_NAME not in cookies:
        old = SessionStore(cookies.get(SHARED_COOKIE_NAME))
        for key in old.keys() & {"phone", "marshal"}:
            session[key] = old[key]
    return session
