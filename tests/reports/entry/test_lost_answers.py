"""After any edits, Saves, lost answers, reloads and others' Saves, what was called saved is stored.

The test sees a report or a template as cells: a title, a pass mark, tags and sections' numbers.
It keeps its own account of which of them the person has changed, and so of what must be stored.
"""

import random
import re
from copy import copy, deepcopy

import pytest

from reports.entry import saving, template_saving
from tests.reports.tab import Tab

NAMES, TAGS, NUMBERS = "ABC", "xy", ["1", "2", "3"]


class Kind:
    def __init__(self, noun, team, url):
        self.noun, self.url, self.is_report = noun, url, noun == "report"
        self.rows = team.reports if self.is_report else team.templates
        self.title = "title" if self.is_report else "name"
        self.number = "score" if self.is_report else "max_score"
        self.cells = [self.title, "pass_mark", *NAMES, *(TAGS if self.is_report else "")]

    def open(self, client):
        if row := self.rows.first():
            return Tab(client, self.url(f"{self.noun}_edit", row.pk))
        tab = Tab(client, self.url(f"{self.noun}_new"))
        return tab.fill({self.title: "1", "pass_mark": "1"}).sections()

    def stored(self):
        if not self.rows.exists():
            return dict.fromkeys(self.cells)
        state = (saving if self.is_report else template_saving).version_of(self.rows.get()).state
        cells = {s.name: f"{getattr(s, self.number):.0f}" for s in state.sections}
        assert len(cells) == len(state.sections)
        cells |= {self.title: getattr(state, self.title), "pass_mark": f"{state.pass_mark:.0f}"}
        cells |= dict.fromkeys(getattr(state, "tags", ()), "on")
        return dict.fromkeys(self.cells) | cells

    def shown(self, tab):
        values = tab.values
        cells = dict(zip(values["section_name"], values[f"section_{self.number}"], strict=True))
        cells |= {name: values[name][0] for name in (self.title, "pass_mark")}
        cells |= dict.fromkeys(re.findall(r"\w", "".join(values["tags"])), "on")
        return {cell: cells.get(cell) for cell in self.cells}

    def edit(self, tab, chance):
        cell, number = chance.choice(self.cells), chance.choice(NUMBERS)
        columns = [values for name, values in tab.values.items() if name.startswith("section_")]
        names = tab.values["section_name"]
        if cell in TAGS:
            tab.fill(tags=";".join({tag for tag in TAGS if self.shown(tab)[tag]} ^ {cell}))
        elif cell not in NAMES:
            tab.fill({cell: number})
        elif cell in names and chance.random() < 0.3:
            index = names.index(cell)
            for values in columns:
                del values[index]
        else:
            if cell not in names:
                index = chance.randint(0, len(names))
                for values in columns:
                    values.insert(index, cell if values is names else "")
            tab.values[f"section_{self.number}"][names.index(cell)] = number


class Person:
    """Acts on a form as `keep.js` lets them."""

    def __init__(self, kind, client, chance):
        self.kind, self.client, self.chance = kind, client, chance
        self.held_up = []
        self.open()

    def open(self):
        self.tab = self.kind.open(self.client)
        self.base = self.kind.stored()  # What their changes are changes of.
        self.clashes = {}  # A cell → its radio buttons' name, the other's value and their own.
        self.alone = True

    def meant(self):
        cells = self.kind.shown(self.tab)
        for cell, (radio, theirs, mine) in self.clashes.items():
            if cells[cell] == mine and self.tab.values.get(radio) == ["theirs"]:
                cells[cell] = theirs
        return cells

    def edit(self):
        self.kind.edit(self.tab, self.chance)

    def choose(self):
        for radio, *_ in self.clashes.values():
            self.tab.fill({radio: self.chance.choice(["mine", "theirs"])})

    def reload(self):
        self.tab.press(action="restore")

    def save_unheard(self):
        self.save(heard=False)

    def save_held_up(self):
        self.held_up.append(self.request())

    def request(self):
        self.tab.fill(sent=str(int(self.tab.values["sent"][0] or 0) + 1))
        request = copy(self.tab)
        request.values = deepcopy(self.tab.values)
        return request

    def save(self, heard=True):
        request = self.request()
        before, meant, shown = self.kind.stored(), self.meant(), self.kind.shown(self.tab)
        changed = {cell for cell in meant if meant[cell] != self.base[cell]}
        both = {cell for cell in changed if before[cell] not in (self.base[cell], meant[cell])}
        unsettled = any(
            shown[cell] == mine and not self.tab.values.get(radio)
            for cell, (radio, _, mine) in self.clashes.items()
        )
        response = request.press()
        assert response.status_code == (409 if both or unsettled else 302)
        if response.status_code == 409:
            assert self.kind.stored() == before
            if heard:
                self.see_clashes(request, both, before)
            return
        expected = before | {cell: meant[cell] for cell in changed}
        assert self.kind.stored() == expected
        self.base = meant
        said = self.client.get(response.url).text
        while self.held_up:
            self.held_up.pop().press()
            assert self.kind.stored() == expected
        assert ("Their changes are kept" in said) or expected == shown
        if self.alone:
            assert expected == shown
            assert "Their changes are kept" not in said
            order = self.kind.rows.get().sections.values_list("name", flat=True)
            assert list(order) == list(filter(None, self.tab.values["section_name"]))
        if heard:
            self.open()

    def see_clashes(self, page, new, stored):
        self.tab, shown = page, self.kind.shown(page)
        earlier = {cell: was for cell, was in self.clashes.items() if was[2] == shown[cell]}
        self.clashes = {}
        for what, radio in re.findall(r'<legend>(.*?)</legend>.*?name="(.*?)"', page.text, re.S):
            cell = what[-2] if what.endswith("”") else what.lower().replace(" ", "_")
            theirs = stored[cell] if cell in new else earlier[cell][1]
            self.clashes[cell] = radio, theirs, shown[cell]
        assert page.text.count("<legend>") == len(self.clashes)
        assert self.clashes.keys() == new | earlier.keys()
        self.base |= {cell: stored[cell] for cell in new}


STEPS = {"edit": 8, "save_unheard": 4, "save": 2, "choose": 3, "reload": 1, "save_held_up": 1}


@pytest.mark.parametrize("seed", [0, 7, 46])
@pytest.mark.parametrize("noun", ["report", "template"])
def test_what_the_screen_last_called_saved_is_stored(noun, seed, team, owner, client_for, url):
    chance, kind = random.Random(seed), Kind(noun, team, url)
    me, other = Person(kind, client_for(owner), chance), client_for(owner)
    for _ in range(80):
        getattr(me, *chance.choices(list(STEPS), list(STEPS.values())))()
        if seed and kind.rows.exists() and chance.random() < 0.2:
            tab = kind.open(other)
            kind.edit(tab, chance)
            kind.edit(tab, chance)
            assert tab.press().status_code == 302
            me.alone = False
