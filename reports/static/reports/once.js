// A form that is on its way ignores the same press again, so that twice does what once does.
{
  const PATIENCE = 10_000; // After this, a person who stopped the loading can send it again.
  let last = null;

  document.addEventListener("submit", (event) => {
    const { target: form, submitter, timeStamp: at } = event;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    const fields = new URLSearchParams(new FormData(form, submitter)).toString();
    if (form === last?.form && fields === last.fields && at - last.at < PATIENCE) event.preventDefault();
    else last = { form, fields, at };
  });

  addEventListener("pageshow", () => (last = null));
}
