"""Runs the benchmarks named on the command line, or all of them."""

import argparse
import sys

from benchmarks import (
    browser,
    calls,
    cases,
    chart,
    crowds,
    cushions,
    game_report,
    games,
    levels,
    pool,
    prediction,
    scaling,
    shots,
    tenfold,
    terrain,
    vectors,
)

BENCHMARKS = {
    "cases": cases.table,
    "vectors": vectors.report,
    "gas": crowds.gas,
    "pile": crowds.pile,
    "threads": crowds.threads,
    "drum": crowds.drum,
    "pegs": crowds.pegs,
    "game-scenes": game_report.report,
    "level-scenes": levels.scenes,
    "far-things": levels.far_things,
    "calls": calls.calls,
    "positions": calls.positions,
    "events": calls.events,
    "import": calls.importing,
    "million": scaling.million,
    "big-pile": scaling.big_pile,
    "tenfold": tenfold.report,
    "outliers": scaling.outliers,
    "layers": scaling.layers,
    "sleeping": scaling.sleeping,
    "busy": scaling.busy,
    "loading": terrain.loading,
    "craters": terrain.craters,
    "zooming": terrain.zooming,
    "bouncing": terrain.bouncing,
    "copies": prediction.copies,
    "predict": prediction.predict,
    "aim": shots.aim,
    "simulate": shots.simulate,
    "rollouts": prediction.rollouts,
    "pool": pool.pool_break,
    "cushions": cushions.cushions,
    "games": games.frames,
    "sandbox": games.sandbox,
    "browser": browser.report,
    "chart": chart.chart,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    game_report.add_options(parser.add_argument_group("options of game-scenes"))
    options = vars(parser.parse_args())
    # The chart is a file in the manual, and the browser needs `make web`, so they run only when asked for.
    names = options.pop("names") or [name for name in BENCHMARKS if name not in ("browser", "chart")]
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"no benchmark is called {', '.join(unknown)}; there are {', '.join(BENCHMARKS)}")
    for name in names:
        BENCHMARKS[name](**(options if name == "game-scenes" else {}))


if __name__ == "__main__":
    main()
