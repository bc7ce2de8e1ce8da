// Opens the evidence for a checked phrase on hover, on a tap, or from the keyboard.
(function () {
  "use strict";

  /** @typedef {{kind: string, name: string, meaning: string, facts: [string, string][]}} Evidence */
  /** @type {Record<string, Evidence>} */
  const claims = JSON.parse(document.getElementById("page:data")?.textContent ?? "{}").claims ?? {};

  const card = document.createElement("div");
  Object.assign(card, { className: "evidence", id: "page:evidence", role: "tooltip", hidden: true });
  document.querySelector("main")?.append(card);

  /** @type {HTMLElement | null} the phrase whose evidence is open */
  let current = null;
  /** Whether it was opened on purpose, and so stays when the pointer leaves. */
  let pinned = false;
  let timer = 0;

  /**
   * @param {Element} parent
   * @param {string} tag
   * @param {string} [text]
   * @returns {HTMLElement}
   */
  function add(parent, tag, text = "") {
    const child = parent.appendChild(document.createElement(tag));
    child.textContent = text;
    return child;
  }

  /** @param {Evidence} evidence */
  function describe({ kind, name, meaning, facts }) {
    const said = card.lastElementChild?.getAttribute("data-evidence") === kind;
    const box = add(card, "div");
    box.dataset.evidence = kind;
    if (!said) {
      const summary = add(box, "p");
      add(summary, "b", `${name}.`);
      summary.append(` ${meaning}`);
    }
    const list = add(box, "dl");
    for (const [heading, text] of facts) {
      add(list, "dt", heading);
      add(list, "dd", text);
    }
  }

  /** @param {HTMLElement} phrase */
  function place(phrase) {
    const gap = 8;
    const lines = phrase.getClientRects();
    const [first, last] = [lines[0], lines[lines.length - 1]];
    Object.assign(card.style, { left: "0", top: "0" });
    const { width, height } = card.getBoundingClientRect();
    const above = last.bottom + gap + height > innerHeight && first.top - gap - height > 0;
    const line = above ? first : last;
    const column = document.body.getBoundingClientRect();
    const left = Math.min(line.left + line.width / 2 - width / 2, column.right - width);
    card.style.left = `${scrollX + Math.max(column.left, left)}px`;
    card.style.top = `${scrollY + (above ? line.top - gap - height : line.bottom + gap)}px`;
  }

  function close() {
    clearTimeout(timer);
    current?.classList.remove("open");
    current?.removeAttribute("aria-describedby");
    [current, pinned, card.hidden] = [null, false, true];
  }

  /**
   * @param {HTMLElement} phrase
   * @param {boolean} pin
   */
  function open(phrase, pin) {
    close();
    [current, pinned, card.hidden] = [phrase, pin, false];
    card.replaceChildren();
    for (const mark of [phrase, ...phrase.querySelectorAll(".claim")]) describe(claims[mark.id]);
    phrase.classList.add("open");
    phrase.setAttribute("aria-describedby", card.id);
    place(phrase);
  }

  /** @param {() => void} action done soon, unless the pointer moves on or the card is pinned */
  function soon(action) {
    clearTimeout(timer);
    if (!pinned) timer = window.setTimeout(action, 180);
  }

  /** @param {HTMLElement} phrase */
  function attach(phrase) {
    const toggle = () => (current === phrase && pinned ? close() : open(phrase, true));
    // In a link, the click and the stop of the Tab key are the link's.
    const stop = phrase.closest("a") ?? phrase;
    phrase.addEventListener("pointerenter", (event) => event.pointerType === "mouse" && soon(() => open(phrase, false)));
    phrase.addEventListener("pointerleave", () => soon(close));
    stop.addEventListener("focus", () => stop.matches(":focus-visible") && open(phrase, false));
    stop.addEventListener("blur", () => current === phrase && !card.matches(":hover") && close());
    if (stop !== phrase) return;
    phrase.tabIndex = 0;
    phrase.addEventListener("click", toggle);
    phrase.addEventListener("keydown", (event) => {
      if (event.target === phrase && (event.key === "Enter" || event.key === " ")) {
        event.preventDefault();
        toggle();
      }
    });
  }

  /** The card takes the place of each mark's title. */
  function attachAll() {
    if (!current?.isConnected) close();
    for (const mark of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".claim[data-evidence][title]"))) {
      mark.removeAttribute("title");
      if (!mark.parentElement?.closest(".claim")) attach(mark);
    }
  }

  attachAll();
  addEventListener("saltus:edited", attachAll); // by the preview
  card.addEventListener("pointerenter", () => clearTimeout(timer));
  card.addEventListener("pointerleave", () => soon(close));
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !card.contains(target) && !current?.contains(target)) close();
  });
  addEventListener("resize", () => current && place(current));
})();
