// The card beside the selected box. Closed, it is one button, and a line that the box cuts short shows as a subtitle.

// It keeps clear of the box's dots. The button alone fits between two rows of boxes.
const [CARD_GAP, BUTTON_GAP] = [24, 12];
const CARD_OPEN = "tableread:box-card";

function endsTyping(event) {
  // While an input method composes, Enter belongs to it. Safari only tells by the key code.
  return event.key === "Enter" && !event.shiftKey && !event.isComposing && event.keyCode !== 229;
}

function buttonFor(command, attributes = {}) {
  const button = html("button", { type: "button", ...attributes });
  button.addEventListener("click", command);
  return button;
}

function named(button, [textContent, title]) {
  return Object.assign(button, { textContent, title, ariaLabel: title });
}

function fitToText(field) {
  field.style.height = "auto";
  field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`;
}

class BoxCard {
  constructor(canvas) {
    Object.assign(this, { canvas, editor: canvas.editor, isOpen: Boolean(recall(CARD_OPEN)) });
    this.said = canvas.frame.appendChild(html("p", { class: "whole-line", hidden: "" }));
    this.opener = buttonFor(() => this.open(), { class: "opener" });
    this.closer = buttonFor(() => this.close(), { class: "closer" });
    this.say = html("textarea", { id: "says", rows: 2, maxlength: 100000 });
    this.kind = html("select", { id: "does" });
    this.detail = html("input", { id: "collects", list: "variables", maxlength: 500, autocomplete: "off" });
    this.chips = html("div", { class: "chips" });
    this.variables = html("datalist", { id: "variables" });
    this.labels = Object.fromEntries(["says", "does", "collects"].map((name) => [name, html("label", { for: name })]));
    const { says, does, collects } = this.labels;
    this.collecting = html("div", {}, collects, this.chips, this.detail, this.variables);
    this.fields = html("div", { class: "fields" }, says, this.say, does, this.kind, this.collecting, this.closer);
    this.element = canvas.frame.appendChild(html("div", { class: "box-card", hidden: "" }));

    for (const field of [this.say, this.detail]) {
      field.addEventListener("input", () => this.noteTyping(field));
      // Switching to another window is not the end of typing.
      field.addEventListener("blur", () => document.hasFocus() && this.save());
    }
    // Not "change", which comes after a repaint has put the old kind back.
    this.kind.addEventListener("input", () => this.editor.act({ do: "kind", box: this.box.id, label: this.kind.value }));
    this.element.addEventListener("keydown", (event) => this.onKey(event));
  }

  get hasFocus() {
    return this.element.matches(":focus-within");
  }

  open() {
    if (!this.box) return;
    this.setOpen(true);
    this.say.focus({ preventScroll: true });
    this.say.setSelectionRange(this.say.value.length, this.say.value.length);
  }

  close() {
    this.canvas.frame.focus({ preventScroll: true });
    this.setOpen(false);
  }

  setOpen(isOpen) {
    remember(CARD_OPEN, isOpen);
    Object.assign(this, { isOpen, spot: null });
    this.draw();
  }

  onKey(event) {
    const { target } = event;
    if (event.key === "Escape" && !event.isComposing) return this.close();
    if ((event.ctrlKey || event.metaKey) && ["z", "y"].includes(event.key.toLowerCase()) && !this.draft) return this.canvas.keyboard.onKey(event);
    if (!endsTyping(event) || ![this.say, this.detail].includes(target)) return;
    event.preventDefault();
    if (target === this.say || !target.value) this.canvas.frame.focus({ preventScroll: true });
    else this.save();
  }

  // The text is for the box and the version that it began on, whatever is selected by the time it is saved.
  noteTyping(field) {
    this.draft ??= { field, box: this.box.id, saw: this.editor.version, before: this.settingsOf(this.box).say };
    fitToText(this.say);
    this.place();
  }

  save() {
    if (!this.draft) return;
    const { field, box, saw, before } = this.draft;
    const text = field.value.trim().toWellFormed();
    this.draft = null;
    this.detail.value = "";
    if (field === this.detail) for (const label of text.split(/[,，、]/)) label.trim() && this.editor.act({ do: "collect", box, label: label.trim() });
    else if (text !== before.trim()) this.editor.act({ do: "say", box, label: text, saw });
    this.canvas.repaint();
  }

  // As stored, with the gestures that are still on their way. Nothing, for what is not a box of the design.
  settingsOf(box) {
    const { data, outbox } = this.canvas;
    let settings = Object.hasOwn(data.details.settings, box.id) ? data.details.settings[box.id] : undefined;
    for (const { do: what, label } of outbox.gestures.filter((gesture) => gesture.box === box.id)) {
      if (what === "add") settings ??= /[?？]$/.test(label) ? { kind: "ask", say: label, collect: [] } : { kind: "step", say: "", collect: [] };
      if (!settings) continue;
      const others = settings.collect.filter((detail) => !detail.includes(label));
      if (what === "say" || what === "kind") settings = { ...settings, [what]: label };
      if (what === "collect") settings = { ...settings, collect: [...others, [null, label]] };
      if (what === "uncollect") settings = { ...settings, collect: others };
    }
    return settings;
  }

  draw() {
    const { editor, canvas } = this;
    const settings = editor.onlyBox && this.settingsOf(editor.onlyBox);
    const box = settings && editor.onlyBox;
    if (box?.id !== this.box?.id) {
      // Saving repaints, and so comes back here.
      if (this.draft) return this.save();
      this.spot = null;
    }
    this.box = box;
    if (!box) return this.place();
    const words = canvas.words.card;
    const wanted = this.isOpen ? this.fields : this.opener;
    if (this.element.firstChild !== wanted) this.element.replaceChildren(wanted);
    named(this.opener, words.open);
    const isCut = box.said && (!box.quoted || box.caption.slice(0, box.quoted).some((line) => /…”?$/.test(line)));
    this.said.textContent = isCut && !this.isOpen ? `“${box.said}”` : "";
    if (this.isOpen) this.fill(settings, words);
    this.place();
  }

  fill({ kind, say, collect }, words) {
    const { data, picture } = this.canvas;
    if (this.draft?.field !== this.say && this.say.value !== say) this.say.value = say;
    const kinds = { ...words.kinds, ...(picture.task && { end: words.ends_task }) };
    if (kind !== "task" && this.canvas.scenes.length < 2) delete kinds.task;
    // Replacing an open list would close it.
    const listed = JSON.stringify([words, kinds, data.details.variables, collect, this.box.id]);
    if (listed !== this.listed) {
      this.listed = listed;
      for (const [name, label] of Object.entries(this.labels)) label.textContent = words[name];
      named(this.closer, words.close);
      this.say.placeholder = words.say_prompt;
      this.detail.placeholder = words.detail_prompt;
      this.kind.replaceChildren(...Object.entries(kinds).map(([value, text]) => html("option", { value }, text)));
      const offered = data.details.variables.filter((label) => !collect.some((detail) => detail[1] === label));
      this.variables.replaceChildren(...offered.map((value) => html("option", { value })));
      if (this.chips.matches(":focus-within")) this.detail.focus({ preventScroll: true });
      this.chips.replaceChildren(...collect.map(([id, label]) => this.chip(id, label, words)));
    }
    if (this.kind.value !== kind) this.kind.value = kind;
    this.collecting.hidden = kind !== "ask" && this.draft?.field !== this.detail;
  }

  // A detail has no id until the server has answered.
  chip(id, label, words) {
    const chip = buttonFor(() => this.editor.act({ do: "uncollect", box: this.box.id, label: id }), id ? {} : { disabled: "" });
    return named(chip, [`${label} ✕`, words.drop.replace("{name}", () => label)]);
  }

  place() {
    const { viewport, frame, pointer, keyboard, picture } = this.canvas;
    const onScreen = (rect, least = 0) => ({ ...viewport.toScreen(rect), w: Math.max(rect.w * viewport.zoom, least), h: Math.max(rect.h * viewport.zoom, least) });
    const box = this.box && onScreen(this.box);
    const top = viewport.toolbarRoom - 14;
    const room = box && { x: frame.clientWidth / 2, y: (frame.clientHeight + top - 6) / 2, w: frame.clientWidth - 12, h: frame.clientHeight - top - 6 };
    const inTheWay = pointer.drag?.drop || keyboard.aim || this.editor.field.done;
    const hidden = !box || Boolean(inTheWay) || !(overlaps(box, room) || this.hasFocus);
    if (hidden && this.hasFocus) frame.focus({ preventScroll: true });
    this.element.hidden = hidden;
    this.said.hidden = hidden || !this.said.textContent;
    if (hidden) return;
    this.said.classList.toggle("above", box.y > frame.clientHeight * 0.7);
    if (this.isOpen) fitToText(this.say);
    const spots = this.spotsAround(box, { w: this.element.offsetWidth, h: this.element.offsetHeight }, room);
    const misfit = (spot) => spot.w * spot.h - sharedArea(spot, room);
    // It keeps its side for as long as that is in view, so that it does not jump from under the pointer.
    if (this.spot === null || misfit(spots[this.spot]) > 1) {
      const parts = [...picture.boxes.values(), ...picture.links.values(), ...this.canvas.notes.shown];
      const others = parts.map((part) => onScreen(part, 40));
      const costs = spots.map((spot) => 100 * misfit(spot) + others.reduce((sum, other) => sum + sharedArea(spot, other), 0));
      this.spot = costs.indexOf(Math.min(...costs));
    }
    const { x, y, w, h } = spots[this.spot];
    Object.assign(this.element.style, { left: `${x - w / 2}px`, top: `${y - h / 2}px` });
  }

  // To the right, to the left, above and below, each slid along the box to stay within the room.
  spotsAround(box, size, room) {
    const gap = (this.isOpen ? CARD_GAP : BUTTON_GAP) * Math.max(this.canvas.viewport.zoom, 0.7);
    const slid = (at, axis, length) => {
      const spare = Math.max(room[length] - size[length], 0) / 2;
      return Math.min(Math.max(at, room[axis] - spare), room[axis] + spare);
    };
    const off = (axis, length, side) => box[axis] + side * ((box[length] + size[length]) / 2 + gap);
    const along = (axis, length) => [1, -1].map((end) => slid(box[axis] + (end * (size[length] - box[length])) / 2, axis, length));
    return [
      ...[1, -1].flatMap((side) => along("y", "h").map((y) => ({ x: off("x", "w", side), y, ...size }))),
      ...[-1, 1].flatMap((side) => along("x", "w").map((x) => ({ x, y: off("y", "h", side), ...size }))),
    ];
  }
}
