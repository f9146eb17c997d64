// Streamlit drops values that follow each other quickly, so each press is numbered and sent again with the next.

const COMMANDS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", " ": "play", Escape: "leave" };
const PRESSES_KEPT = 40;

function listen(host) {
  const presenter = { presses: [] };
  presenter.press = (command) => {
    const number = Math.max(Date.now(), (presenter.presses.at(-1)?.[0] ?? 0) + 1);
    presenter.presses = [...presenter.presses, [number, command]].slice(-PRESSES_KEPT);
    presenter.send("presses", presenter.presses);
  };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const onKey = (event) => {
    if (!host.isConnected) return listening.abort();
    const [target] = event.composedPath();
    const isTaken = target.matches?.("input:not([type=checkbox]), textarea") || (event.key === " " && target.matches?.("button, input"));
    if (!COMMANDS[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    presenter.press(COMMANDS[event.key]);
  };
  document.addEventListener("keydown", onKey, options);
  // After a click with the mouse, Space must still pause, and not press that button again.
  const release = () => document.activeElement.matches("button, [type=checkbox]") && document.activeElement.blur();
  document.addEventListener("click", (event) => host.isConnected && event.detail && setTimeout(release), options);
  return presenter;
}

export default function ({ parentElement, data, setStateValue }) {
  const presenter = (parentElement.presenter ??= listen(parentElement));
  presenter.send = setStateValue;
  const cue = `${data.place} ${data.seconds}`;
  if (cue === presenter.cue) return;
  presenter.cue = cue;
  clearTimeout(presenter.timer);
  // The clock waits for a caption that is being written.
  const tick = () => (document.activeElement.shadowRoot?.activeElement?.matches("textarea") ? wait() : presenter.press("next"));
  const wait = () => (presenter.timer = setTimeout(() => parentElement.isConnected && tick(), data.seconds * 1000));
  if (data.seconds) wait();
}
