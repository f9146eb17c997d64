// A table whose rows can be picked. Each row's first cell is a button, for the keyboard.

function contentOf({ text, detail, warns }) {
  return [html("span", { class: warns ? "warns" : "" }, warns ? `⚠ ${text}` : text), detail && html("small", {}, detail)];
}

function rowOf([value, [first, ...rest]], table) {
  const title = html("th", { scope: "row" }, html("button", { type: "button" }, ...contentOf(first)));
  const row = html("tr", {}, title, ...rest.map((cell) => html("td", {}, ...contentOf(cell))));
  row.addEventListener("click", () => table.pick(value));
  return row;
}

export default function ({ parentElement, data, setTriggerValue }) {
  const table = (parentElement.table ??= parentElement.appendChild(html("table", { class: "pick-table" })));
  table.pick = (value) => setTriggerValue("picked", value);
  const shown = JSON.stringify([data.headings, data.rows]);
  if (shown !== table.shown) {
    table.shown = shown;
    const headings = html("tr", {}, ...data.headings.map((text) => html("th", { scope: "col" }, text)));
    table.replaceChildren(html("thead", {}, headings), html("tbody", {}, ...data.rows.map((row) => rowOf(row, table))));
  }
  data.rows.forEach(([value], n) => {
    const row = table.tBodies[0].rows[n];
    row.setAttribute("aria-current", value === data.current);
    if (value === data.current && value !== table.current) row.scrollIntoView({ block: "nearest" });
  });
  table.current = data.current;
}
