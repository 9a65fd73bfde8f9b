"""Draws the output of lissom_gallery, read from standard input, as the curve reference's picture."""

import argparse
import csv
import math
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import matplotlib.pyplot as plt

COLUMNS = 6
FORMS = {"the curve": "#1c64d8", "Out": "#e8590c", "InOut": "#2b8a3e"}

Plots = dict[str, list[list[float]]]


def read_plots(lines: Iterable[str]) -> Plots:
    plots: Plots = defaultdict(list)
    for name, *values in csv.reader(lines, delimiter="\t"):
        plots[name].append([float(value) for value in values])
    return plots


def draw(plots: Plots, picture: Path) -> None:
    rows = math.ceil(len(plots) / COLUMNS)
    figure, grid = plt.subplots(rows, COLUMNS, figsize=(2.1 * COLUMNS, 2.2 * rows))
    for axes in grid.flat:
        axes.set(xlim=(-0.05, 1.05), ylim=(-0.42, 1.42))
        axes.axis("off")
    legend = {}
    for axes, (name, curves) in zip(grid.flat, plots.items()):
        axes.set_title(name, fontsize=9, family="monospace", y=0.97)
        axes.fill_between([0, 1], 0, 1, color="#f1f3f5")
        for values, (form, color) in zip(curves, FORMS.items()):
            times = [i / (len(values) - 1) for i in range(len(values))]
            (legend[form],) = axes.plot(times, values, color=color, linewidth=1.4)
    figure.legend(legend.values(), legend.keys(), loc="lower center", ncol=len(FORMS), frameon=False)
    figure.tight_layout(h_pad=0.2)
    figure.savefig(picture, dpi=100)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", type=Path)
    draw(read_plots(sys.stdin), parser.parse_args().picture)
