// Light or dark. Streamlit has no way to set its theme but its menu, and keeps that choice for one address only.
// So it is left following the system, and `matchMedia` is overridden when someone has chosen.

const CHOICE = "tableread:theme";
const SYSTEM_IS_DARK = "(prefers-color-scheme: dark)";

class Scheme {
  constructor() {
    const ask = window.matchMedia.bind(window);
    this.system = ask(SYSTEM_IS_DARK);
    window.matchMedia = (query) =>
      query === SYSTEM_IS_DARK ? Object.defineProperty(ask(query), "matches", { get: () => this.name === "dark" }) : ask(query);
    this.system.addEventListener("change", () => this.apply());
    window.addEventListener("storage", (event) => event.key === CHOICE && this.apply());
    this.apply();
  }

  get systems() {
    return this.system.matches ? "dark" : "light";
  }

  get name() {
    return localStorage.getItem(CHOICE) ?? this.systems;
  }

  get other() {
    return this.name === "dark" ? "light" : "dark";
  }

  // Switching back to what the system has means following it again.
  toggle() {
    if (this.other === this.systems) localStorage.removeItem(CHOICE);
    else localStorage.setItem(CHOICE, this.other);
    this.apply();
  }

  apply() {
    document.documentElement.style.colorScheme = this.name;
    // Streamlit asks the system again after printing.
    window.dispatchEvent(new Event("afterprint"));
    this.onChange?.();
  }
}
