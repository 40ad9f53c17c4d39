// Conveniences for forms. Each form also works without them.

for (const form of document.querySelectorAll("form[data-long]")) {
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      form.requestSubmit(form.querySelector("[data-save]"));
    } else if (event.target.matches(".own-fields input")) {
      event.preventDefault();
      const fields = [...form.querySelectorAll("input, textarea")].filter((field) => field.offsetParent);
      fields[fields.indexOf(event.target) + (event.shiftKey ? -1 : 1)]?.focus();
    }
  });
}

// The server knows only its own date, which may not be that of the person who reports.
for (const field of document.querySelectorAll("input[data-today]")) {
  const now = new Date();
  field.valueAsDate = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

for (const button of document.querySelectorAll("[data-confirm]")) {
  button.addEventListener("click", (event) => {
    if (!confirm(button.dataset.confirm)) event.preventDefault();
  });
}

// Fills a field's <datalist> from the server. In a list of names, it completes the last one.
for (const field of document.querySelectorAll("input[list]")) {
  if (!field.list?.dataset.source) continue;

  async function suggest() {
    const { value, dataset, list } = field;
    const chosen = (dataset.separator ? value.split(dataset.separator) : [value]).map((s) => s.trim());
    const typed = chosen.pop();
    const before = value.slice(0, value.trimEnd().length - typed.length);
    const response = await fetch(`${list.dataset.source}?${new URLSearchParams({ q: typed })}`);
    const { names } = await response.json();
    if (field.value !== value) return;
    const prefix = typed ? before : value;
    const fresh = names.filter((name) => !chosen.includes(name));
    list.replaceChildren(...fresh.map((name) => new Option(name, prefix + name)));
  }

  let timer;
  for (const type of ["focus", "input"]) {
    field.addEventListener(type, () => {
      clearTimeout(timer);
      // Offline or signed out, the field simply has no suggestions.
      timer = setTimeout(() => suggest().catch(() => field.list.replaceChildren()), 120);
    });
  }
}

for (const button of document.querySelectorAll("[data-tick-all]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    for (const box of button.form.querySelectorAll("[type=checkbox]")) box.checked = true;
  });
}
