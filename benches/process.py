"""The command as a whole process: start-up, huge snakes, streams and limits. It needs Linux and hyperfine.

cargo build --release && python3 benches/process.py
"""

import json
import statistics
import subprocess
import tempfile
from pathlib import Path

BENCHES = Path(__file__).resolve().parent
SNAKEPATH = BENCHES.parent / "target" / "release" / "snakepath"


def measure(*words: object) -> tuple[float, float, str]:
    """Seconds, peak megabytes, and the last line of output. GNU time measures a child that is not a copy of Python."""
    with tempfile.TemporaryFile() as out:
        command = ["/usr/bin/time", "--quiet", "--format", "%e %M", SNAKEPATH, *words]
        done = subprocess.run(list(map(str, command)), stdout=out, stderr=subprocess.PIPE, text=True, check=False)
        out.seek(max(0, out.tell() - 200))
        seconds, kibibytes = map(float, done.stderr.splitlines()[-1].split())
        return seconds, kibibytes * 1.024 / 1000, out.read().decode().splitlines()[-1]


def medians(runs: list[list[object]], rounds: int) -> list[tuple[float, float, str]]:
    """Each run's median time and peak memory, taking turns so that drift hits all alike."""
    results = zip(*([measure(*run) for run in runs] for _ in range(rounds)), strict=True)
    return [(statistics.median(one[0] for one in each), max(one[1] for one in each), each[0][2]) for each in results]


def start_up(scratch: Path) -> None:
    (scratch / "empty.rs").write_text("fn main() {}")
    subprocess.run(["rustc", "-O", "-o", scratch / "empty", scratch / "empty.rs"], check=True)
    print("| Board | snakepath | Empty program | Ratio | Peak memory |\n|---|---|---|---|---|")
    for board in sorted(BENCHES.glob("slow/*.in")):
        _, megabytes, answer = measure(board)
        assert answer == board.with_suffix(".ans").read_text().strip()
        commands = [f"{program} {board}" for program in (SNAKEPATH, scratch / "empty")]
        report = scratch / "hyperfine.json"
        subprocess.run(
            ["hyperfine", "--shell=none", "--warmup=100", "--runs=1000", "--export-json", report, *commands],
            check=True,
            capture_output=True,
        )
        ours, empty = (result["median"] * 1e6 for result in json.loads(report.read_text())["results"])
        print(f"| `{board.stem}` | {ours:.0f} µs | {empty:.0f} µs | {ours / empty:.2f}× | {megabytes:.1f} MB |")


def band(side: int, scratch: Path) -> tuple[Path, int]:
    """A snake folded into a band across the board, with the head above and the apple below; and the answer."""
    snake = [[side // 2 + row, side - 1 - at if row % 2 else at] for row in range(side // 4) for at in range(side)]
    path = scratch / f"band-{side}.json"
    board = {"grid": ["." * side] * side, "snake": snake, "apples": [[side - 1, side - 1]]}
    path.write_text(json.dumps(board, separators=(",", ":")))
    return path, len(snake) - side // 2


def bands(scratch: Path) -> None:
    boards = {side: band(side, scratch) for side in (1024, 3240)}
    print("\n| Band | Segments | Time | Peak memory |\n|---|---|---|---|")
    for side, (seconds, megabytes, answer) in zip(
        boards, medians([[path] for path, _ in boards.values()], 9), strict=True
    ):
        assert int(answer) == boards[side][1]
        print(f"| {side} × {side} | {side * side // 4:,} | {seconds:.2f} s | {megabytes:.0f} MB |")


def stream(scratch: Path) -> None:
    path = scratch / "million.jsonl"
    path.write_text((BENCHES / "corpus" / "judge.jsonl").read_text() * 1000)
    print("\n| A million boards | Time | Peak memory |\n|---|---|---|")
    for threads, (seconds, megabytes, _) in enumerate(
        medians([["--json", "--threads", n, path] for n in (1, 2)], 5), 1
    ):
        print(f"| `--threads {threads}` | {seconds:.2f} s | {megabytes:.1f} MB |")


def limits(scratch: Path) -> None:
    pocket = scratch / "pocket.json"
    pocket.write_text(next(line for line in (BENCHES / "corpus" / "frontier.jsonl").open() if "7h-1744" in line))
    runs = [(pocket, engine) for engine in ("auto", "bfs", "dfs")] + [(scratch / "band-3240.json", "auto")]
    print("\n| Board | Engine | Time at 10 ms | At 100 ms | At 500 ms | Memory at 100 MB |\n|---|---|---|---|---|---|")
    for board, engine in runs:
        lines = [
            measure("--stats", "--engine", engine, "--time-limit", limit, board)[2]
            for limit in ("10ms", "100ms", "500ms")
        ]
        times = " | ".join(f"{float(line.rpartition('=')[2]) * 1000:.1f} ms" for line in lines)
        _, megabytes, _ = measure("--engine", engine, "--time-limit", "5s", "--memory-limit", "100MB", board)
        print(f"| {board.stem} | `{engine}` | {times} | {megabytes:.0f} MB |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for part in (start_up, bands, stream, limits):
            part(Path(folder))
