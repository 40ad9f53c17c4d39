// Fills the filters' suggestions when they are first needed.
const filters = document.querySelector("form[data-choices]");
const panel = filters.querySelector("details");
let requested = false;

async function suggest() {
  if (requested) return;
  requested = true;
  try {
    const choices = await (await fetch(filters.dataset.choices)).json();
    for (const [filter, names] of Object.entries(choices)) {
      const options = names.map((name) => new Option("", name));
      document.getElementById(`${filter}-choices`)?.replaceChildren(...options);
    }
  } catch {
    requested = false; // Names can still be typed, and the next opening asks again.
  }
}
panel.addEventListener("toggle", suggest);
if (panel.open) suggest();

// A browser cannot point out a half-typed date while the panel hides it.
filters.addEventListener("invalid", () => (panel.open = true), true);

// After Back, the boxes would hold the filters of the page that was left.
addEventListener("pageshow", ({ persisted }) => persisted && filters.reset());

// Keeps empty boxes out of the address, which people share and bookmark.
filters.addEventListener("formdata", ({ formData }) => {
  for (const name of new Set(formData.keys())) {
    const values = formData.getAll(name).filter((value) => value.trim());
    formData.delete(name);
    for (const value of values) formData.append(name, value);
  }
});

const menu = document.querySelector("details.export");
document.addEventListener("click", ({ target }) => {
  if (!target.closest(".export summary")) menu.open = false;
});
menu.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

const bulk = document.getElementById("bulk");
if (bulk) {
  const boxes = [...document.querySelectorAll("input[name=report]")];
  const all = document.querySelector("[data-choose-all]");
  function count() {
    const chosen = boxes.filter((box) => box.checked).length;
    bulk.querySelector("output").value = `${chosen} chosen`;
    all.checked = chosen === boxes.length;
    all.indeterminate = chosen > 0 && !all.checked;
  }
  all.hidden = false;
  all.addEventListener("change", () => {
    for (const box of boxes) box.checked = all.checked;
    count();
  });
  for (const box of boxes) box.addEventListener("change", count);
  addEventListener("pageshow", count);
  bulk.elements.tags.addEventListener("focus", suggest);
}
