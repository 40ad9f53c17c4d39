// Shows, in the report form, what the last visit to its subject found and what is still open there.
{
  const place = document.querySelector("[data-last-visit]");
  const form = place.closest("form");
  let asked = null;

  async function show() {
    const url = new URL(place.dataset.lastVisit, location.href);
    for (const name of ["subject", "template"]) url.searchParams.set(name, form.elements[name].value);
    if (url.href === asked) return;
    asked = url.href;
    let html = "";
    try {
      if (url.searchParams.get("subject")) {
        const response = await fetch(url, { redirect: "error" });
        if (!response.ok) throw new Error(response.statusText);
        html = await response.text();
      }
    } catch {
      html = '<p class="notice warning">The last visit and the open follow-ups could not be loaded.</p>';
    }
    if (url.href === asked) place.innerHTML = html;
  }

  form.addEventListener("change", show);
  show();
}
