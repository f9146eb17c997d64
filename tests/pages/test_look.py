import re
import tomllib

import pytest

from designer.model import Design
from simulator.workspace.diagrams import Diagrams
from tests.building import ROOT, design

WIDGETS = ROOT / "pages" / "widgets"
PALETTE = {
    name: colours
    for name, *colours in re.findall(
        r"--([\w-]+): light-dark\((#\w+), (#\w+)\)",
        (WIDGETS / "shell" / "frame.css").read_text(encoding="utf-8"),
    )
}
COMMENT_OR_STRING = re.compile(r'//.*|"((?:[^"\\\n]|\\.)*)"|`([^`]*)`')
# Class lists and selectors have no capitals, and key names have no spaces.
SENTENCE = re.compile(r"\b[A-Z][a-z]+(,? [a-z]+|[.…?!]$)|\b(the|an?|your?|is|to|of) [a-z]{2}")


def sentences_in(script):
    kept = "\n".join(line for line in script.split("\n") if "// not shown" not in line)
    strings = (re.sub(r"\$\{.*?\}", "", "".join(found)) for found in COMMENT_OR_STRING.findall(kept))
    return [text for text in strings if SENTENCE.search(text)]


def test_no_script_has_an_english_sentence():
    assert sentences_in('say("Saving…", `Add a ${kind}`, "box lit"); // Not this one') == [
        "Saving…",
        "Add a ",
    ]
    found = {path.name: sentences_in(path.read_text(encoding="utf-8")) for path in WIDGETS.rglob("*.js")}
    assert {name: sentences for name, sentences in found.items() if sentences} == {}


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize(("place", "theme"), list(enumerate(["light", "dark"])))
def test_every_text_colour_stands_out_from_every_background(place, theme):
    colours = {name: both[place] for name, both in PALETTE.items()}
    backgrounds = [name for name in colours if name.endswith(("paper", "raised", "tint"))]
    texts = ["ink", "quiet", "accent", "good", "bad", "warn"]
    badges = [*texts, "stroke", "violet", "teal", "pink", "indigo"]
    for pair in [*((t, b) for t in texts for b in backgrounds), *(("on-accent", b) for b in badges)]:
        darker, lighter = sorted(luminance(colours[name]) + 0.05 for name in pair)
        assert lighter / darker >= 4.5, pair
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert set(config["theme"][theme].values()) <= set(colours.values())


def test_a_design_that_was_drawn_is_not_spelled_out_again(monkeypatch):
    one, same, other = (design(f"flow: {{states: {{{name}: {{}}}}}}") for name in "aab")
    scene = Diagrams.scene(one, "flow")
    assert Diagrams.scene(same, "flow") is scene
    assert [box["id"] for box in Diagrams.scene(other, "flow")["boxes"]] != [b["id"] for b in scene["boxes"]]
    monkeypatch.setattr(Design, "document", lambda _: pytest.fail("spelled out again"))
    assert Diagrams.scene(one, "flow") is scene
