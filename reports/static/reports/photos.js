// Uploads each photo as soon as it is chosen, so that a failure costs that photo and nothing else.
// The form posts only their keys; picking.py says how.
// No name is global, because a page that the server sends back runs this script a second time.

for (const uploads of document.querySelectorAll("[data-uploads]")) {
  const form = uploads.closest("form");
  const token = form.elements.csrfmiddlewaretoken;
  const made = (kind) => uploads.querySelector(`[data-${kind}]`).content.firstElementChild.cloneNode(true);
  // One at a time, so that on a slow line the first is safe before the last has started.
  let queue = Promise.resolve();
  let held = null; // The press of Save that waits for the queue.
  form.classList.add("takes-photos");

  function write(picker, change) {
    const field = picker.querySelector("[type=hidden]");
    field.value = change(field.value.split(" ").filter(Boolean)).join(" ");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function post(file, progress, signal) {
    return new Promise((resolve) => {
      const request = new XMLHttpRequest(); // fetch cannot tell how much it has sent.
      let stalled;
      const moved = () => {
        clearTimeout(stalled);
        stalled = setTimeout(() => request.abort(), 60_000);
      };
      request.open("POST", uploads.dataset.uploads);
      request.responseType = "json";
      // Signing in again, in another tab, changes the cookie and leaves this page's token stale.
      request.setRequestHeader("X-CSRFToken", document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? token.value);
      request.setRequestHeader("Content-Type", "application/octet-stream");
      request.upload.onprogress = ({ loaded, total }) => (moved(), progress(Math.floor((100 * loaded) / total)));
      request.onloadend = () => (clearTimeout(stalled), resolve(request));
      signal.onabort = () => request.abort();
      request.send(file);
      moved();
    });
  }

  function reasonOf({ status, response }) {
    if (response?.reason) return response.reason;
    if (!status) return "The site did not answer. Check your connection.";
    if (status === 200 || status === 403) return "You are signed out, or may not add photos. Sign in, in another tab.";
    return status === 413 ? "The site's proxy takes no file of this size." : `The site answered with error ${status}.`;
  }

  function add(picker, file) {
    const list = picker.querySelector("ul");
    const isFull = list.querySelectorAll("li:not(.refused)").length >= uploads.dataset.most;
    const item = list.appendChild(made("sending"));
    const [text, again, drop] = item.children;
    const dropped = new AbortController();
    drop.addEventListener("click", () => dropped.abort());

    function fail(reason, forGood) {
      item.className = forGood ? "refused" : "failed";
      text.textContent = `“${file.name}” was not added. ${reason}`;
      again.hidden = forGood;
    }

    async function send() {
      if (dropped.signal.aborted) return;
      const answer = await post(file, (percent) => (text.textContent = `Sending “${file.name}”: ${percent}%`), dropped.signal);
      if (dropped.signal.aborted) return;
      if (answer.status !== 201) return fail(reasonOf(answer), [400, 413].includes(answer.status) && answer.response);
      const { key, small, large } = answer.response;
      const photo = made("picked");
      photo.dataset.key = key;
      photo.querySelector("a").href = large;
      photo.querySelector("img").src = small;
      item.replaceWith(photo);
      write(picker, (words) => [...words, `+${key}`]);
    }

    function start() {
      item.className = "sending";
      text.textContent = `Sending “${file.name}”`;
      again.hidden = true;
      queue = queue.then(send);
    }

    again.addEventListener("click", start);
    if (isFull) fail(`There can be up to ${uploads.dataset.most} photos in one place.`, true);
    else if (file.size > uploads.dataset.bytes) fail(uploads.dataset.tooLarge, true);
    else start();
  }

  form.addEventListener("change", ({ target }) => {
    const picker = target.closest("[data-picker]");
    if (!picker || !target.files) return;
    for (const file of target.files) add(picker, file);
    target.value = "";
  });

  form.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-drop]")) return;
    const [item, picker] = [target.closest("li"), target.closest("[data-picker]")];
    const { key } = item.dataset;
    item.remove();
    if (key) write(picker, (words) => [...words.filter((word) => !word.endsWith(key)), `-${key}`]);
  });

  // Before the form's other listeners, which would send it.
  async function beforeSending(event) {
    if (event.target !== form) return;
    const [sending, failed] = [".sending", ".failed"].map((state) => form.querySelector(`[data-picker] ${state}`));
    if (!sending && (!failed || confirm("A photo has not been uploaded. Go on without it?"))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    (sending ?? failed).scrollIntoView({ block: "center" });
    if (!sending) return;
    held = event;
    await queue;
    if (held === event) form.requestSubmit(event.submitter);
  }
  addEventListener("submit", beforeSending, true);

  addEventListener("beforeunload", (event) => form.querySelector("[data-picker] .sending") && event.preventDefault());
}
