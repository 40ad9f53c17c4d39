// Keeps what was typed in a long form until it is saved.
//
// The form is posted from here, so a Save that fails leaves the page as it is. A copy also waits in
// this tab's storage, and comes back after a reload, Back, or signing in again.
// No name is global, because a page that the server sends back runs this script a second time.

for (const notice of document.querySelectorAll("[data-keep]")) {
  const form = notice.closest("form");
  const token = form.elements.csrfmiddlewaretoken;
  const address = form.getAttribute("action") || location.href;
  const slot = `unsaved ${notice.dataset.keep} ${location.pathname}`;

  function contents(submitter) {
    const fields = new URLSearchParams(new FormData(form, submitter));
    fields.delete(token.name);
    return fields.toString();
  }

  // A page that answers a POST shows nothing but unsaved typing.
  let saved = "posted" in notice.dataset ? null : contents();
  let waiting = null; // A copy that is still on its way back into the form.
  let leaving = false;
  const unsaved = () => contents() !== saved;

  // False if the browser has no room for it, or allows no storage.
  function keepCopy() {
    try {
      if (unsaved()) sessionStorage.setItem(slot, contents());
      else if (!waiting) sessionStorage.removeItem(slot);
      return true;
    } catch {
      return false;
    }
  }

  function forget() {
    [saved, waiting] = [contents(), null];
    keepCopy();
  }

  function say(...parts) {
    notice.replaceChildren(...parts);
    notice.hidden = false;
    notice.focus();
  }

  function askToSignIn(href) {
    const link = Object.assign(document.createElement("a"), { href, textContent: "Sign in" });
    if (keepCopy()) link.addEventListener("click", () => (leaving = true));
    else link.target = "_blank";
    say("Not saved, because you are signed out. What you typed is kept. ", link, ", and save again.");
  }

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
      token.value = parse(await again.text()).querySelector(`[name=${token.name}]`)?.value ?? "";
      if (token.value) response = await post(fields);
    }
    return { response, html: await response.text() };
  }

  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  async function send(fields) {
    form.inert = true;
    const { response, html } = await answerTo(fields).catch(() => ({}));
    form.inert = response?.status === 204;
    if (!response) {
      say("The site did not answer. What you typed is still here: check your connection, and try again.");
    } else if (response.redirected) {
      askToSignIn(response.url);
    } else if (response.status === 204) {
      forget();
      location.assign(response.headers.get("Location"));
    } else if (parse(html).querySelector("[data-keep]")) {
      document.open();
      document.write(html);
      document.close();
    } else {
      const reason = parse(html).querySelector("[data-reason]")?.textContent ?? "";
      say(`Not saved: the site answered with error ${response.status}. ${reason} What you typed is still here.`);
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keepCopy();
    if (!form.inert) send(contents(event.submitter));
  });

  form.addEventListener("change", keepCopy);
  document.addEventListener("visibilitychange", keepCopy);
  addEventListener("pagehide", keepCopy);
  addEventListener("pageshow", ({ persisted }) => persisted && (form.inert = leaving = false));
  addEventListener("beforeunload", (event) => {
    if (unsaved() && !leaving) event.preventDefault();
  });

  for (const link of form.querySelectorAll("[data-discard]")) {
    link.addEventListener("click", (event) => {
      if (!unsaved() || confirm("Discard what you typed?")) forget();
      else event.preventDefault();
    });
  }

  // The server lays the copy out again, since it may have other sections than this page.
  try {
    if (saved !== null) waiting = sessionStorage.getItem(slot);
  } catch {
    waiting = null;
  }
  if (waiting) send(`${waiting}&action=restore`);
}
