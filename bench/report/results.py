"""Reads Google Benchmark's JSON."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple


class Case(NamedTuple):
    workload: str
    name: str
    size: int


@dataclass
class Timing:
    ns: float  # For one item.
    error: float | None
    worst_ns: float | None  # For one item, in the slowest frame.


class Results:
    """The fastest repetition of each benchmark: noise only ever adds time."""

    def __init__(self, path: Path) -> None:
        report = json.loads(path.read_text(encoding="utf-8"))
        self.level: str = report["context"]["simd_level"]
        self.cases: dict[Case, dict[str, Timing]] = {}
        for run in report["benchmarks"]:
            if run["run_type"] != "iteration":
                continue
            # Benchmarks without a rival have no contender, and may have no size.
            workload, name, *rest = run["run_name"].removesuffix("/real_time").split("/")
            if not rest or not rest[0].isdigit():
                name, rest = "/".join([name, *rest]), ["1"]
            contender = rest[1] if len(rest) > 1 else "lissom"
            ns = 1e9 / run["items_per_second"] if "items_per_second" in run else run["real_time"]
            timings = self.cases.setdefault(Case(workload, name, int(rest[0])), {})
            if contender not in timings or ns < timings[contender].ns:
                timings[contender] = Timing(ns, run.get("error"), run.get("worst_ns"))

    def ns(self, case: Case, contender: str) -> float | None:
        timing = self.cases.get(case, {}).get(contender)
        return timing.ns if timing else None

    def levels(self) -> list[str]:
        """Those that were run, the widest first."""
        seen = {contender.rpartition("-")[2] for timings in self.cases.values() for contender in timings}
        return [level for level in ("avx512", "avx2", "neon", "sse2", "scalar") if level in seen]
