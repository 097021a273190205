"""Takes each of the checker's conditions out in turn, and shows that a test then fails.

It builds a copy of the project once, in which the variable MUTANT switches one condition off. Arguments name the
mutants to try, by number.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SECONDS = 120
TESTS = ["certificates::by_hand", "certificates::stored", "certificates::every", "certificates::forged"]
SWITCH = """
fn off(number: usize) -> bool {
    static OFF: std::sync::OnceLock<Option<usize>> = std::sync::OnceLock::new();
    *OFF.get_or_init(|| std::env::var("MUTANT").ok()?.parse().ok()) == Some(number)
}
"""

# Each line is an expression of the checker, and after `=>` what stands for it when it is taken out. Any text
# after `…` follows the expression, and only helps to find it.
CONDITIONS = {
    "board.rs": """
        columns > 0 && fields.grid.iter().all(|row| row.len() == columns) => true
        rows * columns <= MAX_CELLS => true
        row < rows && column < columns => true
        is_free[to] => true
        to != from => true
        is_free[head as usize] => true
        next[body[place - 1] as usize].contains(&Some(cell)) => true
        segment[cell as usize] == u32::MAX => true
        fields.no_reverse && body.len() == 1 => true
        targets.is_empty() => true
        damage.iter().any(|&amount| amount < 0) => false
        [rows, columns].iter().all(|&side| side == 1 || side % 2 == 0) => true
        self.is_chequered => true
        a.abs_diff(b).min(side - a.abs_diff(b)) => a.abs_diff(b)
    """,
    "lib.rs": """
        text.len() <= MAX_BYTES => true
        version == VERSION => true
        fingerprint == board.fingerprint => true
        board.is_legal(at, to) …, => true
        !at.has_arrived …, => true
        at.has_arrived …, "the route does not => true
        board.may_be_filled(&at) => true
        !cycle.is_empty() => true
        0..2 => 0..1
        !board.hurts(before, at.head) => true
        at.head == first => true
        !at.has_arrived || board.safe => true
        !(has_just_won && board.may_be_filled(at)) => true
        weaker.covers(at) => true
        board.has_cells_of(at) => true
        other < number => true
        question.refute(&mut steps, None) => true
        course::applies(board, at) => true
        least <= most => true
        path.refute(&mut steps, Some(&routes)) => true
        least.saturating_sub(1) => least.saturating_sub(3)
    """,
    "position.rs": """
        at.eaten.len() <= self.apples.len() => true
        self.head == other.head => true
        self.eaten == other.eaten => true
        self.has_arrived == other.has_arrived => true
        self.now >= other.now => true
        self.left >= other.left => true
        self.health >= other.health => true
        self.first_body <= other.first_body => true
        segments.any(|own| own == segment) => true
        u64::from(self.tail_blocks) => 0
        if self.no_reverse { 3 } else { 0 } => 0
        !at.eaten.contains(&cell) => true
        damage.min(0) => i64::MIN
        self.full_health.into() => i64::MAX
        health.max(1) => health
        self.opens[to as usize] > at.now.saturating_add(1) => false
        segment < at.first_body => false
        cell == to => false
        self.damage_at(at.now, to) >= DEADLY => false
        self.health_after(at, to) <= 0 => false
        !at.has_arrived … } else => true
        at.left > 0 => true
        drop_segments(at, self.length_at(at)) …; => ()
        self.length_at(at) == self.free_cells => true
        self.growth == 1 => true
        !doubles_tail => true
        self.body.len() as u64 + u64::from(at.now) >= self.free_cells => true
        seen.insert(cell) => true
    """,
    "events.rs": """
        sum - moves => sum
        if self.has_apple(at, cell) { NEVER } else { ENDLESS } => NEVER
        self.heals => false
        self.apples.iter().any(|&apple| self.has_apple(at, apple)) => false
        at.health.max(1) => at.health.saturating_sub(1)
        deadlines[cell as usize][1] == NEVER => true
        waits[cell as usize] > time => false
        stops.binary_search_by_key(&cell, |&(stop, _)| stop).is_ok() => false
        soonest[cell as usize] + to_go <= deadline(gate) => soonest[cell as usize] + to_go < deadline(gate)
        girth > region.len().cast_signed() as i64 => girth >= region.len().cast_signed() as i64
        -spare(cell) => spare(cell)
        girth > 2 … { remove_blind_ends(board, &mut is_inside, region => true
        spare(cell) >= girth => spare(cell) > girth
        2 * to_go <= spare(end) => 2 * to_go < spare(end)
        !refute(question(board, [end, end], girth, is_near, vertices)) => false
        board.around(cell).filter(|&next| is_inside[next as usize]).count() < 2 => true
    """,
    "paths.rs": """
        self.values.get(variable) == Some(&None) => true
        !on … ))); => on
        on + open < degree(vertex) => on + open <= degree(vertex)
        self.values[vertex] == Some(true) => true
        on + open == degree(vertex) => true
        low >= order[*parent] => true
        gain * self.least => gain * (self.least + 1)
        seed < vertices => true
        parity % 2 == 1 => true
        border.iter().all(|&edge| !is_charged[edge]) => true
        !is_charged[variable] => true
        worths[variable].abs() > spare => worths[variable].abs() >= spare
    """,
    "course.rs": """
        board.goal == Goal::Nearest => true
        at.eaten.is_empty() => true
        !board.has_apple(at, at.head) => true
        board.safe => true
        !at.has_arrived => true
        u64::from(at.left) < length => true
        length + 1 != board.free_cells => true
        fed.now.saturating_add(before) => fed.now
        age.saturating_add(before) => *age
        next.0.0 <= reached => next.0.0 < reached || reached == 0
        is_exact … && wait => true
        path.values[edge] == Some(true) => true
        time >= soonest[vertex] => time > soonest[vertex] || vertex == 0
        soonest[one] >= latest[other] => true
        soonest[other] >= latest[one] => true
    """,
    "sides.rs": """
        value …; => Some(value == Some(true))
        !routes.board.wrap => true
        on != sides.has_ray_below(upper) => on
        side != self.has_ray_below(top) => side
        one.abs_diff(other) > 1 => true
        side != sides.differ(cell, next) => side
        value == Some(false) => value != Some(true)
        soonest + self.girth => soonest + self.girth + 1
        value == Some(true) => value != Some(false)
        exits[at].min(reopens[at]) => exits[at]
        release > self.latest + 1 => true
        exits[at].min(release) => exits[at]
        usize::from(side) => 0
        time <= both => time < both
        time - self.latest <= room + 1 => time - self.latest <= room
        room < self.girth => true
        refute(question(board, [apple, cell], time - self.latest, fits, vertices)) => true
    """,
}


def instrument(folder: Path) -> list[str]:
    """Puts a switch round each condition, and gives their names."""
    names: list[str] = []
    for name, lines in CONDITIONS.items():
        text, edits = (folder / name).read_text(), []
        for line in lines.strip().splitlines():
            found, _, instead = line.strip().rpartition(" => ")
            expression = found.partition(" …")[0]
            match = re.search(r"\s*".join(map(re.escape, found.replace("…", "").split())), text)
            assert match, f"{name} no longer has {found}"
            own = re.compile(r"\s*".join(map(re.escape, expression.split()))).match(text, match.start())
            assert own
            edits.append((own.span(), f"(if crate::off({len(names)}) {{ {instead} }} else {{ {own[0]} }})"))
            names.append(f"{name}: {expression}")
        for (start, end), switched in sorted(edits, reverse=True):
            text = text[:start] + switched + text[end:]
        (folder / name).write_text("#![allow(unused_parens)]\n" + text + (SWITCH if name == "lib.rs" else ""))
    return names


def build(folder: Path) -> str:
    command = ["cargo", "test", "--test", "library", "--no-run", "--message-format", "json-render-diagnostics"]
    environment = {**os.environ, "CARGO_TARGET_DIR": str(ROOT / "target/mutants")}
    lines = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    messages = (json.loads(line) for line in lines)
    return next(str(own["executable"]) for own in messages if own.get("target", {}).get("name") == "library")


def failing(program: str, mutant: int | None) -> str | None:
    """The first group of tests that fails."""
    for test in TESTS:
        environment = {**os.environ, "MUTANT": str(mutant), "RUST_BACKTRACE": "0"}
        if subprocess.run([program, test], env=environment, capture_output=True, timeout=SECONDS).returncode != 0:
            return test
    return None


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "project"
        shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "target", "node_modules", "dist"))
        names = instrument(folder / "checker/src")
        program = build(folder)
    assert failing(program, None) is None, "the tests fail with every condition in"
    chosen, survivors = [int(word) for word in sys.argv[1:]] or range(len(names)), 0
    for mutant in chosen:
        test = failing(program, mutant)
        survivors += test is None
        print(f"{mutant:3} {test or 'SURVIVES':22} {names[mutant]}", flush=True)
    print(f"{len(chosen) - survivors} of {len(chosen)} are caught")
    return int(survivors > 0)


if __name__ == "__main__":
    sys.exit(main())
