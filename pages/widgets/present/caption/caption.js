// A caption that turns into a field when it is clicked. Enter or leaving the field saves, and Esc cancels.

const MOST_CHARACTERS = 400;

class Caption {
  constructor(parent) {
    this.holder = parent.appendChild(html("div"));
  }

  update(data, send) {
    if (JSON.stringify(data) === JSON.stringify(this.data)) return (this.send = send);
    this.send = send;
    this.close(true);
    this.data = data;
    this.draw();
  }

  draw() {
    const { usual, own, look, position, words } = this.data;
    const action = (label, act) => Object.assign(html("button", { type: "button" }, label), { onclick: act });
    const text = html("p", { class: "show-caption", role: "status" }, own || usual);
    const actions = position && html("div", { class: "actions" }, action(own || usual ? words.edit : words.add, () => this.open()), own && action(words.reset, () => this.save("")));
    if (position) text.onclick = () => this.open();
    this.holder.className = `caption ${look} ${position ? "editable" : ""}`;
    this.holder.replaceChildren(...[text, actions].filter(Boolean));
  }

  open() {
    const { usual, own, words } = this.data;
    this.field = html("textarea", { placeholder: words.hint, "aria-label": words.edit, maxlength: MOST_CHARACTERS }, own || usual);
    this.field.onblur = () => this.close(true);
    // Streamlit cannot see that this is a field, and would take a letter for one of its shortcuts.
    this.field.onkeyup = (event) => event.stopPropagation();
    this.field.onkeydown = (event) => {
      event.stopPropagation();
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      this.close(event.key === "Enter");
    };
    this.holder.replaceChildren(this.field);
    this.field.focus();
    this.field.select();
  }

  close(keep) {
    const { field, data } = this;
    if (!field) return;
    this.field = field.onblur = null;
    const text = field.value.trim();
    if (keep && text !== (data.own || data.usual)) this.save(text === data.usual ? "" : text);
    else this.draw();
  }

  save(text) {
    this.send("written", { position: this.data.position, text });
    this.data = { ...this.data, own: text };
    this.draw();
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  (parentElement.caption ??= new Caption(parentElement)).update(data, setTriggerValue);
}
