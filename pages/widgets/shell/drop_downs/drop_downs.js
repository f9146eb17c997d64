// Left to Streamlit, Enter takes “Add: …” in a single drop-down, and any loose match in a list of several.
// Here it takes the option whose name has the typed text, or else “Add: …”. Arrow keys and clicks choose freely.

const NEW_OPTION = "__creatable__";
// “Age” is not short for “Message”, but “phone” is for “Telephone”.
const LETTERS_TO_MATCH_INSIDE_A_WORD = 5;
const MOST_STEPS = 50;

function plain(text) {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();
}

// Lower is closer, and Infinity is no match.
function distance(name, typed) {
  if (name === typed) return 0;
  const places = [...Array(name.length).keys()].filter((at) => name.startsWith(typed, at));
  if (places[0] === 0) return 1;
  if (places.some((at) => !/[a-z0-9]{2}/.test(name.slice(at - 1, at + 1)))) return 2;
  return places.length && typed.length >= LETTERS_TO_MATCH_INSIDE_A_WORD ? 3 : Infinity;
}

function optionsOf(field) {
  return [...(document.getElementById(field.getAttribute("aria-controls"))?.querySelectorAll("[role=option]") ?? [])];
}

function press(field, key) {
  field.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
}

// The end of the widget's key, which stays when a new value makes Streamlit draw a new field.
function fieldName(field) {
  return field.closest(".stElementContainer")?.className.match(/-(field\d+)\b/)?.[1];
}

class DropDowns {
  constructor() {
    const listen = (type, react) => document.addEventListener(type, react, { capture: true });
    listen("input", ({ target }) => this.typed(target));
    listen("keydown", (event) => event.isTrusted && this.pressed(event));
    listen("pointerdown", () => (this.listing = null));
    listen("pointermove", (event) => {
      if ((event.movementX || event.movementY) && event.target.closest?.("[role=option]")) this.undecided = null;
    });
    new MutationObserver(() => {
      this.keepListing();
      this.highlightSoon();
    }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-focused"] });
  }

  meant(field) {
    const options = optionsOf(field);
    const typed = plain(field.value);
    const existing = options.filter((option) => option.dataset.key !== NEW_OPTION);
    if (!typed || existing.length === options.length || this.placeholdersOfValues.includes(field.placeholder)) return null;
    const distances = existing.map((option) => distance(plain(option.textContent), typed));
    const least = Math.min(...distances);
    return least < Infinity ? existing[distances.indexOf(least)] : options.find((each) => !existing.includes(each));
  }

  typed(field) {
    if (!field.matches("[role=combobox]")) return;
    // Until an arrow key is pressed or the pointer moves, the choice is left to the text.
    this.undecided = field;
    this.stepsLeft = MOST_STEPS;
    this.highlightSoon();
  }

  highlightSoon() {
    if (!this.undecided?.isConnected) return;
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (this.undecided) this.highlight(this.undecided);
    });
  }

  // Only Streamlit's own arrow keys move its highlight. Each step redraws the list, which brings the next.
  highlight(field) {
    const options = optionsOf(field);
    const wanted = options.indexOf(this.meant(field));
    const now = options.findIndex((option) => option.hasAttribute("data-focused"));
    if (wanted < 0 || wanted === now || options.length === 1 || this.stepsLeft-- <= 0) return;
    press(field, wanted > now ? "ArrowDown" : "ArrowUp");
  }

  pressed(event) {
    const field = event.target;
    if (event.isComposing) return;
    if (["ArrowDown", "ArrowUp"].includes(event.key)) this.undecided = null;
    if (["Tab", "Escape"].includes(event.key)) this.listing = null;
    if (event.key !== "Enter" || !field.matches("[role=combobox]")) return;
    if (field.closest(".stMultiSelect")) this.listing = { field, name: fieldName(field) };
    // The highlight may not have arrived yet.
    const option = this.undecided === field && this.meant(field);
    this.undecided = null;
    if (!option) return;
    event.preventDefault();
    event.stopPropagation();
    option.click();
    // A list of several would stay open, hiding what was added and holding back the page's polling.
    if (field.closest(".stMultiSelect")) press(field, "Tab");
  }

  // Each name that is added to a list redraws its field. The cursor and any text go on in the new one.
  keepListing() {
    const { field, name } = this.listing ?? {};
    if (!name || document.activeElement !== document.body) return;
    const next = [...document.querySelectorAll(".stMultiSelect [role=combobox]")].findLast((each) => fieldName(each) === name);
    if (!next || next === field) return;
    this.listing.field = next;
    next.focus({ preventScroll: true });
    if (field.value) queueMicrotask(() => document.execCommand("insertText", false, field.value));
  }
}

export default function ({ data }) {
  Object.assign((window.tablereadDropDowns ??= new DropDowns()), data);
}
