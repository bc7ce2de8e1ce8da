// Draws a chart live. The option is the one from which the build draws its SVG;
// its "live" key holds what tooltips and zoom need besides.
(function () {
  "use strict";

  /** @typedef {{label?: string, names?: string[]}} Axis */
  /** @typedef {{x?: number[], y: (number|null)[], labels?: string[]}} Points */
  /** @typedef {{label?: string, rows: (number|null)[][], categories?: string[]}} Cells */
  /** @typedef {{width: number, height: number, zoom?: string, x: Axis, y: Axis, points?: Points[], cells?: Cells}} Live */
  /** @typedef {{zoomed: boolean, shown: Record<string, boolean>}} View */
  /** @typedef {{name: string, value?: string, colour?: string}} Row */

  /** @type {any} */
  const page = window;

  /**
   * @param {Axis} axis
   * @param {number} value
   * @returns {string}
   */
  function valueText(axis, value) {
    if (axis.names) return axis.names[value] ?? "";
    const size = Math.abs(value);
    if (size >= 1e15 || (size < 1e-6 && size > 0)) return Number(value.toPrecision(7)).toExponential();
    const digits = Number.isInteger(value) ? 15 : Math.max(7, Math.ceil(Math.log10(size)));
    return value.toLocaleString("en", { maximumSignificantDigits: digits }).replace("-", "−");
  }

  /**
   * @param {Axis} axis
   * @param {string} fallback
   * @param {number} value
   * @returns {Row}
   */
  function axisRow(axis, fallback, value) {
    return { name: axis.label ?? (axis.names ? "" : fallback), value: valueText(axis, value) };
  }

  /**
   * Builds a tooltip out of nodes, so that no label is ever read as markup.
   * @param {Row[]} rows
   * @param {string} hint
   * @returns {HTMLElement | string} the empty string for no tooltip
   */
  function tip(rows, hint) {
    if (rows.length === 0) return "";
    const box = document.createElement("div");
    box.className = "chart-tip";
    for (const { name, value, colour } of rows) {
      const row = box.appendChild(document.createElement("div"));
      if (colour) row.appendChild(document.createElement("i")).style.background = colour;
      row.append(name || value || "");
      if (name && value) row.appendChild(document.createElement("b")).textContent = value;
    }
    if (hint) box.appendChild(document.createElement("small")).textContent = hint;
    return box;
  }

  /**
   * @param {any} point what ECharts says of one point
   * @returns {string} the name of its series, or nothing if ECharts made one up
   */
  function seriesName(point) {
    return point.seriesName.includes("\0") ? "" : point.seriesName;
  }

  /**
   * Describes the lines or bars at one place along an axis.
   * @param {Live} live
   * @param {any[]} points
   * @returns {Row[]}
   */
  function columnRows(live, points) {
    const [along, up] = points[0].axisDim === "y" ? [live.y, live.x] : [live.x, live.y];
    const pair = (/** @type {any} */ p) => (p.seriesType === "bar" ? [p.dataIndex, p.value] : p.value);
    const rows = points
      .filter((p) => pair(p)?.[1] != null)
      .map((p) => ({ name: seriesName(p) || up.label || "y", value: valueText(up, pair(p)[1]), colour: p.color }));
    return rows.length ? [axisRow(along, "x", pair(points[0])[0]), ...rows] : [];
  }

  /**
   * Describes the point nearest to the pointer. Dots are too small to be hit exactly.
   * @param {any} chart
   * @param {any} option
   * @param {Live} live
   * @param {number[]} pointer in pixels
   * @param {Record<string, boolean>} shown the state of the legend
   * @returns {Row[]}
   */
  function nearestRows(chart, option, live, pointer, shown) {
    const reach = 16;
    const grid = { gridIndex: 0 };
    const [left, bottom] = chart.convertFromPixel(grid, [pointer[0] - reach, pointer[1] + reach]);
    const [right, top] = chart.convertFromPixel(grid, [pointer[0] + reach, pointer[1] - reach]);
    let least = reach;
    /** @type {Row[]} */
    let rows = [];
    for (const series of option.series) {
      if (series.type !== "scatter" || shown[series.name] === false) continue;
      for (const item of series.data) {
        const [x, y] = item.value ?? item;
        if (y === null || x < left || x > right || y < bottom || y > top) continue;
        const [across, down] = chart.convertToPixel(grid, [x, y]);
        const distance = Math.hypot(across - pointer[0], down - pointer[1]);
        if (distance > least) continue;
        least = distance;
        rows = [axisRow(live.x, "x", x), axisRow(live.y, "y", y)];
        if (series.name || item.name) rows.unshift({ name: series.name, value: item.name, colour: series.itemStyle.color });
      }
    }
    return rows;
  }

  /** @returns {object} a clear sheet over the plotting area, so that any place in it can have a tooltip */
  function sensor() {
    /** @type {(params: any) => object} */
    const renderItem = ({ coordSys: { x, y, width, height } }) => ({
      type: "rect",
      shape: { x, y, width, height },
      style: { fill: "transparent" },
      emphasisDisabled: true,
    });
    return { type: "custom", renderItem, data: [[]], z: 8 };
  }

  /**
   * @param {Live} live
   * @param {Cells} cells
   * @param {number[]} place where the pointer is, in the units of the axes
   * @returns {Row[]}
   */
  function cellRows(live, cells, place) {
    const [column, row] = place.map((v) => Math.round(v) + 0); // -0 + 0 is 0.
    const value = cells.rows[row]?.[column];
    if (value == null) return [];
    return [
      axisRow(live.y, "row", row),
      axisRow(live.x, "column", column),
      axisRow({ label: cells.label, names: cells.categories }, "value", value),
    ];
  }

  /**
   * Replaces the bitmap of a dense chart with something that can follow a zoom.
   * @param {any} option
   * @param {Live} live
   */
  function revive(option, live) {
    const bitmap = option.graphic.find((/** @type {any} */ g) => g.id === "bitmap");
    option.graphic = option.graphic.filter((/** @type {any} */ g) => g !== bitmap);
    /** @type {number[]} */
    let xs = [];
    live.points?.forEach(({ x, y, labels }, i) => {
      xs = x ?? xs;
      const data = y.map((v, k) => (labels ? { name: labels[k], value: [xs[k], v] } : [xs[k], v]));
      Object.assign(option.series[i], { data, large: true, largeThreshold: 1000 });
    });
    if (!live.cells) return;
    const [rows, columns] = [live.cells.rows.length, live.cells.rows[0].length];
    /** @type {(params: unknown, api: any) => object} */
    const renderItem = (_, api) => {
      const [left, y0] = api.coord([-0.5, -0.5]);
      const [right, y1] = api.coord([columns - 0.5, rows - 0.5]);
      return {
        type: "image",
        x: left,
        y: Math.min(y0, y1),
        scaleX: (right - left) / columns,
        scaleY: Math.abs(y1 - y0) / rows,
        style: { image: bitmap.style.image, width: columns, height: rows },
        emphasisDisabled: true,
      };
    };
    option.series.push({ type: "custom", renderItem, data: [[0, 0]], clip: true, z: 2 });
  }

  /**
   * The build places every label for the whole chart. In a zoom those would be
   * wrong, so ECharts' own take over.
   * @param {any} option
   * @param {Live} live
   * @param {boolean} zoomed
   * @returns {object} the changes to the option
   */
  function labelling(option, live, zoomed) {
    /** @type {(name: "x" | "y") => object} */
    const relabel = (name) => {
      const { type, axisTick } = option[`${name}Axis`][0];
      if (type === "category") return { axisLabel: { show: zoomed } };
      const moved = zoomed && live.zoom?.includes(name);
      // The ends of a zoom are not round, but on a log axis they may be the only ticks.
      const ends = !moved || type === "log";
      const round = (/** @type {number} */ v) => (moved && type === "log" ? Number(v.toPrecision(3)) : v);
      return {
        axisLabel: {
          show: zoomed,
          showMinLabel: ends,
          showMaxLabel: ends,
          customValues: moved ? null : axisTick.customValues,
          formatter: (/** @type {number} */ v) => valueText(live[name], round(v)),
        },
        // The ticks of a heatmap are the seams between its cells.
        axisTick: { customValues: moved && !live.cells ? null : axisTick.customValues },
      };
    };
    const label = { show: zoomed, formatter: (/** @type {any} */ mark) => mark.name };
    const marks = {
      id: "marks",
      markLine: { label: { ...label, position: "insideEndTop" } },
      markArea: { label: { ...label, position: "insideTop" } },
    };
    return {
      xAxis: [relabel("x")],
      yAxis: [relabel("y")],
      series: option.series.some((/** @type {any} */ s) => s.id === "marks") ? [marks] : [],
    };
  }

  /**
   * Keeps the labels true as the reader zooms and hides series.
   * @param {any} chart
   * @param {any} option
   * @param {Live} live
   * @returns {View} which is kept up to date
   */
  function follow(chart, option, live) {
    /** @type {View} */
    const view = { zoomed: false, shown: {} };
    const update = () =>
      chart.setOption({
        ...labelling(option, live, view.zoomed),
        graphic: [
          { id: "unzoomed", ignore: view.zoomed },
          { id: "values", ignore: view.zoomed || Object.values(view.shown).includes(false) },
        ],
      });
    /** @type {Map<string, boolean>} */
    const narrowed = new Map();
    chart.on("datazoom", (/** @type {any} */ event) => {
      for (const z of event.batch ?? [event]) {
        for (const id of z.dataZoomId ? [z.dataZoomId] : (live.zoom ?? "")) narrowed.set(id, z.end - z.start < 99.999);
      }
      if (view.zoomed !== [...narrowed.values()].includes(true)) {
        view.zoomed = !view.zoomed;
        update();
      }
    });
    chart.on("legendselectchanged", (/** @type {any} */ event) => {
      view.shown = event.selected;
      update();
    });
    return view;
  }

  /**
   * Returns a box of the size that the chart was laid out for, which shrinks
   * with element as an image would.
   * @param {HTMLElement} element
   * @param {Live} live
   * @returns {HTMLElement}
   */
  function stage(element, live) {
    const box = element.appendChild(document.createElement("div"));
    box.className = "chart-live";
    Object.assign(box.style, { width: `${live.width}px`, height: `${live.height}px` });
    const fit = () => {
      const scale = Math.min(1, element.clientWidth / live.width) || 1;
      box.style.transform = scale < 1 ? `scale(${scale})` : "";
      // A transform leaves the room that the box took before it.
      box.style.margin = `0 ${(scale - 1) * live.width}px ${(scale - 1) * live.height}px 0`;
    };
    fit();
    new ResizeObserver(() => requestAnimationFrame(fit)).observe(element);
    // ECharts would swallow every turn of the wheel, zooming or not. A pinch on
    // a touchpad arrives as the wheel with Ctrl.
    for (const type of ["wheel", "mousewheel"]) {
      const filter = (/** @type {any} */ event) => event.ctrlKey || event.stopPropagation();
      box.addEventListener(type, filter, { capture: true, passive: true });
    }
    return box;
  }

  /**
   * Draws a panel's option inside element, with tooltips, legend toggles and zoom.
   * @param {HTMLElement} element
   * @param {any} panel the option, which is left as it is
   * @returns {any} the ECharts instance
   */
  page.saltusChart = function (element, panel) {
    /** @type {{live: Live} & Record<string, any>} */
    const { live, ...option } = structuredClone(panel);
    const chart = page.echarts.init(stage(element, live), null, { renderer: "svg", width: live.width, height: live.height });
    revive(option, live);
    const view = follow(chart, option, live);

    let pointer = [0, 0];
    for (const type of ["mousemove", "click"]) {
      chart.getZr().on(type, (/** @type {any} */ event) => void (pointer = [event.offsetX, event.offsetY]));
    }
    chart.getZr().on("dblclick", () => chart.dispatchAction({ type: "dataZoom", start: 0, end: 100 }));

    const tree = option.series.some((/** @type {any} */ s) => s.id === "positions");
    const byColumn = !tree && ["bar", "line"].includes(option.series[0].type);
    if (!byColumn && !tree) option.series.push(sensor());
    /** @type {(found: any) => Row[]} */
    const rows = (found) => {
      if (live.cells) return cellRows(live, live.cells, chart.convertFromPixel({ gridIndex: 0 }, pointer));
      if (tree) return [{ name: found.name }];
      return byColumn ? columnRows(live, found) : nearestRows(chart, option, live, pointer, view.shown);
    };
    const hint = () => (view.zoomed ? "Drag to move; double-click to reset" : "Pinch or Ctrl + scroll to zoom");
    option.tooltip = {
      trigger: byColumn ? "axis" : "item",
      formatter: (/** @type {any} */ found) => tip(rows(found), live.zoom ? hint() : ""),
      axisPointer: {
        axis: option.yAxis[0].type === "category" ? "y" : "x",
        lineStyle: { color: "var(--chart-muted)", type: "solid" },
      },
      confine: true,
      transitionDuration: 0,
      padding: [6, 9],
      backgroundColor: "var(--chart-paper)",
      borderColor: "var(--chart-off)",
    };
    option.dataZoom = [...(live.zoom ?? "")].map((axis) => ({
      id: axis,
      type: "inside",
      [`${axis}AxisIndex`]: 0,
      filterMode: "none",
      zoomOnMouseWheel: "ctrl",
      preventDefaultMouseMove: false,
    }));
    chart.setOption(option);
    return chart;
  };
})();
