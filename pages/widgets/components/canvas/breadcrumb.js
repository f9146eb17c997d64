// Where the view is among the tasks, with a way back to the overview. In Play it lists the open tasks too.

const OVERVIEW = "";

class Breadcrumb {
  constructor(canvas) {
    this.canvas = canvas;
    this.bar = canvas.frame.appendChild(html("nav", { class: "breadcrumb" }));
  }

  draw() {
    const { data, picture, words, frame } = this.canvas;
    const open = data.open_tasks ?? [];
    const labelOf = (task) => data.scene.tasks.find((scene) => scene.task === task)?.label;
    const shown = picture.task === OVERVIEW || open.some(({ task }) => task === picture.task) ? [] : [{ task: picture.task }];
    const crumbs = [...open, ...shown].filter(({ task }) => labelOf(task));
    const back = picture.task === OVERVIEW ? words.all_tasks : `← ${words.all_tasks}`;
    const focused = this.bar.matches(":focus-within");
    this.bar.replaceChildren(
      this.crumb(OVERVIEW, back),
      ...crumbs.map(({ task, status }) => this.crumb(task, (words.task_statuses[status] ?? "{task}").replace("{task}", () => labelOf(task)), status)),
    );
    Object.assign(this.bar, { hidden: !crumbs.length, ariaLabel: words.open_tasks });
    // Replacing a focused button would lose the keyboard focus.
    if (focused) frame.focus({ preventScroll: true });
  }

  crumb(task, text, status = "") {
    const current = task === this.canvas.picture.task;
    const button = html("button", { type: "button", class: status, title: text, ...(current && { "aria-current": "page" }) }, text);
    button.addEventListener("click", () => this.canvas.open(task));
    return button;
  }
}
