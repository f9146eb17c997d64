// A phone's screen: the header, the chat, and the agent's buttons. New replies follow a moment of typing dots.

const TYPING_MS = 550;
// However many replies arrive together, the last is held back no longer than this.
const MOST_TYPING_MS = 900;
const THUMB = "M2 10h4v11H2zM9 21V10l5-8c2 0 2.5 1.5 2 3l-1 4h5.5c1.2 0 1.8 1 1.5 2.2l-2.2 8.3c-.3 1-1 1.5-2 1.5z";

class Phone {
  constructor(parent) {
    this.header = html("header");
    this.lines = html("div", { class: "lines", role: "log" });
    this.dots = html("div", { class: "dots", role: "img", hidden: "" }, html("i"), html("i"), html("i"));
    this.buttons = html("div", { class: "buttons" });
    this.chat = html("div", { class: "phone-chat", tabindex: 0 }, this.lines, this.dots, this.buttons);
    parent.append(html("div", { class: "screen" }, this.header, this.chat));
    new ResizeObserver(() => this.scrollToEnd()).observe(this.chat);
  }

  update(data, send) {
    this.send = send;
    if (JSON.stringify(data) === JSON.stringify(this.data)) return;
    const before = this.data?.lines ?? [];
    const isFirst = !this.data;
    this.data = data;
    const [initial] = new Intl.Segmenter().segment(data.name.trim());
    const logo = data.logo ? html("img", { src: data.logo, alt: "" }) : html("span", { "aria-hidden": true }, initial?.segment.toUpperCase());
    this.header.replaceChildren(html("div", { class: "logo" }, logo), html("b", {}, data.name));
    this.dots.ariaLabel = data.words.typing;

    // Only what answers the latest message is typed out, and not on a reload or a step back.
    const differs = data.lines.findIndex((line, n) => line.text !== before[n]?.text || line.who !== before[n].who);
    const answer = data.lines.findLastIndex((line) => line.who === "user") + 1;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    const atOnce = differs < 0 || isCalm || (isFirst && answer > 0);
    const shown = atOnce ? data.lines.length : Math.max(differs, answer);
    this.reveal(shown, Math.min(TYPING_MS, MOST_TYPING_MS / (data.lines.length - shown)));
  }

  reveal(count, pause) {
    clearTimeout(this.timer);
    const { lines, buttons, typing } = this.data;
    while (lines[count]?.who === "note") count += 1;
    const isWhole = count >= lines.length;
    const grows = count !== this.lines.children.length || this.turn !== this.data.turn || typing;
    this.turn = this.data.turn;
    this.draw(lines.slice(0, count));
    this.dots.hidden = isWhole && !typing;
    this.buttons.replaceChildren(...(isWhole ? buttons : []).map(([offer, label]) => this.offerOf("chip", offer, label, this.data.live)));
    if (grows) this.scrollToEnd();
    if (!isWhole) this.timer = setTimeout(() => this.reveal(count + 1, pause), pause);
  }

  // Only the lines that changed are replaced, so the rest keep the focus, and a screen reader does not start over.
  draw(lines) {
    const old = [...this.lines.children];
    lines.forEach((line, n) => {
      const isOpen = n === this.data.open_list;
      const shown = JSON.stringify([line, isOpen, this.data.words]);
      if (old[n]?.shown === shown) return;
      const element = Object.assign(this.lineOf(line, isOpen), { shown });
      if (!old[n]) return this.lines.append(element);
      const focused = [...old[n].querySelectorAll("button")].indexOf(this.lines.getRootNode().activeElement);
      element.classList.add("settled");
      old[n].replaceWith(element);
      element.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
      if (line.thumb) element.scrollIntoView({ block: "nearest" });
    });
    old.slice(lines.length).forEach((element) => element.remove());
  }

  scrollToEnd() {
    this.chat.scrollTop = this.chat.scrollHeight;
  }

  lineOf(line, isOpen) {
    const body = line.text && html("span", { class: "body" }, line.lead && html("small", {}, line.lead), line.text);
    const cards = line.cards.map((card, place) => this.offerOf("card", place, card, isOpen));
    const said = html("div", { class: "said" }, body, cards.length && html("div", { class: "cards" }, ...cards));
    const thumbs = line.entry !== null && html("span", { class: "thumbs" }, this.thumbOf(line, "up"), this.thumbOf(line, "down"));
    return html("div", { class: `line ${line.who}` }, said, thumbs, line.thumb && this.reasonOf(line));
  }

  offerOf(look, offer, label, isLive) {
    if (!isLive) return html("span", { class: look }, label);
    const button = html("button", { class: look, type: "button" }, label);
    button.addEventListener("click", () => this.send("pressed", { turn: this.data.turn, offer }));
    return button;
  }

  thumbOf({ entry, thumb }, way) {
    const name = this.data.words[way];
    const names = { class: `thumb ${way}`, type: "button", title: name, "aria-label": name, "aria-pressed": thumb === way };
    const button = html("button", names, svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: THUMB })));
    button.addEventListener("click", () => this.send("pressed", { entry, thumb: thumb === way ? "" : way, reason: "" }));
    return button;
  }

  reasonOf({ entry, thumb, reason }) {
    const prompt = this.data.words[`why_${thumb}`];
    const input = html("input", { value: reason, placeholder: prompt, "aria-label": prompt, maxlength: 500 });
    input.addEventListener("change", () => this.send("pressed", { entry, thumb, reason: input.value }));
    // Streamlit cannot see that this is a field, and would take a letter for one of its shortcuts.
    for (const kind of ["keydown", "keyup"]) input.addEventListener(kind, (event) => event.stopPropagation());
    return input;
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  (parentElement.phone ??= new Phone(parentElement)).update(data, setTriggerValue);
}
