#!/usr/bin/env python3
"""Trains a network for chess and Guschess, for antichess or for progressive chess, in rounds of self-play, a fit and a match.

The FOLDER keeps the samples of every round, and `best.nnue`, the last network that has won its match. The same command
goes on where an interrupted one stopped. Copy `best.nnue` to data/weights/ to build it in.
"""

import argparse
import shutil
import subprocess
from pathlib import Path

from program import row

# For each network, the games that it learns from and their shares of a round. The first is that of the match.
GAMES = {
    "chess": {"--variant guschess": 0.4, "--variant chess": 0.35, "--variant guschess --random-areas": 0.25},
    "antichess": {"--variant antichess": 1.0},
    "progressive-chess": {"--variant italian": 0.5, "--variant scottish": 0.5},
}
# How the match of each network is played.
ALPHA_BETA_MATCH = "--nodes 5000 --random-turns 8 --resign 800/4 --draw 10/8/80"
MATCHES = {
    "chess": ALPHA_BETA_MATCH,
    "antichess": ALPHA_BETA_MATCH,
    "progressive-chess": "--nodes 100000 --random-turns 2",
}
# In antichess a lead in men takes dozens of moves to tell, so the fit must look further ahead.
FITS = {"antichess": "--lambda 0.95"}
WEIGHTS = Path(__file__).resolve().parent.parent / "data" / "weights"


def play_round(args: argparse.Namespace, number: int) -> bool:
    """Whether the round's network has won its match."""
    best = args.folder / "best.nnue"
    new = args.folder / f"{number}.nnue"
    games = GAMES[args.network]
    for index, (flags, share) in enumerate(games.items()):
        file = args.folder / f"samples-{number}-{index}.txt"
        sample = ["train", "sample", file, round(args.samples * share), "--network", best, *flags.split()]
        subprocess.run(list(map(str, [args.slavina, *sample, "--seed", 10 * number + index])), check=True)
    variant = next(iter(games)).split()
    samples = sorted(args.folder.glob("samples-*.txt"))
    fit = ["train", "fit", *samples, *variant, "--epochs", "3", "--from", best, "--out", new]
    subprocess.run([args.slavina, *fit, *FITS.get(args.network, "").split()], check=True)

    players = ["--first", f"option.EvalFile={new}", "--second", f"option.EvalFile={best}"]
    limits = ["--hash", "16", *MATCHES[args.network].split()]
    match = row(args.slavina, "match", *variant, *players, *limits, "--games", str(args.games), "--seed", str(number))
    print(f"round {number}: +{match['wins']} ={match['draws']} -{match['losses']}", flush=True)
    return bool(match["wins"] > match["losses"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("network", choices=GAMES)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=1, help="the rounds in all (default: %(default)s)")
    parser.add_argument("--samples", type=int, help="new ones a round (default: about a processor hour's)")
    parser.add_argument("--games", type=int, default=1000, help="the games of a match (default: %(default)s)")
    parser.add_argument("--slavina", default="slavina", help="the binary (default: %(default)s)")
    args = parser.parse_args()

    args.samples = args.samples or (3_000_000 if args.network == "progressive-chess" else 30_000_000)
    args.folder.mkdir(parents=True, exist_ok=True)
    if not (args.folder / "best.nnue").exists():
        shutil.copyfile(WEIGHTS / f"{args.network}.nnue", args.folder / "best.nnue")
    for number in range(1, args.rounds + 1):
        done = args.folder / f"{number}.done"
        if not done.exists():
            if play_round(args, number):
                (args.folder / f"{number}.nnue").replace(args.folder / "best.nnue")
            done.touch()


if __name__ == "__main__":
    main()
