// Asks for a full run after a lost connection, and again until one comes.

const ASK_EVERY_MS = 1000;

function watch(host) {
  const line = { wasCut: false };
  const app = document.querySelector("[data-test-connection-state]");
  const isConnected = () => app.dataset.testConnectionState === "CONNECTED";
  const observer = new MutationObserver(() => {
    if (!isConnected()) line.wasCut = true;
    else if (app.dataset.testScriptState === "running") line.wasCut = false;
  });
  observer.observe(app, { attributeFilter: ["data-test-connection-state", "data-test-script-state"] });
  const timer = setInterval(() => {
    if (!host.isConnected) {
      observer.disconnect();
      clearInterval(timer);
    } else if (line.wasCut && isConnected()) line.send("back", Date.now());
  }, ASK_EVERY_MS);
  return line;
}

export default function ({ parentElement, setTriggerValue }) {
  (parentElement.line ??= watch(parentElement)).send = setTriggerValue;
}
