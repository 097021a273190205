//! What the benchmarks share: boards, and the printing of tables.

mod cases;

pub(crate) use self::cases::{Case, load};

pub(crate) fn table_head(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// Seconds, to three figures.
pub(crate) fn time(seconds: f64) -> String {
    let (scale, unit) = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")]
        .into_iter()
        .find(|(scale, _)| seconds * scale >= 1.0)
        .unwrap_or((1e9, "ns"));
    let value = seconds * scale;
    format!("{value:.*} {unit}", usize::from(value < 10.0) + usize::from(value < 100.0))
}
