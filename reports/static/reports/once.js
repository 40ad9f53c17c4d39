// A form that is on its way ignores further presses, so that pressing twice does what once does.
{
  const PATIENCE = 10_000; // After this, a person who stopped the loading can send it again.
  const sentAt = new Map();

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (event.timeStamp - sentAt.get(form) < PATIENCE) event.preventDefault();
    else sentAt.set(form, event.timeStamp);
  });

  addEventListener("pageshow", () => sentAt.clear());
}
