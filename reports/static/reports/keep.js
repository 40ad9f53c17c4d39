// Keeps what was typed in a form until it is saved.
//
// The form is posted from here, so a Save that fails leaves the page as it is. If the form has a
// stamp, a draft also waits on the device, and comes back when the form is opened again.
// No name is global, because a page that the server sends back runs this script a second time.

for (const notice of document.querySelectorAll("[data-keep]")) {
  const form = notice.closest("form");
  const { csrfmiddlewaretoken: token, stamp, sent } = form.elements;
  const address = form.getAttribute("action") || location.href;
  const posted = "posted" in notice.dataset;

  function contents(submitter) {
    const fields = new URLSearchParams(new FormData(form, submitter));
    fields.delete(token.name);
    return fields.toString();
  }

  // A page that answers a POST shows nothing but unsaved typing. `sent` is among the contents, so
  // a form that has been sent stays unsaved even if it is put back as it was.
  let saved = posted ? null : contents();
  let leaving = false;
  const unsaved = () => contents() !== saved;
  let kept = saved;

  function keepDraft() {
    kept = contents();
    if (!stamp) return false;
    if (!unsaved()) return drafts.remove(stamp.value);
    const title = (form.elements.title ?? form.elements.name)?.value || "Untitled";
    const subject = form.querySelector("input[name=subject]")?.value;
    const about = subject ? `${title}, ${subject}` : title;
    return drafts.keep(stamp.value, { fields: kept, search: location.search, title: about, at: Date.now() });
  }

  function forget() {
    saved = contents();
    keepDraft();
  }

  function show(element) {
    element.scrollIntoView({ block: "center" });
    if (!element.matches("input, textarea, select")) element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }

  function say(...parts) {
    notice.replaceChildren(...parts);
    notice.hidden = false;
    show(notice);
  }

  function askToSignIn(href) {
    const link = Object.assign(document.createElement("a"), { href, textContent: "Sign in" });
    if (keepDraft()) link.addEventListener("click", () => (leaving = true));
    else link.target = "_blank";
    say("Not saved, because you are signed out. What you typed is kept. ", link, ", and save again.");
  }

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  const post = (fields) =>
    fetch(address, {
      method: "POST",
      headers: { "X-Keep": "1" },
      body: new URLSearchParams(`${token.name}=${token.value}&${fields}`),
      signal: AbortSignal.timeout(60_000),
    });

  async function answerTo(fields) {
    let response = await post(fields);
    if (response.status === 403) {
      // Signing in or out in another tab has changed the token.
      const again = await fetch(location.href);
      if (again.redirected) return { response: again };
      const page = parse(await again.text());
      const person = page.querySelector("[data-person]")?.dataset.person;
      if (person && person !== notice.dataset.keep) return { response, stranger: true };
      const fresh = page.querySelector(`[name=${token.name}]`)?.value;
      if (fresh) {
        token.value = fresh;
        response = await post(fields);
      }
    }
    return { response, html: await response.text() };
  }

  async function ask(fields) {
    form.inert = true;
    const answer = await answerTo(fields).catch(() => ({}));
    form.inert = answer.response?.status === 204;
    return { ...answer, page: parse(answer.html ?? "") };
  }

  // The new page may have another stamp. It removes the former one's draft once it has its own.
  function replacePage(html, formerStamp) {
    window.formerStamp = formerStamp;
    document.open();
    document.write(html);
    document.close();
  }

  async function send(fields, saving) {
    const { response, html, page, stranger } = await ask(fields);
    // A proxy's error may come after the site has saved it.
    const doubt = saving ? ", so this may not be saved" : "";
    if (!response) {
      say(`The site did not answer${doubt}. What you typed is still here: check your connection, and try again.`);
    } else if (stranger) {
      say("Not saved, because someone else has signed in on this device. Sign in again in another tab, and then save.");
    } else if (response.redirected) {
      askToSignIn(response.url);
    } else if (response.status === 204) {
      forget();
      location.assign(response.headers.get("Location"));
    } else if (page.querySelector("[data-keep]")) {
      replacePage(html, stamp?.value);
    } else if (response.status >= 500) {
      say(`The site answered with error ${response.status}${doubt}. What you typed is still here: try again.`);
    } else {
      const reason = page.querySelector("[data-reason]")?.textContent ?? "";
      say(`Not saved: the site answered with error ${response.status}. ${reason} What you typed is still here.`);
    }
  }

  // The server lays the draft out again, since it may have other sections than this page.
  async function restore(draft) {
    const fields = new URLSearchParams(draft.fields);
    // Another tab may still show it. Until it has been sent, the two are separate forms.
    if (!fields.get(sent.name)) fields.set(stamp.name, newStamp());
    const { html, page } = await ask(`${fields}&action=restore`);
    if (page.querySelector("[data-keep]")) return replacePage(html, draft.stamp);
    say("What you typed earlier is kept, but the site could not show it. Check your connection, and go on with it below.");
    offer(draft);
  }

  const newStamp = () =>
    Array.from(crypto.getRandomValues(new Uint8Array(16)), (n) => n.toString(16).padStart(2, "0")).join("");

  function offer(draft) {
    const template = form.querySelector("[data-offer]");
    const line = template.content.firstElementChild.cloneNode(true);
    const when = new Date(draft.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    line.querySelector("span").textContent = `“${draft.title}” (${when})`;
    line.addEventListener("click", (event) => {
      if (!event.target.matches("a")) return;
      event.preventDefault();
      if (event.target.matches("[data-continue]")) {
        if (unsaved() && !keepDraft() && !confirm("Discard what is in the form now?")) return;
        restore(draft);
      } else if (confirm(`Discard “${draft.title}”?`)) {
        drafts.remove(draft.stamp);
      } else {
        return;
      }
      line.remove();
    });
    template.before(line);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.inert) return;
    const saving = event.submitter?.name !== "action";
    if (saving && sent) sent.value = Number(sent.value) + 1;
    keepDraft();
    send(contents(event.submitter), saving);
  });

  for (const type of ["input", "change"]) form.addEventListener(type, keepDraft);
  // The admin's widgets change values without either event. A draft that another tab has taken
  // over comes back only if the typing goes on here.
  document.addEventListener("visibilitychange", () => contents() !== kept && keepDraft());

  addEventListener("signout", () => (leaving = true));
  addEventListener("pageshow", ({ persisted }) => {
    leaving = false;
    // Coming back to a form that was saved, the next Save would be taken for a change of that one.
    if (persisted && form.inert) location.reload();
  });
  addEventListener("beforeunload", (event) => {
    if (!unsaved() || leaving) return;
    keepDraft(); // Which makes it the latest, and so the one that a reload brings back.
    event.preventDefault();
  });

  for (const link of form.querySelectorAll("[data-discard]")) {
    link.addEventListener("click", (event) => {
      if (!unsaved() || confirm("Discard what you typed?")) forget();
      else event.preventDefault();
    });
  }
  for (const link of form.querySelectorAll("[data-leave]")) {
    const search = new URLSearchParams(location.search);
    search.set("beside", stamp.value);
    link.search = search;
    link.addEventListener("click", () => (leaving = keepDraft()));
  }

  if (posted && keepDraft() && window.formerStamp !== stamp.value) drafts.remove(window.formerStamp);

  // A link may say what to start on. A draft of something else is then only offered.
  const others = drafts.all().filter((draft) => draft.stamp !== stamp.value);
  const fitting = !posted && others.find(({ search }) => !location.search || search === location.search);
  for (const draft of others) if (draft !== fitting) offer(draft);
  if (fitting) restore(fitting);

  // The page is written over the one before it, and would stay scrolled as that was.
  if (posted) {
    const wrong = form.querySelector("[aria-invalid=true], .errors :is(input, textarea)");
    const first = wrong ?? form.querySelector(".errornote:not([hidden]), [role=alert]:not([hidden]), [autofocus], [role=status]");
    if (first) show(first);
  }
}
