// A list of literal texts, some of which can be clicked: the chat, the timeline, stories and statuses.

function dropDownOf(choices, pick) {
  const options = choices.map(({ text, value }) => html("option", { value }, text));
  const select = html("select", { class: "action", "aria-label": choices[0].text }, ...options);
  select.addEventListener("change", () => {
    pick(select.value);
    select.value = "";
  });
  return select;
}

function itemOf(item, pick) {
  if (item.folded.length) {
    const inner = item.folded.map((each) => itemOf(each, pick));
    return html("details", { class: `item ${item.look}` }, html("summary", {}, item.text), ...inner);
  }
  const clickable = (className, { text, value, title }, ...before) => {
    const button = html("button", { class: className, type: "button", title: title || "" }, ...before, text);
    button.addEventListener("click", () => pick(value));
    return button;
  };
  const lead = item.lead && html("span", { class: "lead" }, item.lead);
  const body = item.value ? clickable("body", item, lead) : html("span", { class: "body", title: item.title }, lead, item.text);
  const actions = item.actions.map((action) => clickable("action", action));
  return html("div", { class: `item ${item.look}` }, body, ...actions, item.choices.length && dropDownOf(item.choices, pick));
}

export default function ({ parentElement, data, setTriggerValue }) {
  const list = (parentElement.list ??= parentElement.appendChild(html("div", { class: `feed ${data.look}` })));
  if (data.look === "chat") list.setAttribute("role", "log");
  list.pick = (value) => setTriggerValue("picked", value);
  const shown = JSON.stringify(data.items);
  if (shown === list.shown) return;
  const scrolled = list.scrollTop;
  list.shown = shown;
  list.replaceChildren(...data.items.map((item) => itemOf(item, (value) => list.pick(value))));
  list.scrollTop = scrolled;

  const showLatest = () => {
    const current = list.querySelector(".current") ?? list.lastElementChild;
    if (data.look === "chat") list.scrollTop = list.scrollHeight;
    if (data.look === "timeline" && current) list.scrollLeft = current.offsetLeft - list.clientWidth / 2;
  };
  list.watcher ??= new ResizeObserver(showLatest);
  list.watcher.observe(list);
  if (data.look !== "chat" || data.latest !== list.latest) showLatest();
  list.latest = data.latest;
}
