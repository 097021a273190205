//! The terminal's other screen, on which boards are animated.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use snakepath::Map;
use snakepath::render::Picture;

use crate::exit::Failure;

/// The legend, the caption and the cursor's line.
const LINES_UNDER_BOARD: usize = 3;
/// How soon a wait notices Ctrl-C.
const NAP: Duration = Duration::from_millis(5);

/// It has no cursor. Dropping it puts the first screen back.
pub(crate) struct Stage<'a> {
    interrupted: &'a AtomicBool,
}

impl<'a> Stage<'a> {
    /// If the map does not fit, the error names the flag that asked for this, and what to try instead.
    pub(crate) fn enter(
        map: &Map,
        interrupted: &'a Arc<AtomicBool>,
        flag: &str,
        instead: &str,
    ) -> Result<Self, Failure> {
        let (rows, columns) = (map.rows() + LINES_UNDER_BOARD, 2 * map.columns());
        if terminal_size::terminal_size()
            .is_some_and(|(width, height)| usize::from(width.0) < columns || usize::from(height.0) < rows)
        {
            return Err(Failure::Message(format!(
                "{flag} needs a terminal of {rows} lines and {columns} columns for this board; try {instead}"
            )));
        }
        let _ = signal_hook::flag::register(signal_hook::consts::SIGTERM, Arc::clone(interrupted));
        let stage = Self { interrupted };
        io::stdout().write_all(b"\x1b[?1049h\x1b[?25l")?;
        Ok(stage)
    }

    #[expect(clippy::unused_self, reason = "a frame may be drawn only while the stage is up")]
    pub(crate) fn show(&self, picture: Picture) -> Result<(), Failure> {
        let frame = picture.to_text(true).map_err(Failure::message)?;
        io::stdout().write_all(b"\x1b[H\x1b[J")?;
        Ok(anstream::stdout().write_all(frame.as_bytes())?)
    }

    /// Says whether to go on, which is unless the user has interrupted.
    pub(crate) fn wait_until(&self, time: Instant) -> bool {
        while !self.interrupted.load(Ordering::Relaxed) {
            let Some(left) = time.checked_duration_since(Instant::now()) else { return true };
            std::thread::sleep(left.min(NAP));
        }
        false
    }
}

impl Drop for Stage<'_> {
    fn drop(&mut self) {
        let _ = io::stdout().write_all(b"\x1b[0m\x1b[?25h\x1b[?1049l").and_then(|()| io::stdout().flush());
    }
}
