// Evaluates to a list of what a reader would find wrong with the page as it is laid out.
(function () {
  "use strict";

  /** The least size of a chart's label on the screen, in pixels. */
  const legible = 9.5;

  /** @type {string[]} */
  const faults = [];
  /** @type {(selector: string, root?: ParentNode) => Element[]} */
  const shown = (selector, root = document) => [...root.querySelectorAll(selector)].filter((element) => element.checkVisibility());
  /** @type {(element: Element) => string} */
  const name = (element) => `<${element.localName} class="${element.getAttribute("class") ?? ""}"> ${element.textContent?.slice(0, 40)}`;

  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push(`the page scrolls sideways: it is ${scrollWidth} px wide`);

  for (const box of shown("body :not(svg *, .katex *)")) {
    const scrolls = box.scrollWidth > box.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(box).overflowX);
    if (scrolls && !box.matches(".scroll, .math, .katex")) faults.push(`scrolls sideways: ${name(box)}`);
  }

  for (const chart of shown(".chart")) {
    const figure = chart.closest("figure")?.id;
    const drawings = shown("svg", chart);
    if (drawings.length === 0) faults.push(`${figure} is not drawn`);
    for (const drawing of drawings) {
      const frame = drawing.getBoundingClientRect();
      for (const label of /** @type {SVGTextElement[]} */ (shown("text", drawing))) {
        const { a, b } = /** @type {DOMMatrix} */ (label.getScreenCTM());
        const size = parseFloat(getComputedStyle(label).fontSize) * Math.hypot(a, b);
        const box = label.getBoundingClientRect();
        if (size < legible) faults.push(`${figure}: the label "${label.textContent}" is ${size.toFixed(1)} px`);
        if (box.left < frame.left - 2 || box.right > frame.right + 2) faults.push(`${figure}: the label "${label.textContent}" is cut off`);
      }
    }
  }

  for (const formula of shown(".math")) {
    if (!formula.querySelector(".katex-html") || formula.querySelector(".katex-error")) faults.push(`not typeset: ${name(formula)}`);
  }
  for (const image of document.images) {
    if (image.naturalWidth === 0) faults.push(`the image ${image.src} is missing`);
  }
  return faults;
})();
