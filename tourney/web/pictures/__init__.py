"""The contests' pictures, laid out from a rule and the steps shown so far, with no database.

    entrants = [Contestant(knight.name, knight.arms, is_player) for ...]    # in slot order
    steps = [step for played in rounds for step in played.beats]           # those shown so far
    picture = draw(rule, entrants, steps, end=rounds[-1].end)

    <head>  {% include "web/pictures/styles.html" %}
    <body>  {% include "web/pictures/picture.html" %}    with `picture` in the context

The picture fills its box, which must have a height of its own. Any shape from square to twice
as wide will do, and it paints its own ground. Each figure has a plate with his shield, name and
points, and the label of his newest pick or outcome. It is hidden from screen readers, so the page
around it must say the same in words.

A morph animates the newest step, which takes up to `SECONDS`. Inside an element with `data-beat`,
beats.js skips that after a reconnect, and `picture.sounds` are the names for its `data-sounds`.
A keepsake includes the styles `with still=True`, and gives each picture its own `key`.

`actors` reads the steps and chooses who is shown, and each picture has a module that places them.
"""

from tourney.web.pictures.actors import Contestant
from tourney.web.pictures.drawing import SECONDS, Drawing, draw

__all__ = ["SECONDS", "Contestant", "Drawing", "draw"]
