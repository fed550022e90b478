"""DMs' accounts on a hosted server: inviting one, and limiting guesses at a password."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db.models import Count, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from tourney.core.models import LoginAttempt

MINUTES = 15
MOST_KNOCKS = {"by_both": 10, "by_caller": 50, "by_name": 200}
"""One caller cannot lock a DM out, nor one DM's slips a hall that shares an address."""


def named(name: str) -> User | None:
    """A phone's keyboard gives a name a capital of its own accord."""
    alike = User.objects.filter(username__iexact=User.normalize_username(name))
    return alike.filter(username=name).first() or alike.first()


def invite(name: str) -> str:
    """Open the account, or open it again, and give the path at which its password is chosen."""
    account = named(name) or User(username=name, password=make_password(None))
    account.is_active = True
    account.full_clean()
    account.save()
    number = urlsafe_base64_encode(str(account.pk).encode())
    return reverse("account:invited", args=[number, default_token_generator.make_token(account)])


def close(account: User) -> None:
    """Signs him out everywhere and voids his invitations. His tournaments stay."""
    account.is_active = False
    account.set_unusable_password()
    account.save()


def may_attempt_login(name: str, caller: str) -> bool:
    """A try is counted before it is judged, or a thousand could be sent at once."""
    LoginAttempt.objects.filter(at__lt=timezone.now() - timedelta(minutes=MINUTES)).delete()
    knock = LoginAttempt.objects.create(name=name, caller=caller)
    counts = LoginAttempt.objects.aggregate(
        by_both=Count("pk", filter=Q(name=name, caller=caller)),
        by_caller=Count("pk", filter=Q(caller=caller)),
        by_name=Count("pk", filter=Q(name=name)),
    )
    if is_too_many := any(counts[way] > most for way, most in MOST_KNOCKS.items()):
        knock.delete()
    return not is_too_many


def clear_login_attempts(name: str, caller: str) -> None:
    LoginAttempt.objects.filter(name=name, caller=caller).delete()
