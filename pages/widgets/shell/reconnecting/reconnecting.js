// Asks for a full run after a lost connection, and again until one comes.

const ASK_EVERY_MS = 1000;

function watch(host) {
  const connection = { wasLost: false };
  const app = document.querySelector("[data-test-connection-state]");
  const isConnected = () => app.dataset.testConnectionState === "CONNECTED";
  const observer = new MutationObserver(() => {
    if (!isConnected()) connection.wasLost = true;
    else if (app.dataset.testScriptState === "running") connection.wasLost = false;
  });
  observer.observe(app, { attributeFilter: ["data-test-connection-state", "data-test-script-state"] });
  const timer = setInterval(() => {
    if (!host.isConnected) {
      observer.disconnect();
      clearInterval(timer);
    } else if (connection.wasLost && isConnected()) connection.send("back", Date.now());
  }, ASK_EVERY_MS);
  return connection;
}

export default function ({ parentElement, setTriggerValue }) {
  (parentElement.connection ??= watch(parentElement)).send = setTriggerValue;
}
