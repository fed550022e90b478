"""The public view of a tournament, which feeds the board, the phones and `results.json`.

It is built from the public `ReadScope`, so a character sheet, a masked knight's name or a pass
that has not been shown cannot reach them. A roll's working goes only to its roller's phone.
"""

from tourney.web.public.tournament import Public

__all__ = ["Public"]
