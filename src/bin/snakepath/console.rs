//! Standard output, standard error and Ctrl-C.

use std::fmt::Display;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use clap::builder::styling::AnsiColor;
use signal_hook::consts::SIGINT;
use signal_hook::flag;

/// The exit status after Ctrl-C.
pub(crate) const INTERRUPTED: u8 = 130;

/// Writes an error, in colour only where colour is wanted.
pub(crate) fn error(message: impl Display) {
    let style = AnsiColor::Red.on_default().bold();
    let _ = anstream::stderr().write_all(format!("{style}error:{style:#} {message}\n").as_bytes());
}

pub(crate) fn note(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// A flag that Ctrl-C sets. A second Ctrl-C ends the process at once, and so does one while `idle`.
/// It starts no thread.
pub(crate) fn interrupt_flag(idle: Option<Arc<AtomicBool>>) -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    // If a handler cannot be set, Ctrl-C still ends the process, which is the next best thing.
    for condition in idle.into_iter().chain([Arc::clone(&interrupted)]) {
        let _ = flag::register_conditional_shutdown(SIGINT, INTERRUPTED.into(), condition);
    }
    let _ = flag::register(SIGINT, Arc::clone(&interrupted));
    interrupted
}

/// Writes a verdict. A reader who has closed the pipe does not change it, so that is no error.
pub(crate) fn print(text: impl Display) -> std::io::Result<()> {
    let written = anstream::stdout().write_all(text.to_string().as_bytes());
    written.or_else(|error| if error.kind() == std::io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}
