"""Draws the time for one value of each Penner family, for Lissom and its rivals."""

from pathlib import Path
from statistics import geometric_mean

from matplotlib.figure import Figure

from results import Results
from targets import FAMILIES, curves


def draw(results: Results, path: Path) -> None:
    series = [("glm", "GLM", "#868e96", "o"), ("table", "256-entry table", "#e8590c", "s"),
              ("compiler", "Compiler, -ffast-math", "#9c36b5", "^"),
              (f"lut-{results.level}", "Lissom Lut", "#2f9e44", "D"),
              (f"simd-{results.level}", "Lissom ease", "#1971c2", "o")]
    figure = Figure(figsize=(8.5, 4.2), layout="constrained")
    axes = figure.add_subplot()
    for contender, label, color, marker in series:
        times = [[ns for case in curves([family]) if (ns := results.ns(case, contender))] for family in FAMILIES]
        if all(times):
            axes.scatter([geometric_mean(forms) for forms in times], [family.title() for family in FAMILIES],
                         label=label, color=color, marker=marker, s=48, alpha=0.9, zorder=2)
    axes.set(xscale="log", xlabel="Nanoseconds for one value (less is faster)",
             title=f"65,536 shuffled values on {results.level}: mean of in, out and in-out")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.invert_yaxis()
    axes.grid(color="#e9ecef")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5), frameon=False)
    figure.savefig(path, dpi=110)
