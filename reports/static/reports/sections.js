// Adds, moves and removes sections in place, and keeps the running total.
// Without this script, the same buttons ask the server to do it.

for (const editor of document.querySelectorAll("[data-sections]")) {
  const form = editor.closest("form");
  const list = editor.querySelector("ol");
  const addButton = editor.querySelector("[value=add]");
  const undoButton = editor.querySelector("[data-undo]");
  const removed = [];

  const input = (row, name) => row.querySelector(`[name=section_${name}]`);
  const place = (row) => [...list.children].indexOf(row);

  // Whole hundredths, since sums of binary fractions drift. Null if empty, NaN if unreadable.
  function hundredths(field) {
    const text = field.value.normalize("NFKC").trim().replace(",", ".").replace("−", "-");
    if (!text) return null;
    return /^[+-]?(\d+(\.\d{0,2})?|\.\d{1,2})$/.test(text) ? Math.round(text * 100) : NaN;
  }

  const formatted = (amount) => (amount / 100).toLocaleString("en", { minimumFractionDigits: 2 });

  function showTotal() {
    const output = form.querySelector("#total");
    if (!output) return;
    let total = 0, outOf = 0, scored = 0, unscored = 0, wrong = 0;
    for (const row of list.children) {
      const field = input(row, "score");
      const score = hundredths(field);
      const maximum = hundredths(input(row, "max_score")) ?? NaN;
      const isWrong = Number.isNaN(score) || (score !== null && score > maximum);
      if (isWrong) {
        field.ariaInvalid = "true";
        wrong += 1;
      } else if (field.value !== field.defaultValue || !field.hasAttribute("aria-describedby")) {
        field.ariaInvalid = null;
      }
      if (score === null) {
        if (input(row, "name").value.trim()) unscored += 1;
      } else if (!Number.isNaN(score)) {
        total += score;
        outOf += maximum;
        scored += 1;
      }
    }
    output.value = scored ? formatted(total) : "–";
    // In hundredths, and rounded before it meets the pass mark, as on the server.
    const percent = outOf > 0 && !wrong ? Math.sign(total) * Math.round(Math.abs(total * 10_000) / outOf) : null;
    const mark = hundredths(form.elements.pass_mark) ?? NaN;
    form.querySelector("#total-note").textContent = [
      scored && !Number.isNaN(outOf) && `of ${formatted(outOf)}`,
      percent !== null && `${percent / 100}%`,
      percent !== null && !Number.isNaN(mark) && (percent >= mark ? "✓ pass" : "✗ fail"),
      unscored && `${unscored} unscored`,
      wrong && `${wrong} to correct`,
    ].filter(Boolean).join(" · ");
  }

  function changed(announcement) {
    editor.querySelector("[data-announcer]").textContent = announcement;
    undoButton.hidden = !removed.length;
    editor.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function insert(row, index) {
    list.insertBefore(row, list.children[index] ?? null);
    input(row, "name").focus();
    return `Section ${place(row) + 1} added`;
  }

  const position = (row) => `Now section ${place(row) + 1} of ${list.children.length}`;

  // A move shifts the neighbour rather than the row, so that the pressed button keeps the focus.
  const actions = {
    add: () => insert(editor.querySelector("template").content.firstElementChild.cloneNode(true)),
    up(row) {
      if (row.previousElementSibling) row.after(row.previousElementSibling);
      return position(row);
    },
    down(row) {
      if (row.nextElementSibling) row.before(row.nextElementSibling);
      return position(row);
    },
    remove(row) {
      const neighbour = row.nextElementSibling ?? row.previousElementSibling;
      (neighbour?.querySelector("[value^=remove]") ?? addButton).focus();
      removed.push([row, place(row)]);
      row.remove();
      return "Section removed";
    },
  };

  editor.addEventListener("click", (event) => {
    const button = event.target.closest("button[name=action]");
    if (!button) return;
    event.preventDefault();
    changed(actions[button.value.split(":")[0]](button.closest("li")));
  });

  undoButton.addEventListener("click", () => changed(insert(...removed.pop())));

  // Enter goes down a column, as in a spreadsheet, and from the last row to the Save button.
  list.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input, .name *")) return;
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const row = event.target.closest("li");
    const next = event.shiftKey ? row.previousElementSibling : row.nextElementSibling;
    const field = next?.querySelector(`[name=${event.target.name}]`);
    field?.focus();
    field?.select();
    if (!field && !event.shiftKey) form.querySelector("[data-save]").focus();
  });

  form.addEventListener("input", showTotal);
  showTotal();

  if (!CSS.supports("field-sizing", "content")) {
    const fit = (box) => {
      box.style.height = "auto";
      box.style.height = `${box.scrollHeight + 2}px`;
    };
    list.querySelectorAll("textarea").forEach(fit);
    list.addEventListener("input", ({ target }) => target.matches("textarea") && fit(target));
  }
}
