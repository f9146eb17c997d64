// Stepping through conversations. Without this script they are plain transcripts.
"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const FLOW_SCALE = 0.75;

function linkBoxesToTheirPages() {
  const pages = new Map(all("[data-state]").map((page) => [JSON.parse(page.dataset.state), page.id]));
  for (const box of all("#flow-diagram [data-box]").filter((each) => pages.has(each.dataset.box))) {
    box.classList.add("linked");
    box.addEventListener("click", () => (location.hash = pages.get(box.dataset.box)));
  }
}

// Only the pane scrolls, never the page.
function bringToMiddle(pane, element) {
  const [outer, inner] = [pane, element].map((each) => each.getBoundingClientRect());
  pane.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y + inner.height / 2 - outer.y - outer.height / 2);
}

class Player {
  constructor(root) {
    this.root = root;
    this.conversations = all(".conversation", root);
    [this.flow, this.goals] = ["flow", "goals"].map((name) => this.paneWith(name));
    for (const picture of all("svg", this.flow)) picture.setAttribute("width", picture.viewBox.baseVal.width * FLOW_SCALE);
    const picker = root.querySelector("select");
    picker.addEventListener("change", () => this.open(picker.selectedIndex));
    root.addEventListener("click", (event) => this.clicked(event.target));
    root.addEventListener("keydown", (event) => {
      const move = { ArrowLeft: "back", ArrowRight: "next" }[event.key];
      if (!move || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.move(move);
    });
    root.classList.add("live");
    this.open(picker.selectedIndex);
  }

  // A flow with tasks has a picture for each.
  paneWith(name) {
    const pane = this.root.querySelector(`.picture.${name}`) ?? document.createElement("div");
    pane.append(...all(`#${name}-diagram svg`).map((picture) => picture.cloneNode(true)));
    return pane;
  }

  open(index) {
    this.conversations.forEach((each, n) => each.classList.toggle("open", n === index));
    this.steps = all(".step", this.conversations[index]);
    this.show(0);
  }

  clicked(target) {
    const [button, step, told] = ["[data-move]", ".step", "[data-step]"].map((each) => target.closest(each));
    if (button) this.move(button.dataset.move);
    else if (step) this.show(this.steps.indexOf(step));
    else if (told) this.show(this.steps.findIndex((each) => Number(each.dataset.number) >= Number(told.dataset.step)));
  }

  move(where) {
    this.show({ first: 0, back: this.at - 1, next: this.at + 1, last: this.steps.length - 1 }[where]);
  }

  show(wanted) {
    const last = this.steps.length - 1;
    this.at = Math.max(Math.min(wanted, last), 0);
    this.steps.forEach((step, n) => {
      step.classList.toggle("current", n === this.at);
      step.classList.toggle("ahead", n > this.at);
    });
    // Not `disabled`, which would drop the focus and with it the arrow keys.
    for (const button of all("[data-move]", this.root)) {
      const backwards = ["first", "back"].includes(button.dataset.move);
      button.setAttribute("aria-disabled", backwards ? this.at === 0 : this.at >= last);
    }
    const current = this.steps[this.at];
    this.root.querySelector("output").textContent = current ? `${current.dataset.number} / ${this.steps[last].dataset.number}` : "";
    const soFar = this.steps.slice(0, this.at + 1).map((step) => JSON.parse(step.dataset.lights));
    this.lightFlow(soFar.slice(Math.max(soFar.findLastIndex((each) => each.fresh), 0)));
    this.lightGoals(new Map(Object.entries(soFar.at(-1)?.goals ?? {})));
    const pane = this.root.querySelector(".transcripts");
    if (this.at === 0) pane.scrollTo(0, 0);
    else bringToMiddle(pane, current);
  }

  lightFlow(path) {
    const [visited, taken] = [new Set(path.map((each) => each.state)), new Set(path.flatMap((each) => each.arrows))];
    const now = path.at(-1);
    for (const link of all("[data-link]", this.flow)) link.classList.toggle("lit", taken.has(link.dataset.link));
    for (const box of all("[data-box]", this.flow)) {
      const active = box.dataset.box === now?.state;
      box.classList.toggle("visited", visited.has(box.dataset.box));
      box.classList.toggle("active", active);
      box.classList.toggle("stopped", active && now.stopped);
      if (active) bringToMiddle(this.flow, box);
    }
  }

  lightGoals(statuses) {
    for (const box of all("[data-box]", this.goals)) box.dataset.status = statuses.get(box.dataset.box) ?? "inactive";
    for (const chip of all("[data-goal]", this.root)) {
      chip.dataset.status = statuses.get(JSON.parse(chip.dataset.goal)) ?? "inactive";
      for (const word of chip.children) word.hidden = word.dataset.for !== chip.dataset.status;
    }
  }
}

all(".player").forEach((root) => new Player(root));
linkBoxesToTheirPages();
