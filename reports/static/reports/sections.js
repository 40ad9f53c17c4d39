// Adds, moves and removes sections in place.
// Without this script, the same buttons ask the server to do it.

for (const editor of document.querySelectorAll("[data-sections]")) {
  const form = editor.closest("form");
  const list = editor.querySelector("ol");
  const addButton = editor.querySelector("[value=add]");
  const undoButton = editor.querySelector("[data-undo]");
  const removed = [];

  const input = (row, name) => row.querySelector(`[name=section_${name}]`);
  const place = (row) => [...list.children].indexOf(row);

  // Tick boxes are named by their row's number, which need only be unlike the others'.
  let numbers = list.children.length;
  function blankRow() {
    const row = editor.querySelector("template").content.firstElementChild.cloneNode(true);
    input(row, "number").value = numbers;
    for (const box of row.querySelectorAll("[name$=_new]")) box.name = box.name.replace(/new$/, numbers);
    numbers += 1;
    return row;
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
    add: () => insert(blankRow()),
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
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("input:not([type=file]), .name textarea")) return;
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const row = event.target.closest(".section-row");
    const next = event.shiftKey ? row.previousElementSibling : row.nextElementSibling;
    const column = event.target.closest(".score") ? ".score input" : `[name^=${event.target.name.replace(/\d+$/, "")}]`;
    const fields = [...(next?.querySelectorAll(column) ?? [])];
    const field = fields.find(({ checked }) => checked) ?? fields[0];
    field?.closest("details")?.setAttribute("open", "");
    field?.focus();
    field?.select();
    if (!field && !event.shiftKey) form.querySelector("[data-save]").focus();
  });

  const arrangeButton = editor.querySelector("[data-arrange]");
  arrangeButton?.removeAttribute("hidden");
  arrangeButton?.addEventListener("click", () => {
    arrangeButton.ariaPressed = !editor.classList.toggle("answering");
    list.querySelectorAll("textarea").forEach(fit);
    arrangeButton.scrollIntoView({ block: "nearest" });
  });

  function fit(box) {
    if (CSS.supports("field-sizing", "content") || !box.offsetParent) return;
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  }
  // Once the other scripts have opened the notes that are in use.
  requestAnimationFrame(() => list.querySelectorAll("textarea").forEach(fit));
  list.addEventListener("input", ({ target }) => target.matches("textarea") && fit(target));
}
