"""Time and memory of typed batches. Each is played by a new process, so start-up and training count."""

import json
import os
import subprocess
import sys
from pathlib import Path
from time import perf_counter

SAMPLES = Path(__file__).parents[2] / "samples"


def measure(sample, runs, jobs):
    """Prints one row, and gives the seconds and the batch's figures."""
    options = ["--typed", "--json", "--runs", str(runs), "--jobs", str(jobs)]
    command, began = (
        [sys.executable, "-m", "simulator.cli", "batch", SAMPLES / sample, *options],
        perf_counter(),
    )
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        figures = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    seconds = perf_counter() - began
    # A worker's time and memory are not the command's own.
    alone = f", {usage.ru_utime + usage.ru_stime:.1f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB" * (jobs == 1)
    print(f"{sample}, {runs:,} runs, --jobs {jobs}: {seconds:.1f} s{alone}", flush=True)
    return seconds, {name: figure for name, figure in figures.items() if name != "seconds"}


def main():
    print(f"load before: {os.getloadavg()[0]:.1f}")
    (seconds, alone), (_, shared) = (measure("retail.yaml", 1000, jobs) for jobs in (1, 2))
    print("the same figures on one core and on two:", alone == shared)
    for sample in ("order_tracking.yaml", "dispute.yaml", "clinic.yaml", "clinic_zh.yaml"):
        measure(sample, 1000, 1)
    longer, _ = measure("retail.yaml", 10_000, 1)
    print(f"ten times the runs takes {longer / seconds:.1f} times as long")


if __name__ == "__main__":
    main()
