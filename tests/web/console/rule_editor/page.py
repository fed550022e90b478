"""Works the editor through the test client, posting what a browser would."""

from html.parser import HTMLParser

from django.urls import reverse


class _Form(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values, self.buttons, self.within = {}, [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "button":
            self.buttons.append(attrs["value"])
        elif tag == "input" and (attrs.get("type") != "checkbox" or "checked" in attrs):
            self.values[attrs["name"]] = attrs.get("value", "on")
        elif tag in ("select", "textarea"):
            self.within, self.values[attrs["name"]] = attrs["name"], ""
        elif tag == "option" and "selected" in attrs:
            self.values[self.within] = attrs["value"]

    def handle_data(self, data):
        if self.lasttag == "textarea" and self.within:
            self.values[self.within] += data

    def handle_endtag(self, tag):
        if tag == "textarea":
            self.within = None


class Page:
    def __init__(self, client, address):
        self.client, self.address = client, address
        self._show(client.get(address))

    @classmethod
    def of_preset(cls, client, key):
        return cls(client, reverse("rules:preset", args=[key]))

    def _show(self, response):
        assert response.status_code == 200
        form, self.response = _Form(response.text), response
        self.values, self.buttons, self.editor = (
            form.values,
            form.buttons,
            response.context["editor"],
        )

    def do(self, button="", typed=None):
        assert button in self.buttons
        assert set(typed or ()) <= set(self.values)
        posted = self.values | (typed or {}) | {"do": button}
        response = self.client.post(self.address, posted, follow=True)
        if response.redirect_chain:
            self.address = response.request["PATH_INFO"]
        self._show(response)
        return self

    def change(self, part, button="", **typed):
        """Open a part, and type in its boxes."""
        if f"open:{part}" in self.buttons:
            self.do(f"open:{part}")
        prefix = "" if part == "rule" else f"{part}-"
        return self.do(button, {prefix + name.replace("__", "-"): v for name, v in typed.items()})

    def button(self, verb):
        return next(value for value in self.buttons if value.startswith(f"{verb}:"))

    def odds(self):
        return self.client.post(reverse("rules:odds"), self.values)

    @property
    def rule(self):
        return self.editor.review.rule

    @property
    def errors(self):
        outline = self.editor.outline
        places = {box.name: box for box in outline.controls}
        places |= {part.id: part for part in (*outline.clauses, *outline.sections)}
        return {name: place.errors for name, place in places.items() if place.errors}
