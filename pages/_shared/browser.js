// What must happen in the browser: saving files, passing on clicks, and keeping the address up to date.
import { fileName, saveFile, savePicture } from "./save_chart.js";

// Streamlit's own way would add a step to the Back button at every change.
export function showAddress(query) {
  history.replaceState(history.state, "", location.pathname + (query && `?${query}`));
}

async function download(button, name) {
  const label = button.textContent;
  button.disabled = true;
  try {
    let answer;
    while ((answer = await fetch(button.dataset.address)).status === 202) {
      button.textContent = await answer.text();
    }
    if (answer.ok) saveFile(await answer.blob(), name);
    else alert(answer.headers.get("content-type").includes("html") ? "Reload the page." : await answer.text());
  } catch {
    alert("The app does not answer. Check that it is still running.");
  } finally {
    Object.assign(button, { textContent: label, disabled: false });
  }
}

// What drawing.py put off. Streamlit's copy of a figure may also date from before Plotly chose its
// ranges, and then they are lost: the chart looks right, but the pointer would miss its marks.
function complete(plot) {
  const changes = { ...plot.layout.later };
  for (const [name, axis] of Object.entries(plot.layout)) {
    if (/^[xy]axis/.test(name) && !axis.range) changes[`${name}.autorange`] = axis.autorange ?? true;
  }
  if (Object.keys(changes).length) Plotly.relayout(plot, changes);
}

// Streamlit hears only selections, and Plotly makes none of a click on a heatmap or where drags select.
const heard = new WeakSet();
function listen({ target }) {
  const plot = target.closest(".js-plotly-plot");
  if (!plot?.layout || heard.has(plot)) return;
  heard.add(plot);
  complete(plot);
  plot.on("plotly_click", ({ points }) => {
    const picked = points.filter(({ data }) => plot.layout.clickmode === "event" || data.type === "heatmap");
    if (!picked.length) return;
    plot.emit("plotly_selected", { points: picked.map(({ x, y, customdata }) => ({ x, y, customdata })) });
  });
}
// A finger comes down without having moved.
for (const kind of ["pointermove", "pointerdown"]) document.addEventListener(kind, listen, true);

document.addEventListener("click", ({ target }) => {
  if (target.matches("button.download")) download(target, decodeURIComponent(target.dataset.name));
  if (!target.matches(".chart-files button")) return;
  const chart = target.closest("[data-testid=stVerticalBlock]");
  const description = chart.querySelector("[role=figure]").getAttribute("aria-label");
  const format = target.dataset.format;
  if (format === "csv") download(target, fileName(description, format));
  else savePicture(chart.querySelector(".js-plotly-plot"), description, format);
});
