//! Stopping, and not aborting, when the system has less memory to give than the limit allows.
//!
//! A table with an entry for each cell is allocated in a way that can fail. Lists grow in too many places
//! for that, so as they grow, the system is asked ahead of time whether it could give them more.

use bytemuck::Zeroable;

use super::Stop;
use super::tuning::{FIRST_HEADROOM_CHECK, HEADROOM_CHECK_GROWTH, headroom};

#[derive(Default)]
pub(crate) struct SystemMemory {
    /// The bytes in lists when the system was last asked.
    checked: usize,
    has_refused: bool,
}

impl SystemMemory {
    /// A table of zeros. A large one comes from the system page by page, as it is touched.
    pub(crate) fn zeroed_table<T: Zeroable>(&mut self, size: usize) -> Result<Vec<T>, Stop> {
        bytemuck::try_zeroed_vec(size).map_err(|()| self.refuse())
    }

    /// Stops unless lists that hold `bytes` in all could grow.
    pub(crate) fn check_headroom(&mut self, bytes: usize) -> Result<(), Stop> {
        let due = self.checked.saturating_add(HEADROOM_CHECK_GROWTH.of(self.checked as u64) as usize);
        if bytes < due.max(FIRST_HEADROOM_CHECK) {
            return Ok(());
        }
        self.checked = bytes;
        if is_available(headroom(bytes)) { Ok(()) } else { Err(self.refuse()) }
    }

    /// Stops unless the system could give so many bytes more.
    pub(crate) fn check_available(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes < FIRST_HEADROOM_CHECK || is_available(bytes) { Ok(()) } else { Err(self.refuse()) }
    }

    /// Whether the system has refused since this was last asked.
    pub(crate) fn take_refusal(&mut self) -> bool {
        std::mem::take(&mut self.has_refused)
    }

    fn refuse(&mut self) -> Stop {
        self.has_refused = true;
        Stop::Memory
    }
}

/// Whether the system would give this many bytes now. None of them is touched.
fn is_available(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let is_given = trial.try_reserve_exact(bytes).is_ok();
    // Once glibc has freed a large block, it stops handing blocks of that size back to the system.
    std::hint::black_box(&mut trial).shrink_to(1);
    is_given
}
