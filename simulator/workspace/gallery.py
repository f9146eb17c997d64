"""The samples that a reader is offered."""

from designer.translation import Language
from simulator.workspace.samples import Sample, shipped_samples


def gallery_in(language: Language) -> list[Sample]:
    """A sample that also comes in Chinese is offered once, in the reader's language."""
    samples = {sample.id: sample for sample in shipped_samples()}
    twins = {name: samples[f"{name}_zh"] for name in samples if f"{name}_zh" in samples}
    originals = [sample for sample in samples.values() if sample not in twins.values()]
    return [twins.get(sample.id, sample) if language == "zh" else sample for sample in originals]
