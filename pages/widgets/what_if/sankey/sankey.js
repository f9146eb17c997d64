// The bands stretch with the page. The labels lie over them as buttons, so that text keeps its size.

function bandOf({ fate, hint, path, run }, pick) {
  const names = { class: `band ${fate}`, d: path, tabindex: 0, role: "button", "aria-label": hint };
  const band = svg("path", names, svg("title", {}, hint));
  band.addEventListener("click", () => pick(run));
  band.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    pick(run);
  });
  return band;
}

function nodeOf({ column, name, label, meaning, hint, count, run, x, y, height }, chart, pick) {
  const words = [html("span", { class: "name" }, label), html("b", {}, count.toLocaleString("en"))];
  const title = [meaning, hint].filter(Boolean).join("\n");
  // The bands are the stops for Tab, and between them reach every conversation that a label does.
  const button = html("button", { type: "button", tabindex: -1, title }, ...words);
  button.addEventListener("click", () => pick(run));
  const node = html("div", { class: `node column-${column} ${column === 1 ? name : ""}` }, button);
  const share = (length) => `${(100 * length) / chart.width}%`;
  Object.assign(node.style, { left: share(x), top: `${y}px`, height: `${height}px`, width: share(chart.node_width) });
  return node;
}

export default function ({ parentElement, data, setTriggerValue }) {
  const chart = (parentElement.chart ??= parentElement.appendChild(html("div", { class: "sankey" })));
  chart.pick = (run) => setTriggerValue("picked", run);
  const shown = JSON.stringify(data);
  if (shown === chart.shown) return;
  chart.shown = shown;
  const pick = (run) => chart.pick(run);
  const headings = data.headings.map(([x, title], column) => {
    const heading = html("span", { class: `column-${column}` }, title);
    heading.style.left = `${(100 * x) / data.width}%`;
    return heading;
  });
  const size = { viewBox: `0 0 ${data.width} ${data.height}`, preserveAspectRatio: "none", height: data.height };
  const bands = svg("svg", size, ...data.bands.map((band) => bandOf(band, pick)));
  const nodes = data.nodes.map((node) => nodeOf(node, data, pick));
  chart.replaceChildren(html("div", { class: "headings" }, ...headings), html("div", { class: "plot" }, bands, ...nodes));
}
