// Vega-Lite specifications for the charts of chart_data.cpp. Text from result files goes only into data and
// titles, never into an expression.
"use strict";

const textColor = "#1c2330";
const noteColor = "#6b7385";
const shapes = ["circle", "square", "triangle-up", "diamond", "cross"];
// In pixels.
const plotWidth = 900;
const rowHeight = 17;
const characterWidth = 7;

const listDistinct = (values) => [...new Set(values)];
const wrapText = (text) => text.match(/\S.{0,170}(?=\s|$)|\S{171}/g) ?? [];

// Spans `values` and a margin, and at least a factor of 4.
function makeLogScale(values, margin) {
  const min = values.reduce((a, b) => Math.min(a, b));
  const max = values.reduce((a, b) => Math.max(a, b));
  const factor = Math.max(margin, Math.sqrt((4 * min) / max));
  return { type: "log", nice: false, domain: [min / factor, max * factor] };
}

function makeLogAxis(scale, title) {
  const [low, high] = scale.domain.map(Math.log10);
  const powers = Array.from({ length: Math.ceil(high) - Math.floor(low) + 1 }, (_, i) => Math.floor(low) + i);
  const values = powers.flatMap((power) => (high - low < 2 ? [1, 2, 5] : [1]).map((step) => step * 10 ** power));
  return { title, values, format: ",~r", labelOverlap: true, labelSeparation: 6 };
}

function makeSeriesEncoding(chart) {
  const channel = (range) => ({ field: "name", type: "nominal", title: null, scale: { domain: chart.series, range } });
  return { color: channel(chart.colors), shape: channel(chart.series.map((_, i) => shapes[i % shapes.length])) };
}

// Quoted points are hollow.
function makePointLayers(points, encoding, size) {
  const tooltip = [["gpu", "GPU"], ["name", "series"], ["position", "at"], ["label", "value"]]
    .map(([field, title]) => ({ field, title, type: "nominal" }));
  const makeLayer = (isQuoted, style) => ({
    data: { values: points.filter((point) => point.isQuoted === isQuoted) },
    mark: { type: "point", opacity: 1, ...style },
    encoding: { ...encoding, tooltip },
  });
  return [makeLayer(false, { filled: true, size }), makeLayer(true, { fill: "white", size: 0.65 * size, strokeWidth: 1.5 })];
}

// The lowest value of a row is labeled at its left, and the highest at its right.
function makeDotPanels(chart, panels, valueTitle, columnCount) {
  const allPoints = panels.flatMap((panel) => panel.points);
  const valueLabelWidth = 10 + characterWidth * Math.max(...allPoints.map((point) => point.label.length));
  const scale = { ...makeLogScale(allPoints.map((point) => point.value), 1), padding: valueLabelWidth };
  const x = { field: "value", type: "quantitative", scale, axis: makeLogAxis(scale, valueTitle) };
  const rows = listDistinct(allPoints.map((point) => point.row)).sort((a, b) => a - b).map((row) => chart.rows[row]);
  const hasRatios = panels.some((panel) => panel.ratios.length > 0);
  const width = Math.min(560, plotWidth / columnCount - (hasRatios ? 90 : 20));
  return panels.map(({ title, points, ratios }, index) => {
    const rowPoints = [...Map.groupBy(points, (point) => point.row).values()]
      .map((group) => group.toSorted((a, b) => a.value - b.value));
    const ranges = rowPoints.filter((group) => group.length > 1).map((group) => ({ ...group[0], max: group.at(-1).value }));
    const makeLabels = (values, align, dx) => ({
      data: { values },
      mark: { type: "text", align, dx, color: textColor },
      encoding: { x, text: { field: "label" } },
    });
    const rowRatios = ratios.map(({ row, label }) => ({ position: chart.rows[row], label }));
    return {
      title: { text: title, limit: width },
      width,
      height: { step: rowHeight },
      encoding: {
        y: { field: "position", type: "nominal", title: null, scale: { domain: rows },
             axis: { labels: index % columnCount === 0, grid: true, gridColor: "#f3f4f7" } },
      },
      layer: [
        { data: { values: ranges }, mark: { type: "rule", color: "#c3c8d4", size: 2 }, encoding: { x, x2: { field: "max" } } },
        ...makePointLayers(points, { x, ...makeSeriesEncoding(chart) }, 80),
        makeLabels(ranges, "right", -8),
        makeLabels(rowPoints.map((group) => group.at(-1)), "left", 8),
        { data: { values: rowRatios.filter(({ position }) => rows.includes(position)) },
          mark: { type: "text", align: "left", x: width + 6, color: noteColor }, encoding: { text: { field: "label" } } },
      ],
    };
  });
}

