// Draws the charts, and applies the metric switch, the GPU selector and the filter.
"use strict";

const charts = JSON.parse(document.getElementById("charts").textContent);
const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const gpuInputs = findAll("#gpus input");
const filterInput = document.getElementById("filter");
const getMetric = () => document.querySelector("[name=metric]:checked").value;
let hiddenGpus = new Set();

// Returns the function that draws the chart.
function setUpChart(figure) {
  const variants = charts.filter((chart) => chart.id === figure.dataset.chart);
  const menu = figure.appendChild(document.createElement("select"));
  menu.append(...variants.map((chart) => new Option(chart.variant)));
  menu.hidden = variants.length < 2;
  menu.ariaLabel = "Cases";
  const plot = figure.appendChild(document.createElement("div"));
  plot.className = "plot";
  const canvas = plot.appendChild(document.createElement("div"));
  let embedding;
  const drawChart = async () => {
    const specification = makeSpecification(variants[menu.selectedIndex], getMetric(), (gpu) => !hiddenGpus.has(gpu));
    const previous = embedding;
    embedding = (async () => {
      (await previous)?.finalize();
      if (!specification) return void (canvas.textContent = "No selected GPU has a figure for this chart.");
      return vegaEmbed(canvas, specification, {
        mode: "vega-lite",
        renderer: "svg",
        actions: { export: true, source: false, compiled: false, editor: false },
        downloadFileName: `atombench-${figure.dataset.chart}-${getMetric()}`,
      });
    })();
  };
  menu.addEventListener("change", drawChart);
  return drawChart;
}

const drawFunctions = findAll("[data-chart]").map(setUpChart);
const drawCharts = () => drawFunctions.forEach((drawChart) => drawChart());

// A term matches a word of the table's title or a key of the row, as VALUE or as NAME=VALUE.
function filterRows(table, terms) {
  const addValues = (words) => words.flatMap((word) => [word, word.split("=").at(-1)]);
  const titleWords = table.firstElementChild.textContent.toLowerCase().split(/[\s()]+|[,.:] /);
  const keyNames = findAll("thead tr:first-child .key", table).map((cell) => cell.textContent);
  const rows = findAll("tbody tr", table);
  for (const row of rows) {
    const keys = findAll(".key", row).map((cell, i) => `${keyNames[i]}=${cell.textContent}`.toLowerCase());
    const words = addValues([...titleWords, ...keys]).map((word) => word.replaceAll(",", ""));
    row.hidden = hiddenGpus.has(row.dataset.gpu) || !terms.every((term) => words.includes(term));
  }
  return rows.filter((row) => !row.hidden).length;
}

function updateTables() {
  for (const element of findAll("[data-gpu]")) element.hidden = hiddenGpus.has(element.dataset.gpu);
  for (const heading of findAll("thead tr + tr th[data-gpu]")) {
    for (const row of heading.closest("table").tBodies[0].rows) row.cells[heading.cellIndex].hidden = heading.hidden;
  }
  if (!filterInput) return;
  const terms = filterInput.value.toLowerCase().replaceAll(",", "").split(/\s+/).filter(Boolean);
  let matchCount = 0;
  for (const table of findAll("details.table")) {
    const rowCount = filterRows(table, terms);
    table.hidden = hiddenGpus.has(table.dataset.gpu) || rowCount === 0;
    if (terms.length > 0) table.open = true;
    if (table.checkVisibility()) matchCount += rowCount;
  }
  document.getElementById("matches").value = terms.length > 0 ? `Matching rows: ${matchCount}` : "";
}

function applyGpuSelection() {
  hiddenGpus = new Set(gpuInputs.filter((input) => !input.checked).map((input) => input.value));
  updateTables();
  drawCharts();
}

for (const input of gpuInputs) input.addEventListener("change", applyGpuSelection);
for (const button of findAll("#gpus button")) {
  button.addEventListener("click", () => {
    for (const input of gpuInputs) input.checked = ["all", input.dataset.origin].includes(button.value);
    applyGpuSelection();
  });
}
filterInput?.addEventListener("input", () => {
  for (const table of findAll("details.table")) table.open = false;
  updateTables();
});
document.querySelector("header").addEventListener("change", drawCharts);
applyGpuSelection();
