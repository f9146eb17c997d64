// The theme component: the switch, or else the unseen part that every page has.

const ICONS = {
  dark: "M20 14.5A8.5 8.5 0 0 1 9.5 4a8.5 8.5 0 1 0 10.5 10.5z",
  light: "M12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8M12 2v2M12 20v2M2 12h2M20 12h2M5 5l1.5 1.5M17.5 17.5L19 19M5 19l1.5-1.5M17.5 6.5L19 5",
};

function drawSwitch(parent, scheme, labels) {
  const button = (parent.button ??= parent.appendChild(html("button", { type: "button" }, svg("svg", { viewBox: "0 0 24 24" }, svg("path")))));
  button.onclick = () => scheme.toggle();
  scheme.onChange = () => {
    button.title = button.ariaLabel = labels[scheme.other];
    button.querySelector("path").setAttribute("d", ICONS[scheme.other]);
  };
  scheme.onChange();
}

export default function ({ parentElement, data }) {
  // These outlive the component, which goes with each page.
  const { scheme, wording } = (window.tablereadLook ??= { scheme: new Scheme(), wording: new Wording() });
  if (data.switch) return drawSwitch(parentElement, scheme, data.switch);
  document.documentElement.lang = data.language;
  wording.use(data.wording);
}
