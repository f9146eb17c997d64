// Holds what is typed in a form until the server has dealt with it, and keeps the cursor in a redrawn field.

const STORAGE_KEY = "tableread:unsaved";
const SEND_AGAIN_AFTER_MS = 1500;
const FILLED_AFTER_MS = 100;
const TICK_MS = 200;
const TEXT_FIELDS = "textarea, input[type=text]:not([role=combobox]), input[type=number]";

// The end of the widget's key. The rest of it changes with the value, which makes Streamlit draw a new field.
function nameOf(element) {
  return element.matches?.(TEXT_FIELDS) && element.closest(".stElementContainer")?.className.match(/-(field\d+)\b/)?.[1];
}

// React only notices a value that is set through the element's own setter.
function put(field, { text, caret }) {
  Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value").set.call(field, text);
  if (field.type !== "number") field.setSelectionRange(...caret);
}

// The server gives a number back as a number, however it was typed.
function isSame(draft, value) {
  return value === (draft.isNumber ? Number(draft.text) : draft.text);
}

// Streamlit refuses a number that is out of range, so sending it again would get past that check.
function isRefused(field) {
  return field.type === "number" && (field.value === "" || field.validity.rangeOverflow || field.validity.rangeUnderflow);
}

class Drafts {
  constructor() {
    // By field name. One is `open` until its field is left, which is when Streamlit sends the text.
    this.drafts = recall(STORAGE_KEY) ?? {};
    this.cursor = null;
    const listen = (type, react) => document.addEventListener(type, react, { capture: true });
    listen("focusin", ({ target }) => this.enter(target));
    listen("beforeinput", ({ target }) => this.beforeInput(target));
    listen("input", ({ target }) => this.note(target));
    listen("keydown", (event) => {
      const commits = event.target.matches("input") || event.ctrlKey || event.metaKey;
      if (event.key === "Enter" && commits && !event.isComposing) this.close();
    });
    listen("click", ({ target }) => this.forgetStepped(target));
    // Only afterwards can a field that was left be told from one that was taken away.
    listen("focusout", ({ target }) => queueMicrotask(() => this.leave(target)));
    new MutationObserver(() => this.keepCursor()).observe(document.body, { childList: true, subtree: true });
    setInterval(() => this.tick(), TICK_MS);
  }

  enter(field) {
    const name = nameOf(field);
    if (name !== this.cursor?.name) {
      this.close();
      this.takingOver = null;
    }
    this.cursor = name ? { name, field } : null;
  }

  leave(field) {
    if (field !== this.cursor?.field || !field.isConnected || field.disabled) return;
    this.close();
    // It is still the active element if only the window was left.
    if (document.activeElement !== field) this.cursor = null;
  }

  note(field) {
    const name = nameOf(field);
    if (!name) return;
    this.cursor = { name, field };
    const { design, version } = this.data;
    const begun = this.drafts[name]?.open ? this.drafts[name] : { design, saw: version, before: this.before, open: true };
    this.drafts[name] = { ...begun, text: field.value, label: field.ariaLabel ?? "", isNumber: field.type === "number" };
    this.drafts[name].isRefused = isRefused(field);
    this.changed();
  }

  close() {
    const { name, field } = this.cursor ?? {};
    const draft = this.drafts[name];
    if (!draft?.open) return;
    Object.assign(draft, { open: false, text: field.value, isRefused: isRefused(field), sentAt: Date.now() });
    if (draft.isRefused || draft.text === draft.before) delete this.drafts[name];
    this.changed();
  }

  // The + and − buttons replace a typed number without an input event.
  forgetStepped(target) {
    const field = target.closest("[data-testid^=stNumberInputStep]")?.closest(".stElementContainer").querySelector("input");
    if (!field) return;
    delete this.drafts[nameOf(field)];
    this.changed();
  }

  keepCursor() {
    const { name, field } = this.cursor ?? {};
    if (!field || document.activeElement !== document.body) return;
    const next = [...document.querySelectorAll(TEXT_FIELDS)].findLast((each) => nameOf(each) === name);
    if (!next || next.disabled) return;
    const wasOpen = this.drafts[name]?.open;
    const old = this.takingOver ?? { text: field.value, caret: [field.selectionStart, field.selectionEnd] };
    next.focus({ preventScroll: true });
    // After React has dealt with the focus.
    queueMicrotask(() => {
      if (!wasOpen) return this.takeOver(next, old);
      put(next, old);
      next.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  // A new field is empty until React has filled it. A key that comes first must not replace the whole text.
  takeOver(field, old) {
    this.takingOver = old;
    setTimeout(() => {
      if (this.takingOver !== old || field !== this.cursor?.field) return;
      this.takingOver = null;
      if (field.value === old.text) put(field, old);
    }, FILLED_AFTER_MS);
  }

  beforeInput(field) {
    const old = this.takingOver;
    if (old && field === this.cursor?.field && ["", old.text].includes(field.value)) put(field, old);
    this.takingOver = null;
    this.before = field.value;
  }

  // This design's drafts, except the one that is being typed.
  get left() {
    const isBeingTyped = (name, draft) => draft.open && name === this.cursor?.name && document.activeElement === this.cursor.field;
    return Object.entries(this.drafts).filter(([name, draft]) => draft.design === this.data.design && !draft.isRefused && !isBeingTyped(name, draft));
  }

  get underWay() {
    return this.left.filter(([name, draft]) => !isSame(draft, this.data.waiting[name]));
  }

  tick() {
    const atRest = document.querySelector("[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]");
    if (!atRest || !this.host.isConnected) return;
    this.keepCursor();
    if (this.cursor && !this.cursor.field.isConnected) {
      this.close();
      this.cursor = null;
    }
    const overdue = this.underWay.filter(([, draft]) => Date.now() - (draft.sentAt ?? 0) > SEND_AGAIN_AFTER_MS);
    for (const [, draft] of overdue) Object.assign(draft, { open: false, sentAt: Date.now() + SEND_AGAIN_AFTER_MS });
    if (overdue.length) this.send("again", Object.fromEntries(overdue));
  }

  changed() {
    for (const [name, draft] of this.left) if (isSame(draft, this.data.receipts[name])) delete this.drafts[name];
    try {
      remember(STORAGE_KEY, this.drafts);
    } catch {
      // A huge paste may not fit. It is still held; it only would not outlive a reload.
    }
    const state = this.underWay.length ? "saving" : Object.keys(this.data.waiting).length ? "not_saved" : "saved";
    document.body.dataset.formText = state;
    document.dispatchEvent(new Event("tableread:form-text"));
  }
}

// There is one for the tab, since typing can outlast a page.
export default function ({ parentElement, data, setTriggerValue }) {
  Object.assign((window.tablereadDrafts ??= new Drafts()), { host: parentElement, data, send: setTriggerValue }).changed();
}
