"""The report's Markdown tables."""

from collections.abc import Iterable, Sequence

from results import Results, Timing
from targets import TARGETS


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}" if value >= 10 else f"{value:#.2g}"


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, *rows]
    widths = [max(len(line[column]) for line in lines) for column in range(len(header))]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def ratio_table(results: Results) -> str:
    levels = results.levels() or [results.level]
    rows = []
    for target in TARGETS:
        ratios = [target.ratio(results, level) for level in levels]
        if not target.ours.endswith("-"):
            ratios[1:] = [None] * (len(levels) - 1)
        if any(ratios):
            rows.append([target.title, target.rival, target.goal, *map(figure, ratios)])
    return markdown(["Times faster", "Than", "Target", *levels], rows)


def cell(timing: Timing | None) -> str:
    if timing is None:
        return ""
    return figure(timing.ns) + (f" ({figure(timing.worst_ns)})" if timing.worst_ns else "")


def worst_error(timings: Iterable[Timing | None]) -> str:
    errors = [timing.error for timing in timings if timing and timing.error is not None]
    return f"{max(errors):.1e}" if errors else ""


def time_table(results: Results, workload: str) -> str:
    """Nanoseconds for one item, with the slowest frame's in parentheses, over each contender's worst error."""
    cases = {case: timings for case, timings in results.cases.items() if case.workload == workload}
    contenders = list(dict.fromkeys(contender for timings in cases.values() for contender in timings))
    ordered = sorted(cases, key=lambda case: case.size)
    rows = [[case.name, f"{case.size:,}", *(cell(cases[case].get(name)) for name in contenders)] for case in ordered]
    errors = [worst_error(timings.get(name) for timings in cases.values()) for name in contenders]
    return markdown([f"{workload}: ns an item", "Size", *contenders], [*rows, ["worst error", "", *errors]])
