// What a person has typed and not saved, kept on this device until they sign out.
//
// A draft is `{ fields, search, title, at }`, under its person, its form's path and its stamp. The
// path names the team. Every page loads this, because every page can sign out.
{
  const person = document.currentScript.dataset.person;
  const prefix = `draft ${person} `;
  const SIGNED_OUT = `signed out ${person}`;

  // The browser may have no room, or allow no storage.
  function tried(action, otherwise) {
    try {
      return action();
    } catch {
      return otherwise;
    }
  }

  const slots = (start) => tried(() => Object.keys(localStorage).filter((slot) => slot.startsWith(start)), []);
  const here = () => `${prefix}${location.pathname} `;
  const lastSignOut = () => tried(() => localStorage.getItem(SIGNED_OUT));
  const signOutAtLoad = lastSignOut();

  window.drafts = {
    // This form's, the latest first.
    all: () =>
      slots(here())
        .flatMap((slot) => tried(() => [{ ...JSON.parse(localStorage.getItem(slot)), stamp: slot.slice(here().length) }], []))
        .sort((a, b) => b.at - a.at),

    // False if it could not be kept. A tab that was open at a sign-out keeps nothing more.
    keep: (stamp, draft) =>
      lastSignOut() === signOutAtLoad &&
      tried(() => (localStorage.setItem(here() + stamp, JSON.stringify(draft)), true), false),

    remove: (stamp) => tried(() => localStorage.removeItem(here() + stamp)),
  };

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("#logout-form")) return;
    const mine = slots(prefix);
    const titles = mine.map((slot) => `\n• ${tried(() => JSON.parse(localStorage.getItem(slot)).title, "")}`);
    const question = `Signing out removes what you have not saved from this device:\n${titles.join("")}\n\nSign out?`;
    if (mine.length && !confirm(question)) return event.preventDefault();
    for (const slot of mine) localStorage.removeItem(slot);
    tried(() => localStorage.setItem(SIGNED_OUT, Date.now()));
    dispatchEvent(new Event("signout"));
  }, true);
}
