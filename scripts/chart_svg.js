// Usage: node scripts/chart_svg.js CHART METRIC < report.html > chart.svg
// Draws one chart of an HTML report with the report's own scripts. Text widths are estimated,
// so that the output is the same on every machine.
"use strict";
const fs = require("node:fs");
const vm = require("node:vm");

const page = fs.readFileSync(0, "utf8");
const [chartId, metric] = process.argv.slice(2);

const extractScript = (id) => page.match(new RegExp(`<script id="${id}"[^>]*>(.*?)</script>`, "s"))[1];

const chart = JSON.parse(extractScript("charts")).find(({ id }) => id === chartId);
if (!chart) throw new Error(`the report has no chart '${chartId}': it has no cases for it, or no chart library`);
vm.runInThisContext(extractScript("library"));
vm.runInThisContext(extractScript("specifications"));
vega.textMetrics.width = (item, text) => Math.ceil(0.55 * item.fontSize * String(text).length);
const { spec } = vegaLite.compile(makeSpecification(chart, metric));
new vega.View(vega.parse(spec), { renderer: "none" }).toSVG().then(console.log);
