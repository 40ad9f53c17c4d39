// The report form's running result, and what leads through a checklist.
// The server works out the same result, in `verdict.py`.

for (const editor of document.querySelectorAll("[data-sections].scored")) {
  const form = editor.closest("form");
  const list = editor.querySelector("ol");
  const nextButton = form.querySelector("[data-next]");
  const MOST_TAPS = 10; // Whole scores up to this maximum fit in two lines of a narrow phone.

  const input = (row, name) => row.querySelector(`[name=section_${name}]`);
  const chosen = (row) => row.querySelector(".answers [data-worth]:checked");

  // Whole hundredths, since sums of binary fractions drift. Null if empty, NaN if unreadable.
  function hundredths(typed) {
    const text = typed.normalize("NFKC").trim().replace(",", ".").replace("−", "-");
    if (!text) return null;
    return /^[+-]?(\d+(\.\d{0,2})?|\.\d{1,2})$/.test(text) ? Math.round(text * 100) : NaN;
  }

  const formatted = (amount) => (amount / 100).toLocaleString("en", { minimumFractionDigits: 2 });

  function read(row) {
    const answer = chosen(row);
    const score = hundredths(answer ? answer.dataset.worth : input(row, "score").value);
    const maximum = hundredths(input(row, "max_score").value) ?? NaN;
    return {
      row,
      score,
      maximum,
      name: input(row, "name").value.trim(),
      answered: Boolean(answer) || score !== null,
      wrong: Number.isNaN(score) || (score !== null && score > maximum),
      loses: score !== null && score < maximum,
      critical: Boolean(row.querySelector("[name^=critical_]")),
      required: Boolean(row.querySelector("[name^=required_]")),
    };
  }

  const sections = () => [...list.children].map(read).filter(({ name, answered }) => name || answered);

  function verdict(all, percent) {
    const failed = all.filter(({ critical, loses }) => critical && loses);
    if (failed.length) return `✗ fail: ${failed.map(({ name }) => name).join(", ")}`;
    const missing = all.filter(({ required, answered }) => required && !answered).length;
    if (missing) return `incomplete: ${missing} required to go`;
    const mark = hundredths(form.elements.pass_mark.value.replace(/%\s*$/, "")) ?? NaN;
    return percent !== null && !Number.isNaN(mark) && (percent >= mark ? "✓ pass" : "✗ fail");
  }

  function showResult(all) {
    const scored = all.filter(({ score }) => score !== null && !Number.isNaN(score));
    const total = scored.reduce((sum, { score }) => sum + score, 0);
    const outOf = scored.reduce((sum, { maximum }) => sum + maximum, 0);
    const wrong = all.filter((section) => section.wrong).length;
    const open = all.filter(({ answered }) => !answered).length;
    // In hundredths, and rounded before it meets the pass mark.
    const percent = outOf > 0 && !wrong ? Math.sign(total) * Math.round(Math.abs(total * 10_000) / outOf) : null;
    const progress = form.querySelector(".save-bar progress");
    form.querySelector("#total").value = scored.length ? formatted(total) : "–";
    form.querySelector("#total-note").textContent = [
      scored.length && !Number.isNaN(outOf) && `of ${formatted(outOf)}`,
      percent !== null && `${percent / 100}%`,
      verdict(all, percent),
      !progress && open && `${open} unscored`,
      wrong && `${wrong} to correct`,
    ].filter(Boolean).join(" · ");
    if (!progress) return;
    Object.assign(progress, { max: all.length || 1, value: all.length - open, hidden: false });
    form.querySelector("#answered").textContent = `${all.length - open} of ${all.length} answered`;
    nextButton.hidden = !open;
  }

  function update() {
    for (const { row, wrong, loses, score } of [...list.children].map(read)) {
      const field = input(row, "score");
      if (wrong) field.ariaInvalid = "true";
      else if (field.value !== field.defaultValue || !field.hasAttribute("aria-describedby")) field.ariaInvalid = null;
      row.classList.toggle("loses", loses);
      row.classList.toggle("found", loses || input(row, "notes").value !== "");
      for (const tap of row.querySelectorAll(".taps button")) tap.ariaPressed = tap.value * 100 === score;
    }
    showResult(sections());
  }

  // On a phone, a small whole score is one tap too.
  function offerTaps(row) {
    row.querySelector(".taps")?.remove();
    const maximum = read(row).maximum / 100;
    if (row.querySelector(".answers") || !Number.isInteger(maximum) || maximum < 1 || maximum > MOST_TAPS) return;
    const taps = Object.assign(document.createElement("div"), { className: "taps" });
    for (let value = 0; value <= maximum; value += 1) {
      taps.append(Object.assign(document.createElement("button"), { type: "button", value, textContent: value }));
    }
    row.querySelector(".score").prepend(taps);
  }

  const unansweredAfter = (row) =>
    sections().find((each) => !each.answered && row.compareDocumentPosition(each.row) & Node.DOCUMENT_POSITION_FOLLOWING);

  // An answer that loses points stays in view, with its note. Any other brings the next item up.
  function leadOn(row) {
    const target = read(row).loses ? row : unansweredAfter(row)?.row;
    target?.scrollIntoView({ block: "nearest" });
  }

  let last = null; // The row that the person was at.
  list.addEventListener("focusin", ({ target }) => (last = target.closest(".section-row")));

  list.addEventListener("input", ({ target }) => {
    const row = target.closest(".section-row");
    if (target.matches(".answers input")) input(row, "score").value = "";
    if (target.name === "section_name") row.querySelector(".question").textContent = target.value;
    if (target.name === "section_max_score") {
      row.querySelector(".out-of").textContent = target.value && `of ${target.value}`;
      if (nextButton) offerTaps(row);
    }
  });

  list.addEventListener("change", ({ target }) => {
    if (target.matches("[data-worth]")) leadOn((last = target.closest(".section-row")));
  });

  list.addEventListener("click", ({ target }) => {
    const row = target.closest(".section-row");
    if (target.matches("[data-note]")) {
      row.classList.add("noting");
      input(row, "notes").focus();
    } else if (target.matches(".taps button")) {
      input(row, "score").value = target.value;
      input(row, "score").dispatchEvent(new Event("input", { bubbles: true }));
      leadOn((last = row));
    }
  });

  // A key picks the next answer that starts with it or, failing that, the one that is worth it.
  list.addEventListener("keydown", (event) => {
    const group = event.target.closest(".answers");
    if (!group || event.ctrlKey || event.metaKey || event.altKey) return;
    const answers = [...group.querySelectorAll("[data-worth]")];
    const key = event.key.toLowerCase();
    let fitting = answers.filter(({ value }) => key.length === 1 && value.toLowerCase().startsWith(key));
    if (!fitting.length) fitting = answers.filter(({ dataset }) => dataset.worth && dataset.worth * 1 === parseInt(key, 10));
    if (key === "backspace" || key === "delete") {
      group.querySelector(".clear input").click();
      answers[0].focus();
    } else if (fitting.length) {
      const answer = fitting[(fitting.findIndex(({ checked }) => checked) + 1) % fitting.length];
      answer.focus();
      answer.click();
    } else {
      return;
    }
    event.preventDefault();
  });

  // “No answer” only clears. Left checked, it would take the group's focus while out of sight.
  list.addEventListener("change", ({ target }) => {
    if (!target.matches(".clear input")) return;
    target.checked = false;
    target.closest(".answers").querySelector("input").focus();
  });

  nextButton?.addEventListener("click", () => {
    const { row } = (last?.isConnected && unansweredAfter(last)) || sections().find(({ answered }) => !answered);
    row.scrollIntoView({ block: "center" });
    [...row.querySelectorAll(".score :is(input, button)")].find((each) => each.offsetParent)?.focus({ preventScroll: true });
    last = row;
  });

  if (nextButton) [...list.children].forEach(offerTaps);
  form.addEventListener("input", update);
  update();
}
