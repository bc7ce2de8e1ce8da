// Searches the index that the build wrote: a section matches if it has every word.
(function () {
  "use strict";

  /** @typedef {{anchor: string, heading: string, text: string}} Section */
  /** @type {{href: string, title: string, sections: Section[]}[]} */
  const index = /** @type {any} */ (window).saltusIndex;
  const input = /** @type {HTMLInputElement} */ (document.querySelector(".search input"));
  const status = /** @type {HTMLElement} */ (document.getElementById("search:status"));
  const results = /** @type {HTMLElement} */ (document.getElementById("search:results"));
  const most = 50;

  /** @type {Record<string, string>} what a reader would type for typeset characters */
  const typed = { "’": "'", "‘": "'", "“": '"', "”": '"', "−": "-", "–": "-", "∗": "*" };

  /**
   * Drops case and accents, one character for one, so that offsets still hold.
   * @param {string} text
   * @returns {string}
   */
  const fold = (text) => text.replace(/[^ -~]/g, (c) => typed[c] ?? c.normalize("NFKD")[0]).toLowerCase();

  const sections = index.flatMap(({ href, title, sections }) =>
    sections.map(({ anchor, heading, text }) => ({
      href: anchor ? `${href}#${encodeURIComponent(anchor)}` : href,
      name: heading || title,
      essay: heading ? title : "",
      text,
      foldedName: fold(heading || title),
      foldedText: fold(text),
    })),
  );

  /**
   * A word matches from its start, so that "row" finds "rows" and not "grow".
   * @param {string} text
   * @param {string} word
   * @param {number} at
   * @returns {boolean}
   */
  const standsAt = (text, word, at) => text.startsWith(word, at) && !(at > 0 && /^[a-z]{2}$/.test(text.slice(at - 1, at + 1)));

  /**
   * @param {string} text
   * @param {string} word
   * @returns {number[]} the offsets at which it matches
   */
  function places(text, word) {
    const found = [];
    for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
      if (standsAt(text, word, at)) found.push(at);
    }
    return found;
  }

  /**
   * @param {typeof sections[0]} section
   * @param {string[]} words
   * @returns {HTMLElement} the text around the first match, with the words marked
   */
  function excerpt({ text, foldedText }, words) {
    const found = words.flatMap((word) => places(foldedText, word).slice(0, 1));
    const start = text.lastIndexOf(" ", (found.length ? Math.min(...found) : 0) - 70) + 1;
    const end = (text.indexOf(" ", start + 220) + 1 || text.length + 1) - 1;
    const p = document.createElement("p");
    p.append(start > 0 ? "… " : "");
    for (let at = start; at < end; ) {
      const word = words.find((w) => standsAt(foldedText, w, at));
      const piece = text.slice(at, (at += word?.length ?? 1));
      p.append(word ? Object.assign(document.createElement("mark"), { textContent: piece }) : piece);
    }
    p.append(end < text.length ? " …" : "");
    p.normalize();
    return p;
  }

  function search() {
    const words = fold(input.value.normalize()).split(/\s+/).filter(Boolean);
    const hits = sections
      .map((section) => ({ section, scores: words.map((w) => 10 * places(section.foldedName, w).length + places(section.foldedText, w).length) }))
      .filter(({ scores }) => words.length > 0 && !scores.includes(0))
      .map(({ section, scores }) => ({ section, score: scores.reduce((a, b) => a + b) }))
      .sort((a, b) => b.score - a.score);
    results.replaceChildren();
    for (const { section } of hits.slice(0, most)) {
      const item = results.appendChild(document.createElement("li"));
      item.appendChild(document.createElement("h2")).append(Object.assign(document.createElement("a"), { href: section.href, textContent: section.name }));
      if (section.essay) item.append(Object.assign(document.createElement("p"), { className: "byline", textContent: section.essay }));
      item.append(excerpt(section, words));
    }
    const count = hits.length === 1 ? "1 section matches" : `${hits.length || "No"} sections match`;
    status.textContent = words.length ? `${count}${hits.length > most ? `; these are the best ${most}` : ""}.` : "";
  }

  input.value = new URLSearchParams(location.search).get("q") ?? input.value;
  input.addEventListener("input", search);
  // So that going back from a result finds the same search.
  results.addEventListener("click", () => history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`));
  search();
})();
