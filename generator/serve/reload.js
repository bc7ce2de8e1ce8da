// Reloads a previewed page when the site has been built again, and keeps its
// place: how far it was scrolled, and which blocks were unfolded.
(function () {
  "use strict";

  const address = document.currentScript?.dataset.events ?? "";
  const key = `saltus:${location.pathname}`;
  const folds = () => [...document.querySelectorAll("details")];

  /** @type {{top: number, open: boolean[]} | null} */
  const place = JSON.parse(sessionStorage.getItem(key) ?? "null");
  sessionStorage.removeItem(key);
  if (place) {
    folds().forEach((fold, i) => (fold.open = place.open[i] ?? fold.open));
    const restore = () => scrollTo({ top: place.top, behavior: "instant" });
    restore();
    addEventListener("load", restore);
  }

  /** @type {EventSource | undefined} */
  let events;
  // A browser has only a few connections to one host, so a hidden tab gives its up.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(address);
    events.onmessage = () => {
      events?.close();
      sessionStorage.setItem(key, JSON.stringify({ top: scrollY, open: folds().map((fold) => fold.open) }));
      location.reload();
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
