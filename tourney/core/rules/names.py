"""What a knight or a tournament may be called."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator

MAX_NAME = 60


def tidy_name(typed: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError("A name cannot hold control characters.")
    if not any(unicodedata.category(letter)[0] in "LNSP" for letter in name):
        raise ValueError("Give a name.")
    if len(name) > MAX_NAME:
        raise ValueError(f"A name has at most {MAX_NAME} characters; this has {len(name)}.")
    return name


Name = Annotated[str, AfterValidator(tidy_name)]
