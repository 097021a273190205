//! The sets of boards that the benchmarks share, with their known answers.

use std::fs::File;
use std::path::{Path, PathBuf};

use snakepath::format::{ReadOptions, Reader};
use snakepath::{Outcome, Puzzle};

pub(crate) struct Case {
    pub(crate) puzzle: Puzzle,
    /// The range in which the fewest moves are known to lie. `usize::MAX` is no route.
    pub(crate) known: (usize, usize),
}

impl Case {
    /// Panics if the outcome claims anything that is known to be false, or its route does not replay.
    pub(crate) fn check(&self, outcome: &Outcome) {
        let [lower, upper] = [outcome.lower_bound(), outcome.moves()].map(|moves| moves.unwrap_or(usize::MAX));
        assert!(lower <= self.known.1 && self.known.0 <= upper, "{outcome} is wrong for {:?}", self.puzzle);
        match (outcome.route(), outcome.escape()) {
            (Some(route), Some(escape)) => self.puzzle.replay_escape(route, escape).unwrap(),
            (Some(route), None) => self.puzzle.replay(route).unwrap(),
            (None, _) => {}
        }
    }
}

/// A file in `benches`, or else in the folder `SNAKEPATH_DATA`, for sets that cannot be shipped.
fn find(path: &str) -> Option<PathBuf> {
    let folders = [Path::new(env!("CARGO_MANIFEST_DIR")).join("benches")]
        .into_iter()
        .chain(std::env::var_os("SNAKEPATH_DATA").map(PathBuf::from));
    folders.map(|folder| folder.join(path)).find(|path| path.exists())
}

/// The set `map-NAME` is on the map `NAME`. A set that is not at hand is skipped with a note.
pub(crate) fn load(name: &str) -> Option<Vec<Case>> {
    let Some(path) = find(&format!("corpus/{name}.jsonl")) else {
        eprintln!("skipping {name}: set SNAKEPATH_DATA to a folder that has it");
        return None;
    };
    let map = name.strip_prefix("map-").and_then(|map| find(&format!("maps/{map}.map")));
    let options =
        ReadOptions::new().map(map.map(|map| snakepath::format::read_moving_ai(File::open(map).unwrap()).unwrap()));
    let answers = std::fs::read_to_string(path.with_extension("answers.jsonl")).unwrap();
    let known = answers.lines().map(|line| {
        let answer: serde_json::Value = serde_json::from_str(line).unwrap();
        ["lower_bound", "moves"].map(|field| answer[field].as_u64().map_or(usize::MAX, |moves| moves as usize)).into()
    });
    let boards = Reader::new(File::open(path).unwrap(), options);
    Some(boards.zip(known).map(|(board, known)| Case { puzzle: board.unwrap().into_puzzle(), known }).collect())
}
