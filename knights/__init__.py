"""The Django app for knights: their sheets, coats of arms, entry, purses, wounds and seats."""
