"""Who is asking. The DM signs in by a keyed link; a phone is known by a token in its cookie."""

import secrets

from django.http import HttpRequest
from django.utils.crypto import constant_time_compare, salted_hmac


def dm_key() -> str:
    return salted_hmac("tourney.dm-link", "", algorithm="sha256").hexdigest()[:32]


def sign_in(request: HttpRequest, key: str) -> bool:
    if right := constant_time_compare(key, dm_key()):
        request.session["dm"] = True
    return right


def is_dm(request: HttpRequest) -> bool:
    """Being on localhost proves nothing: a proxy or a tunnel puts everyone there."""
    return request.session.get("dm") is True


def phone_token(request: HttpRequest) -> str:
    token: str = request.session.setdefault("phone", secrets.token_hex(16))
    return token
