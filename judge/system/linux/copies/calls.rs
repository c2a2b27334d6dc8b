//! The system calls of a traced solution: which run free, which we make for it, and which end it.

use std::time::Duration;

use libc::*;
use rustix::time::{ClockId, clock_gettime};

use super::tracee::{Registers, Tracee};
use crate::results::ResourceUsage;
use crate::system::ForkUnsupported;
use crate::system::linux::procfs;
use crate::system::linux::sandbox::bpf::Action::{self, Allow, Trace};
use crate::system::linux::sandbox::bpf::Filter;
use crate::system::linux::sandbox::syscalls::launcher_or;

/// In one turn. Each costs far more here than in a fresh process, so a loop on the clock would run differently.
pub const MOST_CLOCK_READINGS: usize = 1000;
const MOST_WRITTEN: u64 = 1 << 20;

/// They touch only the caller and its stdin, or else the sandbox's own filter decides.
#[rustfmt::skip]
const OWN_BUSINESS: &[c_long] = &[
    SYS_read, SYS_readv, SYS_lseek, SYS_poll, SYS_ppoll, SYS_select, SYS_pselect6, SYS_futex, SYS_sched_yield,
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_getrandom, SYS_fstat, SYS_prlimit64,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_sigaltstack, SYS_exit, SYS_exit_group,
    SYS_getppid, SYS_wait4, SYS_clone, SYS_seccomp,
];

/// Goes under the sandbox's filter, whose refusals and held calls outrank it.
pub fn filter(pass: u64) -> Filter {
    let mut table: Vec<_> = OWN_BUSINESS.iter().map(|&number| (number, Allow)).collect();
    let about_copies = [MADV_DONTFORK as u32, MADV_WIPEONFORK as u32];
    table.push((SYS_madvise, Action::if_among(2, &about_copies, Trace, Allow)));
    Filter::new(table, launcher_or(pass, Trace))
}

pub enum Handling {
    Proceed,
    ChangesDescriptors,
    ReadsClock,
    Writes,
}

/// Until there is a copy, the process is as good as fresh, and may do whatever a copy would inherit.
#[allow(non_upper_case_globals)]
pub fn handling(call: &Registers, has_relatives: bool) -> Result<Handling, ForkUnsupported> {
    let [_, second, _, fourth] = call.arguments();
    Ok(match call.number() {
        SYS_write | SYS_writev => Handling::Writes,
        SYS_clock_gettime | SYS_gettimeofday | SYS_time => Handling::ReadsClock,
        SYS_close => Handling::ChangesDescriptors,
        SYS_newfstatat if fourth == AT_EMPTY_PATH as u64 => Handling::Proceed,
        SYS_ioctl
            if [TCGETS as u32, TCGETS2 as u32, FIONREAD as u32].contains(&(second as u32)) =>
        {
            Handling::Proceed
        }
        SYS_alarm | SYS_setitimer | SYS_timer_create => return Err("it sets a timer".into()),
        SYS_nanosleep | SYS_clock_nanosleep => return Err("it sleeps".into()),
        SYS_madvise | SYS_pwritev2 => return Err("it does what a copy would not inherit".into()),
        number if has_relatives => {
            return Err(ForkUnsupported(format!(
                "it makes system call {number} in the middle of a game"
            )));
        }
        _ => Handling::ChangesDescriptors,
    })
}

/// Takes the bytes that the call would have written.
pub fn read_written(
    tracee: &Tracee,
    call: &Registers,
    bytes: &mut Vec<u8>,
) -> Result<(), ForkUnsupported> {
    const UNREADABLE: &str = "it makes a write that cannot be imitated";
    let [_, address, length, _] = call.arguments();
    bytes.clear();
    let mut take = |address, length: u64| {
        let start = bytes.len();
        bytes.resize(start + length.min(MOST_WRITTEN + 1) as usize, 0);
        let fits = bytes.len() as u64 <= MOST_WRITTEN;
        fits.then(|| procfs::read_memory(tracee.pid(), address, &mut bytes[start..]))
            .flatten()
            .ok_or(UNREADABLE.into())
    };
    match call.number() {
        number if number == SYS_write => take(address, length),
        _ if length > UIO_MAXIOV as u64 => Err(UNREADABLE.into()),
        _ => (0..length)
            .map(|piece| address.wrapping_add(16 * piece))
            .try_for_each(|piece| take(tracee.peek(piece)?, tracee.peek(piece.wrapping_add(8))?)),
    }
}

/// The clocks as the first process started. A copy sees them move only while it or its forebears ran.
pub struct Clocks {
    calendar: Duration,
    monotonic: Duration,
}

impl Clocks {
    pub fn now() -> Self {
        let read = |clock| Duration::try_from(clock_gettime(clock)).unwrap_or_default();
        Self { calendar: read(ClockId::Realtime), monotonic: read(ClockId::Monotonic) }
    }

    /// Answers the call, and returns the registers to go on with.
    #[allow(non_upper_case_globals)]
    pub fn show(
        &self,
        tracee: &Tracee,
        call: &Registers,
        spent: ResourceUsage,
    ) -> Result<Registers, ForkUnsupported> {
        let ([first, second, ..], calendar) = (call.arguments(), self.calendar + spent.wall);
        let put = |address: u64, words: &[u64]| {
            let mut places = (0..).map(|word| address.wrapping_add(8 * word)).zip(words);
            if address == 0 {
                Ok(())
            } else {
                places.try_for_each(|(place, &word)| tracee.poke(place, word))
            }
        };
        let time = match (call.number(), first as clockid_t) {
            (SYS_time, _) => {
                return put(first, &[calendar.as_secs()])
                    .map(|()| call.returning(calendar.as_secs()));
            }
            (SYS_gettimeofday, _) => {
                put(first, &[calendar.as_secs(), calendar.subsec_micros().into()])
                    .and(put(second, &[0]))?;
                return Ok(call.returning(0));
            }
            (_, CLOCK_PROCESS_CPUTIME_ID | CLOCK_THREAD_CPUTIME_ID) => spent.cpu,
            (_, CLOCK_REALTIME | CLOCK_REALTIME_COARSE) => calendar,
            (
                _,
                CLOCK_MONOTONIC | CLOCK_MONOTONIC_RAW | CLOCK_MONOTONIC_COARSE | CLOCK_BOOTTIME,
            ) => self.monotonic + spent.wall,
            _ => return Err("it reads an unusual clock".into()),
        };
        put(second, &[time.as_secs(), time.subsec_nanos().into()]).map(|()| call.returning(0))
    }
}
