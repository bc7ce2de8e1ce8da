// Brings a previewed page up to date when the site has been built again. Edited
// prose is changed in place, which is several times quicker than laying the whole
// page out afresh. Anything else reloads it, and keeps how far it was scrolled
// and which blocks were unfolded.
(function () {
  "use strict";

  /**
   * @typedef {object} Version a page as it was served, before its scripts ran
   * @property {{node: ChildNode, html: string}[]} blocks its text
   * @property {string} shell all the rest, and the edition of the files that it loads
   * @property {string} events the address that tells when it is out of date
   * @property {Element | null} failure
   */

  /**
   * @param {Document} page
   * @returns {Version}
   */
  function versionOf(page) {
    const { events = "", edition } = page.getElementById("saltus-reload")?.dataset ?? {};
    const text = page.querySelector("article") ?? page.querySelector("main");
    const blocks = [...(text?.childNodes ?? [])].map((node) => ({ node, html: node instanceof Element ? node.outerHTML : (node.textContent ?? "") }));
    /** @type {(element: Element) => string} */
    const shellOf = (element) => {
      if (element === text || element.matches("#saltus-reload, #saltus-failure")) return "";
      return element.contains(text ?? page.body) ? [...element.children].map(shellOf).join("") : element.outerHTML;
    };
    return { blocks, shell: edition + shellOf(page.documentElement), events, failure: page.getElementById("saltus-failure") };
  }

  // This script is not deferred, so it runs before the theme's.
  let current = versionOf(document);

  /**
   * @param {Version} next
   * @returns {boolean} whether the page could be changed into next in place
   */
  function patch(next) {
    const [before, after] = [current.blocks, next.blocks];
    const shorter = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shorter && before[head].html === after[head].html) head++;
    while (head + tail < shorter && before[before.length - 1 - tail].html === after[after.length - 1 - tail].html) tail++;
    const [gone, come] = [before, after].map((blocks) => blocks.slice(head, blocks.length - tail));

    // What scripts have drawn, or hold on to, is right again only after a reload.
    const drawn = "saltusOptions" in window || "katex" in window;
    const held = [...gone, ...come].some(({ html }) => /<(figure|nav|h\d|details|script)\b/.test(html));
    if (next.shell !== current.shell || drawn || held || head === 0) return false;

    before[head - 1].node.after(...come.map(({ node }) => node));
    for (const { node } of gone) node.remove();
    current.failure?.remove();
    if (next.failure) document.body.append(next.failure);
    current = { ...next, blocks: [...before.slice(0, head), ...come, ...before.slice(before.length - tail)] };
    dispatchEvent(new Event("saltus:edited"));
    return true;
  }

  const key = `saltus:${location.pathname}`;
  const folds = () => [...document.querySelectorAll("details")];

  function reload() {
    sessionStorage.setItem(key, JSON.stringify({ top: scrollY, open: folds().map((fold) => fold.open) }));
    location.reload();
  }

  function restorePlace() {
    /** @type {{top: number, open: boolean[]} | null} */
    const place = JSON.parse(sessionStorage.getItem(key) ?? "null");
    sessionStorage.removeItem(key);
    if (!place) return;
    folds().forEach((fold, i) => (fold.open = place.open[i] ?? fold.open));
    const restore = () => scrollTo({ top: place.top, behavior: "instant" });
    restore();
    addEventListener("load", restore);
  }

  /** @type {EventSource | undefined} */
  let events;
  let updating = false;

  async function update() {
    events?.close();
    updating = true;
    const html = await fetch(location.href).then((response) => response.text(), () => "");
    if (!patch(versionOf(new DOMParser().parseFromString(html, "text/html")))) return reload();
    updating = false;
    listen();
  }

  // A browser has only a few connections to one host, so a hidden tab gives its up.
  function listen() {
    events?.close();
    if (document.hidden || updating) return;
    events = new EventSource(current.events);
    events.onmessage = update;
  }

  restorePlace();
  document.addEventListener("visibilitychange", listen);
  listen();
})();
