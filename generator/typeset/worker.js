// The Node side of a Pool. It reads one JSON request a line, and answers each
// with one JSON line that gives the sizes of the texts which follow it. The
// texts go unescaped, since they are a hundred times longer than the requests.
"use strict";

const path = require("node:path");
const readline = require("node:readline");
const v8 = require("node:v8");

/** @typedef {{tex: string, display: boolean}} Formula */
/** @typedef {{width: number, height: number, option: object}} Chart */
/** @typedef {{macros?: Record<string, string>, formulas?: Formula[], chart?: Chart}} Request */
/** @typedef {{text: string, failed: boolean, macro?: string}} Result */

const modules = process.argv[1];

// TeX's \message and \show print, which would garble the answers.
console.log = console.warn = console.error = () => {};

/**
 * Loads a package on first use: a site without charts never pays for ECharts.
 * @param {string} name
 * @returns {() => any}
 */
function lazy(name) {
  /** @type {unknown} */
  let loaded;
  return () => (loaded ??= require(path.join(modules, name, "dist", `${name}.min.js`)));
}

const katex = lazy("katex");
const echarts = lazy("echarts");

/**
 * Fails on the commands that make links or raw HTML. Merely distrusted, they
 * would be published in red.
 * @param {{command: string}} context
 * @returns {never}
 */
function refuse(context) {
  throw new Error(`${context.command} is not allowed in a formula`);
}

/**
 * @param {() => string} render
 * @returns {Result}
 */
function attempt(render) {
  try {
    return { text: render(), failed: false };
  } catch (error) {
    return { text: error instanceof Error ? error.message : String(error), failed: true };
  }
}

/**
 * @param {Formula} formula
 * @param {Request["macros"]} macros
 * @returns {Result}
 */
function typeset(formula, macros) {
  const library = katex();
  if (/\\begin\{align(ed)?at\*?\}\s*\{\s*0*[1-9]\d{3}/.test(formula.tex)) {
    return { text: "an alignment cannot have 1,000 pairs of columns or more", failed: true };
  }
  return attempt(() =>
    library.renderToString(formula.tex, {
      displayMode: formula.display,
      output: "htmlAndMathml",
      // A letter that KaTeX's fonts lack, as inserted text may have, is left to the reader's.
      strict: (/** @type {string} */ code) => (code === "symbolNotInFont" ? "ignore" : "error"),
      trust: refuse,
      macros: { ...macros }, // \gdef writes here.
      // Even \, is a macro, so the guard against endless ones grows with the formula.
      maxExpand: 10000 + 20 * formula.tex.length,
    }),
  );
}

/**
 * Typesets a formula. If it is sound but for a macro, the result is that macro's failure.
 * @param {Formula} formula
 * @param {Record<string, string>} macros
 * @returns {Result}
 */
function typesetOrBlame(formula, macros) {
  const result = typeset(formula, macros);
  if (!result.failed) return result;
  // Each macro in use is tried alone, innermost first, and one that fails is stood in for.
  const mended = { ...macros };
  const seen = new Set();
  /** @type {Result | undefined} */
  let fault;
  /** @param {string} tex */
  const tryMacrosOf = (tex) => {
    for (const macro of tex.match(/\\([a-zA-Z@]+|.)/g) ?? []) {
      if (!(macro in macros) || seen.has(macro)) continue;
      seen.add(macro);
      tryMacrosOf(macros[macro]);
      const parameters = [...new Set(macros[macro].match(/#\d/g))];
      const alone = typeset({ ...formula, tex: macro + "{1}".repeat(parameters.length) }, mended);
      if (!alone.failed) continue;
      fault ??= { ...alone, macro };
      mended[macro] = `{x${parameters.join("")}}`;
    }
  };
  tryMacrosOf(formula.tex);
  return fault && !typeset(formula, mended).failed ? fault : result;
}

/**
 * @param {Chart} chart
 * @returns {Result}
 */
function draw({ width, height, option }) {
  const instance = echarts().init(null, null, { renderer: "svg", ssr: true, width, height });
  const result = attempt(() => {
    instance.setOption({ ...option, animation: false, progressive: 0 });
    return instance.renderToSVGString();
  });
  instance.dispose();
  return result;
}

/**
 * Up to Node 20, V8 has only a costly optimiser, which a worker seldom lives long enough to repay.
 * KaTeX is small and repays it if it inlines less. ECharts is large, and little of it is hot.
 * @param {boolean} forChart
 */
function tuneOptimiser(forChart) {
  if (parseInt(process.versions.node, 10) > 20) return;
  v8.setFlagsFromString("--max-inlined-bytecode-size-cumulative=400");
  v8.setFlagsFromString(`--interrupt-budget=${forChart ? 1200000 : 135000}`);
}

/** @param {string} line */
function answer(line) {
  /** @type {Request} */
  const { macros = {}, formulas = [], chart } = JSON.parse(line);
  tuneOptimiser(Boolean(chart));
  const results = chart ? [draw(chart)] : formulas.map((formula) => typesetOrBlame(formula, macros));
  const texts = results.map(({ text }) => Buffer.from(text));
  const header = results.map(({ failed, macro }, i) => ({ size: texts[i].length, failed, macro }));
  process.stdout.write(Buffer.concat([Buffer.from(JSON.stringify(header) + "\n"), ...texts]));
}

// The input closes when the build ends, however it ends.
readline
  .createInterface({ input: process.stdin })
  .on("line", answer)
  .on("close", () => process.exit());
