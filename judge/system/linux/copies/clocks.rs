//! The clocks that a traced solution sees. They move only while it, or a process that it was copied
//! from, is running.

use std::time::Duration;

use libc::*;
use rustix::time::{ClockId, clock_gettime};

use super::tracee::{Registers, Tracee};
use crate::results::{Obstacle, ResourceUsage};

/// The copies' calendar is this far behind the real one. So a solution that seeds its random numbers
/// with `time(0)` never gets the same seed in the fresh games that check it, and is seen to be random.
const CALENDAR_LAG: Duration = Duration::from_secs(1);

/// The clocks when the first process started.
pub struct Clocks {
    calendar: Duration,
    monotonic: Duration,
}

impl Clocks {
    pub fn now() -> Self {
        let read = |clock| Duration::try_from(clock_gettime(clock)).unwrap_or_default();
        let calendar = read(ClockId::Realtime).saturating_sub(CALENDAR_LAG);
        Self { calendar, monotonic: read(ClockId::Monotonic) }
    }

    /// Answers a system call that reads a clock, and returns the registers to resume with.
    #[allow(non_upper_case_globals)]
    pub fn answer(
        &self,
        tracee: &Tracee,
        call: &Registers,
        usage: ResourceUsage,
    ) -> Result<Registers, Obstacle> {
        let [first, second, ..] = call.arguments();
        let calendar = self.calendar + usage.wall;
        match call.number() {
            SYS_time => {
                store(tracee, first, &[calendar.as_secs()])?;
                return Ok(call.returning(calendar.as_secs()));
            }
            SYS_gettimeofday => {
                store(tracee, first, &[calendar.as_secs(), calendar.subsec_micros().into()])?;
                // The second argument gets the time zone, which is always UTC.
                store(tracee, second, &[0])?;
            }
            _ => {
                let time = match first as clockid_t {
                    CLOCK_PROCESS_CPUTIME_ID | CLOCK_THREAD_CPUTIME_ID => usage.cpu,
                    CLOCK_REALTIME | CLOCK_REALTIME_COARSE => calendar,
                    CLOCK_MONOTONIC
                    | CLOCK_MONOTONIC_RAW
                    | CLOCK_MONOTONIC_COARSE
                    | CLOCK_BOOTTIME => self.monotonic + usage.wall,
                    _ => return Err(Obstacle::UnusualClock),
                };
                store(tracee, second, &[time.as_secs(), time.subsec_nanos().into()])?;
            }
        }
        Ok(call.returning(0))
    }
}

/// Writes `words` into the solution's memory, unless it passed a null pointer.
fn store(tracee: &Tracee, mut address: u64, words: &[u64]) -> Result<(), Obstacle> {
    if address == 0 {
        return Ok(());
    }
    for &word in words {
        tracee.poke(address, word)?;
        address = address.wrapping_add(8);
    }
    Ok(())
}
