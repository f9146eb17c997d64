// The text field that opens over a box or a link.

class LabelField {
  constructor(canvas) {
    this.canvas = canvas;
    this.input = html("input", { class: "typing", maxlength: 500, hidden: "" });
    this.input.addEventListener("keydown", (event) => this.onKey(event));
    // Switching to another window is not the end of typing.
    this.input.addEventListener("blur", () => document.hasFocus() && this.close("blur"));
    this.input.addEventListener("input", () => this.reposition());
    canvas.frame.append(this.input);
  }

  // `done` gets the text and what ended the typing: "Enter", "Tab", "Escape" or "blur".
  open(at, text, placeholder, done) {
    this.close("blur");
    Object.assign(this, { at, done });
    Object.assign(this.input, { value: text, placeholder, hidden: false });
    this.input.ariaLabel = this.canvas.words.label;
    this.reposition();
    this.input.focus({ preventScroll: true });
    this.input.select();
    this.canvas.card?.place();
  }

  close(how) {
    const done = this.done;
    if (!done) return;
    this.done = null;
    if (how !== "blur") this.canvas.frame.focus({ preventScroll: true });
    this.input.hidden = true;
    done(this.input.value.trim(), how);
    this.canvas.card?.place();
  }

  reposition() {
    if (!this.done) return;
    const { x, y } = this.canvas.viewport.toScreen(this.at);
    const width = Math.min(Math.max(this.input.value.length * 9 + 30, this.at.w ?? 0, 170), 420) * roomScale();
    Object.assign(this.input.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
  }

  onKey(event) {
    event.stopPropagation();
    // While an input method composes, these keys belong to it. Safari only tells by the key code.
    if (event.isComposing || event.keyCode === 229 || !["Enter", "Tab", "Escape"].includes(event.key)) return;
    event.preventDefault();
    this.close(event.key);
  }
}
