"""The typed batch that What if, the business case, Review, a sign-off and the report all quote."""

import threading
from collections import OrderedDict
from dataclasses import replace

from designer.model import Design
from designer.text.encoder import current_encoder
from designer.values import to_json
from simulator.batches.batch import USUAL_RUNS, USUAL_SEED, Batch, run_batch
from simulator.jobs import Report, unwatched
from simulator.kernel import Program
from simulator.runner.compiled import compiled_design

_MOST_KEPT = 16

_batches: OrderedDict[object, Batch] = OrderedDict()
_lock = threading.Lock()


def usual_batch(design: Design, report: Report = unwatched) -> Batch:
    """Played once for as long as the design's behaviour and personas stay the same."""
    personas = to_json(design.model_dump(exclude_unset=True, include={"personas"}))
    key, program = (compiled_design(design).text, personas, current_encoder()), Program(design)
    batch = _batches.get(key) or run_batch(program, USUAL_RUNS, USUAL_SEED, report=report, typed=True)
    with _lock:
        _batches[key] = batch
        _batches.move_to_end(key)
        if len(_batches) > _MOST_KEPT:
            _batches.popitem(last=False)
    return replace(batch, program=program)
