// Putting the reader's language in place of Streamlit's own English, as it appears.
// Only the values of text nodes and attributes change, which React does not mind.

const HOLE = /\{(\w+)\}/g;

function patternOf(english) {
  const escaped = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
  return new RegExp(`^${escaped.replace(HOLE, "(?<$1>.*)")}$`, "s");
}

function textNodesIn(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

class Wording {
  constructor() {
    this.changed = new Map();
    this.observer = new MutationObserver(() => this.sweep());
  }

  use(places) {
    const spelled = JSON.stringify(places);
    if (spelled === this.spelled) return;
    this.spelled = spelled;
    this.observer.disconnect();
    for (const [node, { english, ours }] of this.changed) if (node.nodeValue === ours) node.nodeValue = english;
    this.changed.clear();
    this.places = places.map((place) => ({ ...place, words: place.words.map(([english, ours]) => [patternOf(english), ours]) }));
    if (!places.length) return;
    const attributeFilter = places.map((place) => place.attribute).filter(Boolean);
    this.observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter });
    this.sweep();
  }

  sweep() {
    for (const node of this.changed.keys()) if (!(node.ownerElement ?? node).isConnected) this.changed.delete(node);
    for (const { within, attribute, words } of this.places) {
      for (const element of document.querySelectorAll(attribute ? `${within}[${attribute}]` : within)) {
        for (const node of attribute ? [element.getAttributeNode(attribute)] : textNodesIn(element)) this.reword(node, words);
      }
    }
    this.observer.takeRecords();
  }

  reword(node, words) {
    const english = node.nodeValue;
    if (this.changed.get(node)?.ours === english) return;
    for (const [pattern, sentence] of words) {
      const found = pattern.exec(english);
      if (!found) continue;
      node.nodeValue = sentence.replace(HOLE, (_, hole) => found.groups[hole]);
      return this.changed.set(node, { english, ours: node.nodeValue });
    }
  }
}
