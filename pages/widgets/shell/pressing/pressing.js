// A browser only clicks what was under the pointer at both the press and the release.

const STILL_WITHIN_PIXELS = 8;

function buttonIn(event) {
  return event.composedPath().find((each) => each.matches?.("[data-testid^=stBaseButton]"));
}

// The widget's key and label. A button with no key has no identity: one that looks the same may do something else.
function identityOf(button) {
  const key = button.closest(".stElementContainer")?.className.match(/\bst-key-\S+/)?.[0];
  return key && `${key} ${button.textContent}`;
}

function successorOf({ button, identity }) {
  if (button.isConnected) return identityOf(button) === identity ? button : null;
  const buttons = [...document.querySelectorAll("[data-testid^=stBaseButton]")];
  return buttons.findLast((each) => identity && identityOf(each) === identity && each.checkVisibility());
}

function followPresses() {
  let press = null;
  const listen = (type, react) => document.addEventListener(type, react, { capture: true });
  listen("pointerdown", (event) => {
    const button = event.pointerType === "mouse" && event.button === 0 && buttonIn(event);
    press = button && { button, identity: identityOf(button), x: event.clientX, y: event.clientY };
  });
  listen("pointerup", (event) => {
    const ended = press;
    press = null;
    if (!ended || buttonIn(event) === ended.button) return;
    // Moving off a button is how a person takes a press back.
    if (Math.hypot(event.clientX - ended.x, event.clientY - ended.y) > STILL_WITHIN_PIXELS) return;
    successorOf(ended)?.click();
  });
  return true;
}

export default function () {
  window.tablereadFollowsPresses ??= followPresses();
}