function makeLinePanels(chart, panels, valueTitle, columnCount) {
  const yScale = makeLogScale(panels.flatMap((panel) => panel.points).map((point) => point.value), 1.6);
  const xScale = makeLogScale(panels.flatMap((panel) => [...panel.points, ...panel.rules]).map(({ x }) => x), 1.5);
  const x = {
    field: "x",
    type: "quantitative",
    scale: xScale,
    axis: { title: chart.xTitle, values: [0, 4, 8, 12, 16, 20, 24, 28].map((power) => 2 ** power), labelOverlap: true,
            labelExpr: "datum.value < 65536 ? format(datum.value, ',') : '2^' + round(log(datum.value) / LN2)" },
  };
  const width = Math.min(500, (plotWidth + 140) / columnCount - 20);
  const { color, shape } = makeSeriesEncoding(chart);
  return panels.map(({ title, points, rules }, index) => {
    const y = { field: "value", type: "quantitative", scale: yScale,
                axis: { ...makeLogAxis(yScale, null), ...(index % columnCount === 0 ? { title: valueTitle } : { labels: false }) } };
    const ruleData = { values: rules.map((rule) => ({ ...rule, name: chart.series[rule.series] })) };
    return {
      title: { text: title, limit: width },
      width,
      height: columnCount > 2 ? 190 : 280,
      layer: [
        { data: { values: points }, mark: { type: "line", strokeWidth: 1.5 }, encoding: { x, y, color } },
        ...makePointLayers(points, { x, y, color, shape }, 40),
        { data: { values: points.filter((point) => point.symbols) }, mark: { type: "text", dy: -9, color: textColor },
          encoding: { x, y, text: { field: "symbols" } } },
        { data: ruleData, mark: { type: "rule", strokeDash: [4, 3] }, encoding: { x, color } },
        { data: ruleData, mark: { type: "text", align: "right", dx: -2, y: "height", dy: -8 },
          encoding: { x, color, text: { field: "label" } } },
      ],
    };
  });
}

// Returns null if no selected GPU has a point in `metric`.
function makeSpecification(chart, metric, isSelected = () => true) {
  const isDotPlot = chart.rows.length > 0;
  const resolvePoint = (point) => ({
    ...point,
    ...point[metric],
    name: chart.series[point.series],
    position: isDotPlot ? chart.rows[point.row] : point.x,
  });
  const panels = chart.panels
    .filter((panel) => panel.gpu === null || isSelected(panel.gpu))
    .map((panel) => ({ ...panel, points: panel.points.filter((point) => point[metric] && isSelected(point.gpu)).map(resolvePoint) }));
  if (panels.every((panel) => panel.points.length === 0)) return null;
  const { valueTitle, notes } = chart[metric];
  const columnCount = Math.min(chart.columnCount, panels.length);
  return {
    title: { text: chart.title, subtitle: chart.variant || undefined, frame: "bounds", fontSize: 15, subtitleColor: noteColor },
    vconcat: [{
      columns: columnCount,
      spacing: 14,
      concat: (isDotPlot ? makeDotPanels : makeLinePanels)(chart, panels, valueTitle, columnCount),
      title: { text: notes.flatMap(wrapText), orient: "bottom", frame: "bounds", fontSize: 11, fontWeight: "normal",
               color: noteColor, offset: 8, limit: 0 },
    }],
    background: "white",
    padding: 8,
    config: {
      font: "Helvetica, Arial, sans-serif",
      view: { stroke: "#e9ebf0" },
      title: { anchor: "start", color: textColor, fontSize: 12, frame: "group", limit: plotWidth },
      axis: { domain: false, ticks: false, gridColor: "#e9ebf0", labelFontSize: 11, labelLimit: 320, labelPadding: 6,
              titleFontWeight: "normal" },
      legend: { orient: "top", labelFontSize: 11, offset: 6 },
    },
  };
}
