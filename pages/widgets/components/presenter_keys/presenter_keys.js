// Streamlit drops values that follow each other quickly, so each press is numbered and sent again with the next.

const COMMANDS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", " ": "play", Escape: "leave" };
const PRESSES_KEPT = 40;

function listen(host) {
  const remote = { presses: [] };
  remote.press = (command) => {
    const number = Math.max(Date.now(), (remote.presses.at(-1)?.[0] ?? 0) + 1);
    remote.presses = [...remote.presses, [number, command]].slice(-PRESSES_KEPT);
    remote.send("presses", remote.presses);
  };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const onKey = (event) => {
    if (!host.isConnected) return listening.abort();
    const [target] = event.composedPath();
    const isTaken = target.matches?.("input, textarea") || (event.key === " " && target.matches?.("button"));
    if (!COMMANDS[event.key] || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    remote.press(COMMANDS[event.key]);
  };
  document.addEventListener("keydown", onKey, options);
  // After a click with the mouse, Space must still pause, and not press that button again.
  document.addEventListener("click", (event) => host.isConnected && event.detail && event.target.closest?.("button")?.blur(), options);
  return remote;
}

export default function ({ parentElement, data, setStateValue }) {
  const remote = (parentElement.remote ??= listen(parentElement));
  remote.send = setStateValue;
  const cue = `${data.place} ${data.seconds}`;
  if (cue === remote.cue) return;
  remote.cue = cue;
  clearTimeout(remote.timer);
  if (data.seconds) remote.timer = setTimeout(() => parentElement.isConnected && remote.press("next"), data.seconds * 1000);
}
