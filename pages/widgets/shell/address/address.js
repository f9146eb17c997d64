// Completes the address in place, unless the browser has gone somewhere else meanwhile.

export default function ({ data }) {
  const address = new URL(location.href);
  const query = address.searchParams;
  const missing = Object.entries(data.missing).filter(([name]) => !query.has(name));
  if (!missing.length || Object.entries(data.given).some(([name, value]) => query.get(name) !== value)) return;
  for (const [name, value] of missing) query.set(name, value);
  history.replaceState(history.state, "", address);
  // Streamlit keeps a copy of the address, and reads it again only on this event.
  window.dispatchEvent(new PopStateEvent("popstate"));
}
