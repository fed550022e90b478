"""Recent login attempts, kept in the database so that every server counts them."""

from django.db import models
from django.utils import timezone


class LoginAttempt(models.Model):
    name = models.CharField(max_length=150)
    caller = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"{self.name} from {self.caller}"
