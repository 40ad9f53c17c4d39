"""A page's form as a browser without JavaScript would hold and send it."""

import re
from collections import defaultdict
from html import unescape
from html.parser import HTMLParser
from urllib.parse import urlencode


class Controls(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.values = defaultdict(list)
        self.checkboxes, self.radios = {}, set()
        self.open = self.select = None
        self.inert = False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        self.inert |= tag == "template"
        if self.inert or "__prefix__" in (name or ""):
            return
        if tag == "select":
            self.select = name
        elif tag == "option" and "selected" in attrs:
            self.values[self.select].append(attrs["value"])
        elif tag == "textarea":
            self.open = name
            self.values[name].append("")
        elif tag == "input" and attrs.get("type") == "checkbox":
            self.checkboxes[name] = attrs.get("value", "on")
            if "checked" in attrs:
                self.values[name].append(self.checkboxes[name])
        elif tag == "input" and attrs.get("type") == "radio":
            self.radios.add(name)
            if "checked" in attrs:
                self.values[name].append(attrs["value"])
        elif tag == "input" and name and attrs.get("type") != "submit":
            self.values[name].append(attrs.get("value") or "")

    def handle_data(self, data):
        if self.open:
            self.values[self.open][-1] += re.sub(r"\r?\n", "\r\n", data.removeprefix("\n"))

    def handle_endtag(self, tag):
        self.open = None
        self.inert &= tag != "template"


class Tab:
    def __init__(self, client, url):
        self.client, self.url = client, url
        self.show(client.get(url))
        assert self.response.status_code == 200

    def show(self, response):
        self.response = response
        self.text = unescape(response.text)
        controls = Controls(response.text)
        self.values, self.checkboxes = controls.values, controls.checkboxes
        self.radios = controls.radios

    def fill(self, fields=None, /, **more):
        for name, value in {**(fields or {}), **more}.items():
            self.values[name] = value if isinstance(value, list) else [value]
        return self

    def sections(self, *rows):
        """Each row is `(name, score, maximum, notes)`, or a beginning of that."""
        for name in self.values:
            if name.startswith("section_"):
                self.values[name] = [""] * len(rows)
        for column, name in enumerate(("name", "score", "max_score", "notes", "key")):
            self.values[f"section_{name}"] = [(*row, "", "", "", "")[column] for row in rows]
        return self

    def tick(self, name):
        return self.fill({name: self.checkboxes[name]})

    def choose(self, value):
        """Picks this value in every clash."""
        return self.fill({name: value for name in self.radios if name.startswith("keep-")})

    def press(self, **button):
        """Sends the form. A page that comes back replaces it; after a redirect it can be resent."""
        body = urlencode({**self.values, **button}, doseq=True)
        response = self.client.post(self.url, body, "application/x-www-form-urlencoded")
        if response.status_code != 302:
            self.show(response)
        return response
