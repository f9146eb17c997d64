// Sticky notes. They are HTML over the drawing, so that their text wraps as it is typed.

const NEW_NOTE = { w: 180, h: 64 };

class StickyNotes {
  constructor(canvas, surface) {
    Object.assign(this, { canvas, editor: canvas.editor, papers: new Map(), shown: [] });
    this.layer = html("div", { class: "stickies" });
    this.layer.addEventListener("wheel", (event) => canvas.pointer.wheel(event), { passive: false });
    surface.after(this.layer);
    this.follow();
  }

  follow() {
    const { world } = this.canvas.viewport;
    this.layer.classList.toggle("gliding", world.classList.contains("gliding"));
    this.layer.style.transform = world.style.transform;
  }

  get beingTyped() {
    return [...this.papers.values()].find((paper) => paper.draft);
  }

  // Like a box, a note is only made once it has its words.
  start() {
    const { picture, viewport } = this.canvas;
    const box = this.editor.onlyBox;
    const wanted = box ? { x: box.x + box.w / 2 + 120, y: box.y } : viewport.middle;
    const at = freeSpot({ boxes: [...picture.boxes.values(), ...this.shown] }, wanted);
    const paper = this.paperFor({ id: `n${randomId(7)}`, text: "", task: picture.task, ...at, ...NEW_NOTE });
    viewport.reveal({ ...paper.note, w: 260, h: 150 });
    paper.edit();
    this.editor.select(NOTHING);
  }

  paperFor(note) {
    if (!this.papers.has(note.id)) this.papers.set(note.id, new Paper(this.canvas, this.layer));
    return this.papers.get(note.id).show(note);
  }

  // As stored, with the gestures that are still on their way.
  get all() {
    const notes = new Map(this.canvas.data.details.notes.map((note) => [note.id, note]));
    for (const { do: what, note: id, label: text, near: [x, y] = [], task } of this.canvas.outbox.gestures) {
      if (what === "add_note") notes.set(id, { id, text, task, x, y, ...NEW_NOTE });
      else if (what === "reword_note" && notes.has(id)) notes.set(id, { ...notes.get(id), text });
      else if (what === "move_note" && notes.has(id)) notes.set(id, { ...notes.get(id), x, y });
      else if (id) notes.delete(id);
    }
    return [...notes.values()];
  }

  draw() {
    this.shown = this.all.filter((note) => note.task === this.canvas.picture.task);
    const kept = new Set(this.shown.map((note) => this.paperFor(note)));
    for (const [id, paper] of this.papers) {
      if (kept.has(paper) || paper.draft) continue;
      this.papers.delete(id);
      if (paper.element.matches(":focus-within")) this.canvas.frame.focus({ preventScroll: true });
      paper.element.remove();
    }
  }
}

class Paper {
  constructor(canvas, layer) {
    this.canvas = canvas;
    this.text = html("p");
    this.field = html("textarea", { rows: 2, maxlength: canvas.data.details.longest_note, hidden: "" });
    this.ask = buttonFor(() => this.act("ask_note"));
    this.remove = buttonFor(() => this.act("delete_note"));
    const buttons = html("div", { class: "sticky-buttons" }, this.ask, this.remove);
    this.element = layer.appendChild(html("div", { class: "sticky", tabindex: 0, role: "note" }, this.text, this.field, buttons));
    const listen = (type, react) => this.element.addEventListener(type, (event) => [this.element, this.text].includes(event.target) && react(event));
    listen("pointerdown", (event) => this.press(event));
    listen("pointermove", (event) => this.move(event));
    listen("pointerup", () => this.release());
    listen("pointercancel", () => this.release());
    listen("dblclick", () => this.edit());
    listen("keydown", (event) => this.onKey(event));
    listen("focus", () => this.element.matches(":focus-visible") && canvas.viewport.reveal(this.note));
    this.field.addEventListener("input", () => fitToText(this.field));
    // Switching to another window is not the end of typing.
    this.field.addEventListener("blur", () => document.hasFocus() && this.save());
    this.field.addEventListener("keydown", (event) => {
      if (!endsTyping(event) && (event.key !== "Escape" || event.isComposing)) return;
      event.preventDefault();
      this.element.focus({ preventScroll: true });
    });
  }

  show(note) {
    const words = this.canvas.words.note;
    if (words !== this.words) {
      this.words = words;
      named(this.ask, words.ask);
      named(this.remove, words.remove);
      Object.assign(this.field, { ariaLabel: words.name, placeholder: words.prompt });
    }
    this.note = note;
    if (this.text.textContent !== note.text) this.text.textContent = note.text;
    this.putAt(this.drag?.at ?? note);
    return this;
  }

  putAt({ x, y }) {
    Object.assign(this.element.style, { left: `${x}px`, top: `${y}px` });
  }

  act(what, details) {
    const { id, task, text } = this.note;
    if (text || what === "add_note") this.canvas.editor.act({ do: what, note: id, task, ...details });
  }

  edit() {
    if (this.draft) return;
    this.draft = { saw: this.canvas.editor.version, before: this.note.text };
    Object.assign(this.field, { value: this.note.text, hidden: false });
    this.text.hidden = true;
    fitToText(this.field);
    this.field.focus({ preventScroll: true });
  }

  // A note that is emptied is deleted.
  save() {
    if (!this.draft) return;
    const { saw, before } = this.draft;
    const label = this.field.value.trim().toWellFormed();
    this.draft = null;
    this.text.hidden = false;
    this.field.hidden = true;
    if (label && !before) this.act("add_note", { label, near: [this.note.x, this.note.y] });
    else if (label !== before) this.act(label ? "reword_note" : "delete_note", { label, saw });
    this.canvas.repaint();
  }

  press(event) {
    if (event.button) return;
    this.element.setPointerCapture(event.pointerId);
    this.drag = { first: event, from: this.note, saw: this.canvas.editor.version };
    this.canvas.editor.select(NOTHING);
  }

  move(event) {
    if (!this.drag) return;
    const { first, from } = this.drag;
    const [dx, dy] = [event.clientX - first.clientX, event.clientY - first.clientY];
    if (!this.drag.at && Math.hypot(dx, dy) <= DRAG_AFTER_PIXELS) return;
    const { zoom } = this.canvas.viewport;
    this.putAt((this.drag.at = { x: from.x + dx / zoom, y: from.y + dy / zoom }));
  }

  release() {
    const { at, saw } = this.drag ?? {};
    this.drag = null;
    if (at) this.act("move_note", { near: [at.x, at.y], saw });
  }

  onKey(event) {
    const { frame, keyboard } = this.canvas;
    if (event.ctrlKey || event.metaKey) return keyboard.onKey(event);
    const { x, y } = this.note;
    const command = {
      ...keyboard.arrowKeys(([dx, dy]) => this.act("move_note", { near: [x + dx * NUDGE, y + dy * NUDGE] })),
      Enter: () => this.edit(),
      F2: () => this.edit(),
      Delete: () => this.act("delete_note"),
      Backspace: () => this.act("delete_note"),
      Escape: () => frame.focus({ preventScroll: true }),
    }[event.key];
    if (!command) return;
    event.preventDefault();
    command();
  }
}
