"""Simulates a form that a browser opens now and submits later, with all its fields."""

from html.parser import HTMLParser


class OpenForm(HTMLParser):
    def __init__(self, client, address, response=None):
        super().__init__()
        self.client, self.address = client, address
        self.response = response or client.get(address)
        self.values, self._select, self._textarea = {}, None, None
        self.feed(self.response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, is_ticked = attrs.get("name"), "checked" in attrs
        if tag == "input" and attrs.get("type") in ("checkbox", "radio"):
            self.values.setdefault(name, []).extend([attrs.get("value", "on")] * is_ticked)
        elif tag == "input":
            self.values[name] = [attrs.get("value", "")]
        elif tag == "select":
            self._select = name
        elif tag == "option" and ("selected" in attrs or self._select not in self.values):
            self.values[self._select] = [attrs["value"]]
        elif tag == "textarea":
            self._textarea = name

    def handle_data(self, data):
        if self._textarea:
            self.values[self._textarea], self._textarea = [data.lstrip("\n")], None

    def __getitem__(self, name):
        return ",".join(self.values[name])

    @property
    def is_saved(self):
        return self.response.status_code in (204, 302)

    def send(self, edits=None, to=None):
        """Post the form with these edits, and return the next one. An empty list unticks a box."""
        edits = edits or {}
        assert edits.keys() <= self.values.keys(), "The form has no such box."
        response = self.client.post(to or self.address, self.values | edits)
        return OpenForm(self.client, self.address, response)
