// The import pages work without this. It refreshes the preview and the progress in place.

const COMPANION = /^(notes?|comments?|remarks?|feedback)( \(\d+\))?$|\bmax(imum)?( points| score)?$/i;
// Only the server can see into a workbook.
const EXPORT = /^(PK|id,title,author,|"import_line")/;

async function fetchPage(options) {
  const response = await fetch(location.href, options);
  if (response.status >= 500) throw new Error(response.statusText);
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

function refuseLargeFiles(input) {
  input.addEventListener("change", async () => {
    const file = input.files[0];
    const mayBeExport = EXPORT.test(await file?.slice(0, 100).text());
    const limit = Number(mayBeExport ? input.dataset.exportLimit : input.dataset.limit);
    const tooLarge = file?.size > limit;
    input.setCustomValidity(tooLarge ? `The file is larger than ${limit / 2 ** 20} MB.` : "");
    if (tooLarge) input.reportValidity();
  });
}

// A refresh never replaces a field, so it cannot undo what was ticked or typed while it was on its
// way. Only another header, which has other columns, replaces the whole form.
function refreshPreviewOnChange(form) {
  let stale = false;
  let running = false;
  let timer;
  let released = Promise.resolve();

  async function refresh() {
    clearTimeout(timer);
    stale = true;
    form.setAttribute("aria-busy", "true");
    form.elements.start.disabled = false; // The server checks, so a press need not wait.
    if (running) return;
    running = true;
    while (stale) {
      stale = false;
      const page = await fetchPage({ method: "POST", body: new FormData(form) }).catch(() => null);
      await released;
      if (!stale) show(form, page?.getElementById("choices"));
    }
    running = false;
    form.removeAttribute("aria-busy");
  }

  form.addEventListener("input", (event) => {
    if (!event.target.matches("[type=text], [type=number]")) return;
    form.elements.start.disabled = false;
    clearTimeout(timer);
    timer = setTimeout(refresh, 600);
  });
  form.addEventListener("change", refresh);
  // Nothing moves between the press and the release of a click.
  form.addEventListener("pointerdown", () => {
    released = new Promise((resolve) => {
      for (const type of ["pointerup", "pointercancel", "change"]) {
        addEventListener(type, () => setTimeout(resolve), { once: true });
      }
      setTimeout(resolve, 1500);
    });
  });
  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    if (button?.name === "start") return;
    event.preventDefault();
    if (button?.name === "answer") answer(form, button);
    refresh();
  });
}

function answer(form, button) {
  const [name, value] = button.value.split("=");
  const field = form.elements[name];
  if (field.options && ![...field.options].some((option) => option.value === value)) {
    field.add(new Option(value, value));
  }
  field.value = value;
  for (const other of button.parentElement.children) other.ariaPressed = other === button;
}

function show(form, fresh) {
  const part = (root, id) => root.querySelector(`[id="${id}"]`);
  if (!fresh) {
    part(form, "summary").textContent = "The preview could not be updated. Your choices are kept.";
    return;
  }
  if (fresh.elements.header.value !== form.elements.header.value) {
    const focused = document.activeElement.id;
    form.replaceChildren(...fresh.childNodes);
    document.getElementById(focused)?.focus({ preventScroll: true });
    return revealTickButtons();
  }
  // An answered question stays where it is, so that the next one does not slide under the pointer.
  for (const question of [...part(form, "questions").children]) {
    const again = part(fresh, question.id);
    const answered = question.matches("#question-words, :has([aria-pressed])");
    if (again && again.textContent !== question.textContent) question.replaceWith(again);
    else if (!again && !answered) question.remove();
    question.classList.toggle("answered", !again);
    question.firstElementChild.role = again ? "alert" : null;
  }
  for (const list of ["questions", "words"]) {
    const added = [...part(fresh, list).children].filter((item) => !part(form, item.id));
    part(form, list).append(...added);
  }
  // If the page got shorter, the browser would scroll it.
  const plan = part(form, "plan");
  plan.style.minHeight = `${Math.max(0, innerHeight - plan.getBoundingClientRect().top - 140)}px`;
  for (const id of ["plan", "summary"]) part(form, id)?.replaceChildren(...part(fresh, id).childNodes);
  part(form, "start")?.toggleAttribute("disabled", part(fresh, "start")?.disabled ?? true);
}

function revealTickButtons() {
  document.querySelector("#scores .actions")?.removeAttribute("hidden");
}

function tickManyAtOnce(form) {
  let last = 0;
  form.addEventListener("click", (event) => {
    const boxes = [...form.querySelectorAll("[name=sections]")];
    const index = boxes.indexOf(event.target);
    const action = event.target.dataset.tick;
    // Not the columns that already hold the title or the like.
    const taken = [...form.querySelectorAll("select[name^=column_], select[name^=second_], [name=more_tags]:checked, [name=notes]:checked")]
      .filter((field) => field.offsetParent)
      .map((field) => field.value);
    const tick = (from, to, checked) => {
      for (const box of boxes.slice(from, to + 1)) {
        box.checked = checked && !taken.includes(box.value) && !COMPANION.test(box.value);
      }
    };
    if (index >= 0) {
      if (event.shiftKey) tick(Math.min(last, index), Math.max(last, index), event.target.checked);
      last = index;
    } else if (action) {
      const ticked = boxes.map((box) => box.checked);
      if (action === "range") tick(Math.max(ticked.indexOf(true), 0), ticked.lastIndexOf(true), true);
      else tick(0, boxes.length, action === "all");
      form.dispatchEvent(new Event("change"));
    }
  });
  revealTickButtons();
}

async function followProgress() {
  // A failed request is an outage, which the import survives: keep asking.
  const page = await fetchPage().catch(() => null);
  if (page && !page.querySelector("#progress[data-running]")) return location.reload();
  if (page) document.getElementById("status").replaceWith(page.getElementById("status"));
  setTimeout(followProgress, 1000);
}

document.querySelectorAll("input[data-limit]").forEach(refuseLargeFiles);
document.querySelectorAll("#choices").forEach(refreshPreviewOnChange);
document.querySelectorAll("#choices").forEach(tickManyAtOnce);
if (document.querySelector("#progress[data-running]")) setTimeout(followProgress, 500);
