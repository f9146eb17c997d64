// Writing the cookies that let a reload find its language, its ticket, its undo and its conversation again.

const A_YEAR_IN_SECONDS = 365 * 24 * 3600;

export default function ({ parentElement, data, setTriggerValue }) {
  // Each is written once, so that a redraw does not undo what another tab has chosen since.
  const written = (window.tablereadCookies ??= {});
  for (const [name, value] of Object.entries(data.cookies)) {
    if (written[name] !== value) document.cookie = `${name}=${value};path=/;max-age=${A_YEAR_IN_SECONDS};samesite=lax`;
    written[name] = value;
  }
  clearInterval(parentElement.waiting);
  if (!data.empty) return;
  parentElement.waiting = setInterval(() => {
    if (document.querySelector("[data-test-script-state=notRunning]")) setTriggerValue("emptied", Date.now());
  }, 100);
}
