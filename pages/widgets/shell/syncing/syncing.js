// Polls the server for changes, but not during a click, and tells it whether a redraw would disturb someone.

const CALM_AFTER_INPUT_MS = 250;
const TICK_MS = 50;

class Poller {
  constructor(host, everyMs) {
    this.host = host;
    this.everyMs = everyMs;
    this.nextPoll = performance.now() + this.everyMs;
    this.listening = new AbortController();
    const listen = (type, react) => document.addEventListener(type, react, { capture: true, signal: this.listening.signal });
    listen("pointerdown", (event) => this.notePointer(!event.composedPath().some((each) => each.matches?.(".surface"))));
    listen("pointerup", () => this.notePointer(false));
    listen("pointercancel", () => this.notePointer(false));
    listen("pointermove", (event) => (this.pressing &&= event.buttons > 0));
    listen("input", (event) => (this.typedIn = event.target));
    listen("focusout", () => {
      if (this.typing) this.noteInput();
      // Switching to another window is not the end of typing.
      if (document.hasFocus()) this.typedIn = null;
    });
    listen("keydown", (event) => {
      if (["Enter", "Tab"].includes(event.key) || !event.composedPath()[0].matches("input, textarea")) this.noteInput();
      const commits = event.target.matches("input") || event.ctrlKey || event.metaKey;
      if (event.key === "Enter" && commits && !event.isComposing) this.typedIn = null;
    });
    this.timer = setInterval(() => this.tick(), TICK_MS);
  }

  notePointer(pressing) {
    this.pressing = pressing;
    this.noteInput();
  }

  noteInput() {
    // Streamlit sends what happens in one instant as one message, which would then redraw only our fragment.
    this.redraw ||= this.sending;
    this.nextPoll = Math.max(this.nextPoll, performance.now() + CALM_AFTER_INPUT_MS);
  }

  // The chat's field and those of a form with a button keep their text through a redraw.
  get typing() {
    const field = this.typedIn;
    const safe = "[data-testid=stChatInput], [data-testid=stForm]";
    const isText = field?.matches("textarea, input[type=text], input[type=number]") && field.role !== "combobox";
    return Boolean(isText && field === document.activeElement && !field.closest(safe));
  }

  tick() {
    if (!this.host.isConnected) return this.stop();
    const now = performance.now();
    const atRest = document.querySelector("[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]");
    if (!atRest) this.nextPoll = Math.max(this.nextPoll, now + CALM_AFTER_INPUT_MS * 1.6);
    if (now < this.nextPoll || this.pressing) return;
    const busy = this.typing || Boolean(document.querySelector("[data-testid=stDialog], [role=listbox]"));
    this.send("poll", { run: this.run, busy, redraw: Boolean(this.redraw), at: now });
    this.redraw &&= busy;
    this.nextPoll = now + this.everyMs;
    this.sending = true;
    setTimeout(() => (this.sending = false));
  }

  stop() {
    clearInterval(this.timer);
    this.listening.abort();
    this.stopped = true;
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const everyMs = data.seconds * 1000;
  if (!parentElement.poller || parentElement.poller.stopped) parentElement.poller = new Poller(parentElement, everyMs);
  Object.assign(parentElement.poller, { send: setTriggerValue, everyMs, run: data.run });
  // While someone types, the forms wait and only the canvas is brought up to date.
  if (data.canvas) document.dispatchEvent(new CustomEvent("tableread:news", { detail: data.canvas }));
}
