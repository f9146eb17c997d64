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

const THUMB = "M2 10h4v11H2zM9 21V10l5-8c2 0 2.5 1.5 2 3l-1 4h5.5c1.2 0 1.8 1 1.5 2.2l-2.2 8.3c-.3 1-1 1.5-2 1.5z";

function thumbOf({ text, value, icon, on }, pick) {
  const picture = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: THUMB }));
  const names = { class: `action thumb ${icon}`, type: "button", title: text, "aria-label": text, "aria-pressed": on };
  const button = html("button", names, picture);
  button.addEventListener("click", () => pick(value));
  return button;
}

const PENCIL = "M3 21l1-5L16.5 3.5a2 2 0 0 1 3 0l1 1a2 2 0 0 1 0 3L8 20zM14.5 5.5l4 4";

function pencilOf(action, body, pick) {
  const picture = svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: PENCIL }));
  const button = html("button", { class: "action thumb pencil", type: "button", title: action.text, "aria-label": action.text }, picture);
  // An item whose wording is refused is not redrawn, so what was typed is still here for another try.
  let typed = action.wording;
  button.addEventListener("click", () => {
    const field = html("textarea", { "aria-label": action.text }, typed);
    const editor = html("span", { class: "body rewording" }, field, html("small", {}, action.title));
    const close = (saves) => {
      field.onblur = null;
      typed = (saves && field.value.trim()) || action.wording;
      editor.replaceWith(body);
      if (typed !== action.wording) pick(action.value + typed);
    };
    // Switching to another window is not the end of typing.
    field.onblur = () => document.hasFocus() && close(true);
    field.onkeyup = (event) => event.stopPropagation();
    field.onkeydown = (event) => {
      event.stopPropagation();
      // While an input method composes, these keys belong to it. Safari only tells by the key code.
      if (event.isComposing || event.keyCode === 229 || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      close(event.key === "Enter");
      button.focus();
    };
    body.replaceWith(editor);
    field.focus();
    field.setSelectionRange(typed.length, typed.length);
    editor.scrollIntoView({ block: "nearest" });
  });
  return button;
}

function fieldOf({ text, field }, pick) {
  const input = html("input", { value: text, placeholder: field.text, "aria-label": field.text, maxlength: 500 });
  input.addEventListener("change", () => pick(field.value + input.value));
  // Streamlit cannot see that this is a field, and would take a letter for one of its shortcuts.
  for (const kind of ["keydown", "keyup"]) input.addEventListener(kind, (event) => event.stopPropagation());
  return input;
}

function tableOf({ table: [headings, ...rows], look }) {
  const line = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
  const table = html("table", {}, line("th", headings), ...rows.map((row) => line("td", row)));
  return html("div", { class: `item rows ${look}`, tabindex: 0 }, table);
}

function itemOf(item, pick) {
  if (item.table.length) return tableOf(item);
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
  body.append(...item.tags.map((tag) => html("span", { class: "tag" }, tag)));
  const controlOf = (action) => (action.icon ? thumbOf(action, pick) : clickable("action", action));
  const actions = item.actions.map((action) => (action.wording === null ? controlOf(action) : pencilOf(action, body, pick)));
  if (item.choices.length) actions.push(dropDownOf(item.choices, pick));
  const after = actions.length && html("span", { class: "actions" }, ...actions);
  return html("div", { class: `item ${item.look}` }, item.field ? fieldOf(item, pick) : body, after);
}

const CONTROLS = "button, select, input, summary";

// Only the items that changed are replaced, so the rest keep the focus, and a screen reader does not start over.
function redraw(list, items) {
  const focused = list.getRootNode().activeElement;
  const row = [...list.children].findIndex((child) => child.contains(focused));
  const column = row < 0 ? 0 : [...list.children[row].querySelectorAll(CONTROLS)].indexOf(focused);
  const old = [...list.children];
  items.forEach((item, n) => {
    const shown = JSON.stringify(item);
    // A field that was typed in shows what was saved, even if that is what it began with.
    if (old[n]?.shown === shown && !item.field) return;
    // Someone else's edit must not take away a wording that is being typed.
    if (old[n]?.querySelector(".rewording")) return void (list.shown = null);
    const element = Object.assign(itemOf(item, (value) => list.pick(value)), { shown });
    if (old[n]) old[n].replaceWith(element);
    else list.append(element);
  });
  old.slice(items.length).forEach((element) => element.remove());
  if (row < 0 || focused.isConnected) return;
  const controls = [...(list.children[row]?.querySelectorAll(CONTROLS) ?? [])];
  const heir = controls[column] ?? controls.at(-1) ?? [...list.querySelectorAll(CONTROLS)].at(-1);
  heir?.focus({ preventScroll: true });
}

// A long row of buttons is one stop for Tab, and the arrow keys move along it.
function keepOneStop(list) {
  const buttons = [...list.querySelectorAll("button")];
  const stop = list.querySelector("button:focus") ?? list.querySelector(".current button") ?? buttons[0];
  for (const button of buttons) button.tabIndex = button === stop ? 0 : -1;
  list.onkeydown = (event) => {
    const at = buttons.indexOf(event.target);
    const next = buttons[{ ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    event.stopPropagation();
    next.focus();
    keepOneStop(list);
  };
}

export default function ({ parentElement, data, setTriggerValue }) {
  const list = (parentElement.list ??= parentElement.appendChild(html("div", { class: `feed ${data.look}` })));
  if (data.look === "chat") list.setAttribute("role", "log");
  list.pick = (value) => setTriggerValue("picked", value);
  const shown = JSON.stringify(data.items);
  if (shown === list.shown) return;
  const scrolled = list.scrollTop;
  list.shown = shown;
  redraw(list, data.items);
  if (["timeline", "chips"].includes(data.look)) keepOneStop(list);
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
