"""Draws the samples' thumbnails. They are shipped, so that Home need not read or lay out any sample."""

from designer.layout.initial_layout import placed
from designer.layout.thumbnail import thumbnail_of
from simulator.workspace.samples import shipped_samples

if __name__ == "__main__":
    for sample in shipped_samples():
        sample.thumbnail_path.write_text(thumbnail_of(placed(sample.load(), ("flow",))) + "\n")
