// The import pages work without this. It refreshes the preview and the progress in place.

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

// An answer is shown only if nothing was chosen or typed while it was on its way, so it undoes
// nothing. Import waits for it, so that what is imported is the plan on the screen.
function refreshPreviewOnChange(form) {
  let changes = 0;
  let running = false;
  let timer;
  let released = Promise.resolve();

  function changed(delay = 0) {
    changes += 1;
    form.setAttribute("aria-busy", "true");
    form.elements.start.disabled = true;
    clearTimeout(timer);
    timer = setTimeout(refresh, delay);
  }

  async function refresh() {
    if (running) return;
    running = true;
    let sent, page;
    do {
      sent = changes;
      const body = new URLSearchParams(new FormData(form));
      page = await fetchPage({ method: "POST", body }).catch(() => null);
      await released;
    } while (sent !== changes);
    clearTimeout(timer);
    running = false;
    show(form, page);
    form.removeAttribute("aria-busy");
  }

  const isTyped = (field) => field.matches("[type=text], [type=number]");
  form.addEventListener("input", ({ target }) => isTyped(target) && changed(400));
  form.addEventListener("change", ({ target }) => target.name && !isTyped(target) && changed());
  // Nothing moves between the press and the release of a click.
  form.addEventListener("pointerdown", () => {
    released = new Promise((resolve) => {
      for (const type of ["pointerup", "pointercancel", "change"]) {
        addEventListener(type, () => setTimeout(resolve), { once: true });
      }
      setTimeout(resolve, 1500);
    });
  });
  form.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-role]")) return;
    giveRole(form, target);
    changed();
  });
  form.addEventListener("submit", (event) => {
    const button = event.submitter;
    if (button?.name === "start") return;
    event.preventDefault();
    if (button?.name === "answer") answer(form, ...button.value.split("="));
    changed();
  });
  // Coming back, a browser may put its own values in the fields.
  addEventListener("pageshow", ({ persisted }) => persisted && changed());
}

// To a group of columns, or to a range. A column that has another role keeps it.
function giveRole(form, button) {
  const ends = [...form.querySelectorAll("#range select")].map((select) => Number(select.value));
  const places = button.dataset.places?.trim().split(" ").map(Number);
  for (const select of form.querySelectorAll("[name^='role:']")) {
    const place = Number(select.name.slice(5));
    const meant = places?.includes(place) ?? (Math.min(...ends) <= place && place <= Math.max(...ends));
    const skipped = !places && button.dataset.role && select.matches("[data-companion]");
    if (meant && !skipped && ["", "?", "score"].includes(select.value)) select.value = button.dataset.role;
  }
}

function answer(form, name, value) {
  const field = form.elements[name];
  if (field.options && ![...field.options].some((option) => option.value === value)) {
    field.add(new Option(value, value));
  }
  field.value = value;
}

function show(form, page) {
  const fresh = page?.getElementById("choices");
  if (!fresh) {
    let why = "The plan could not be updated. Press “Update the plan” to try again.";
    if (page) why = "This file has been discarded or imported, or you may no longer import it. Reload the page.";
    if (page?.querySelector("[type=password]")) why = "You are signed out, and your last change was not saved. Reload the page to sign in.";
    document.getElementById("summary").textContent = why;
    return form.classList.add("failed");
  }
  form.classList.remove("failed");
  const focused = document.activeElement.id;
  if (fresh.elements.header.value !== form.elements.header.value) {
    form.replaceChildren(...fresh.childNodes);
  } else {
    // If the page got shorter, the browser would scroll it.
    const plan = document.getElementById("plan");
    plan.style.minHeight = `${Math.max(0, innerHeight - plan.getBoundingClientRect().top - 140)}px`;
    for (const part of fresh.querySelectorAll("[data-live]")) {
      // A part that lists its fields stays while they are the same, and so keeps the caret.
      const old = document.getElementById(part.id);
      const same = part.dataset.live ? old.dataset.live === part.dataset.live : old.innerHTML === part.innerHTML;
      if (!same) old.replaceChildren(...part.childNodes);
      old.dataset.live = part.dataset.live;
    }
    for (const select of fresh.querySelectorAll("[name^='role:']")) {
      const old = document.getElementById(select.id);
      if (old.value !== select.value) old.value = select.value;
    }
    form.elements.plan.value = fresh.elements.plan.value;
    form.elements.start.disabled = fresh.elements.start.disabled;
  }
  document.getElementById(focused)?.focus({ preventScroll: true });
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
if (document.querySelector("#progress[data-running]")) setTimeout(followProgress, 500);
