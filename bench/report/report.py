"""Prints the times, errors and ratios of a benchmark run, and draws its chart."""

import argparse
from pathlib import Path

from chart import draw
from results import Results
from tables import ratio_table, time_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="Google Benchmark's JSON")
    parser.add_argument("--chart", type=Path, help="the picture to write")
    arguments = parser.parse_args()

    results = Results(arguments.results)
    for workload in dict.fromkeys(case.workload for case in results.cases):
        print(time_table(results, workload), end="\n\n")
    print(ratio_table(results))
    if arguments.chart:
        draw(results, arguments.chart)
        print(f"\nChart: {arguments.chart}")


if __name__ == "__main__":
    main()
