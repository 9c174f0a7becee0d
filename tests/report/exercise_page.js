// Appended to the HTML report: operates its controls, then replaces the page with the observations.
(async () => {
  const errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  const waitForRendering = () => new Promise((resolve) => setTimeout(resolve, 1000));
  const findVisible = (selector) => findAll(selector).filter((element) => element.checkVisibility());
  const getChartText = (chart) => findAll(`[data-chart=${chart}] svg text`).map((text) => text.textContent).join("\n");
  const getLabels = (gpu) =>
    findAll("[data-chart=generations] .mark-text text").filter((text) => text.__data__.datum.gpu === gpu)
      .map((text) => text.textContent);

  await waitForRendering();
  const lines = [`charts: ${findAll("[data-chart]:has(svg.marks)").map((figure) => figure.dataset.chart).join(" ")}`];
  for (const input of findAll("[name=metric]")) {
    input.click();
    await waitForRendering();
    const labels = getLabels("Model A");
    const unit = findVisible("#table-generations thead tr + tr .figure")[0].textContent;
    const findingsUnit = findVisible("#lead p")[0].textContent.match(/, in (.*?):/)[1];
    lines.push(`${input.value}: ${labels[1]} ${labels[0]} ${labels.at(-1)}, table in ${unit}, findings in ${findingsUnit}`);
  }

  const saveLink = findAll("[data-chart=generations] .vega-actions a").find((link) => link.textContent === "Save as SVG");
  saveLink.dispatchEvent(new MouseEvent("mousedown"));
  await waitForRendering();
  if (/^(data:image\/svg|blob:)/.test(saveLink.href)) lines.push(`saved: ${saveLink.download}`);
  lines.push(`source named: ${getChartText("generations").includes("seibert")}, ` +
             `name is text: ${!window.pwned && getChartText("generations").includes("=1+1 </scr" + "ipt>")}, ` +
             `skip noted: ${getChartText("bins").includes("1 case (skipped)")}`);

  const setFilter = (text) => {
    filterInput.value = text;
    filterInput.dispatchEvent(new Event("input"));
  };
  setFilter("histogram tuned bins=4096");
  const getKeys = (row) => findAll(".key", row).slice(0, 2).map((cell) => cell.textContent).join(" ");
  lines.push(`filter: ${findVisible("#table-cases tbody tr").map(getKeys).join("; ")}`);

  setFilter("histogram");
  const isShown = () =>
    getLabels("GTX 680").length > 0 || findVisible("td, th").some((cell) => cell.textContent.startsWith("GTX 680"));
  const wasShown = isShown();
  document.querySelector("#gpus [value='GTX 680']").click();
  await waitForRendering();
  lines.push(`GTX 680 shown: ${wasShown}, after deselection: ${isShown()}`);

  lines.push(`broken links: ${findAll("nav a").filter((link) => !document.querySelector(link.hash)).length}, ` +
             `requests: ${performance.getEntriesByType("resource").length}, errors: ${errors.join() || "none"}`);
  document.documentElement.textContent = lines.join("\n") + "\n";
})();
