"""Middleware for the content security policy, the request size limit and disk errors."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from tourney.backups.sqlite.database import is_disk_error
from tourney.core.access.identity import is_dm
from tourney.web.errors import error_response

Handler = Callable[[HttpRequest], HttpResponse]

MAX_NON_DM_BYTES = 100_000

logger = logging.getLogger(__name__)

# Safari before version 16 does not count a socket to the page's own host as 'self'.
POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self' data:; connect-src 'self' ws://{host} wss://{host}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Content-Security-Policy", POLICY.format(host=request.get_host()))
        return response

    return middleware


def limit_size(get_response: Handler) -> Handler:
    """Refuse large bodies, allowing more for the DM's uploads. Install before any body is read."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length) > MAX_NON_DM_BYTES:
            most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_dm(request) else MAX_NON_DM_BYTES
            if int(length) > most:
                advice = f"Tourney takes at most {most / 1e6:g} MB at once. Nothing was changed."
                return error_response(request, 413, "That is too large", advice)
        return get_response(request)

    return middleware


class DiskErrorMiddleware(MiddlewareMixin):
    """Reports a failed disk write. The write was rolled back, so the user can safely try again."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not is_disk_error(error):
            return None
        logger.warning("The disk is full, or failing: %s.", error)
        advice = "That was not saved, but all else is. Make room on the laptop, then tap again."
        return error_response(request, 507, "The disk is full, or cannot be written", advice)
