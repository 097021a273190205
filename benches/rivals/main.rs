//! `auto` beside its rivals: in one process, on the same boards, with answers checked before timing.
//!
//! `cargo bench` runs every part. `cargo bench -- quick maps` runs those named.

mod astar;
#[path = "../common/mod.rs"]
mod common;
mod lists;
mod long;
mod plot;
mod quick;
mod timed_bfs;
mod timing;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 7] = [
        ("lists", lists::to_a_route),
        ("tree", lists::in_a_tree),
        ("quick", quick::small_boards),
        ("exact", long::exact_engines),
        ("maps", quick::maps),
        ("query", quick::short_query),
        ("long", long::long_snakes),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run();
        }
    }
}
