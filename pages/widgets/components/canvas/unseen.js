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

  // View by view, and from the top down. A task's card only sums up the changes within it.
  get all() {
    const { data, scenes } = this.canvas;
    const changed = (marks, parts) => parts.filter((part) => CHANGED.includes(marks[part.id]?.look));
    return scenes.flatMap(({ task, boxes, links }) =>
      [...changed(data.marks, boxes.filter((box) => !isProxy(box))), ...changed(data.link_marks, links)]
        .sort((one, other) => one.y - other.y || one.x - other.x)
        .map((part) => ({ ...part, task })),
    );
  }

  shows(part) {
    return part.task === this.canvas.scene.task && this.canvas.viewport.shows(part);
  }

  count() {
    const { frame, words } = this.canvas;
    const count = this.all.filter((part) => !this.shows(part)).length;
    // Hiding a focused button would lose the keyboard focus.
    if (!count && this.button.matches(":focus")) frame.focus({ preventScroll: true });
    this.bar.hidden = !count;
    this.button.textContent = words.unseen.replace("{count}", count);
  }

  showNext() {
    const { viewport } = this.canvas;
    const parts = this.all;
    const unseen = [...parts.keys()].filter((n) => !this.shows(parts[n]));
    this.last = unseen.find((n) => n > this.last) ?? unseen[0];
    this.canvas.open(parts[this.last].task);
    if (!this.shows(parts[this.last])) viewport.centreOn(parts[this.last], viewport.zoom, true);
  }
}
