// A comparison is never shrunk until it cannot be read, so a button leads to the changes that are out of view.

const CHANGED = ["added", "changed", "removed"];

class UnseenChanges {
  constructor(canvas) {
    this.canvas = canvas;
    this.last = -1;
    this.button = html("button", { type: "button" });
    this.button.addEventListener("click", () => this.showNext());
    this.bar = html("div", { class: "toolbar unseen", hidden: "" }, this.button);
    canvas.frame.append(this.bar);
  }

  // From the top down.
  get all() {
    const { data, picture } = this.canvas;
    const changed = (marks, parts) => Object.keys(marks).flatMap((id) => (CHANGED.includes(marks[id].look) && parts.get(id)) || []);
    const parts = [...changed(data.marks, picture.boxes), ...changed(data.link_marks, picture.links)];
    return parts.sort((one, other) => one.y - other.y || one.x - other.x);
  }

  count() {
    const { viewport, frame, words } = this.canvas;
    const count = this.all.filter((part) => !viewport.shows(part)).length;
    // Hiding a focused button would lose the keyboard focus.
    if (!count && this.button.matches(":focus")) frame.focus({ preventScroll: true });
    this.bar.hidden = !count;
    this.button.textContent = words.unseen.replace("{count}", count);
  }

  showNext() {
    const { viewport } = this.canvas;
    const parts = this.all;
    const unseen = [...parts.keys()].filter((n) => !viewport.shows(parts[n]));
    this.last = unseen.find((n) => n > this.last) ?? unseen[0];
    viewport.centreOn(parts[this.last], viewport.zoom, true);
  }
}
