//! Reading facts about processes, mostly from /proc. A process may end at any moment, so every
//! answer is optional.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use rustix::process::Pid;

use crate::system::unix::child::GroupUsage;

/// A path to the judge's executable that works even after the file has been replaced or removed.
pub const OWN_EXECUTABLE: &str = "/proc/self/exe";

/// The content of a `status` file, which has one `Key: value` on each line.
pub struct ProcStatus(Vec<u8>);

impl ProcStatus {
    pub fn of(pid: Pid) -> Option<Self> {
        Self::read(&format!("/proc/{pid}/status"))
    }

    pub fn of_thread(pid: Pid, thread: Pid) -> Option<Self> {
        Self::read(&format!("/proc/{pid}/task/{thread}/status"))
    }

    fn read(path: &str) -> Option<Self> {
        // This runs for every game, and `fs::read` would make several more system calls.
        const USUAL_MAX_BYTES: usize = 4096;
        let mut file = File::open(path).ok()?;
        let mut bytes = vec![0; USUAL_MAX_BYTES];
        match file.read(&mut bytes).ok()? {
            USUAL_MAX_BYTES => _ = file.read_to_end(&mut bytes).ok()?,
            length => bytes.truncate(length),
        }
        Some(Self(bytes))
    }

    pub fn field(&self, key: &str) -> Option<&str> {
        let mut lines = self.0.split(|&byte| byte == b'\n');
        let value = lines.find_map(|line| line.strip_prefix(key.as_bytes())?.strip_prefix(b":"))?;
        str::from_utf8(value.trim_ascii()).ok()
    }

    /// The first number in a field, without its unit.
    pub fn number(&self, key: &str) -> Option<u64> {
        self.field(key)?.split([' ', '\t']).next()?.parse().ok()
    }

    /// Whether the thread is running, waiting for a core, or waiting for the disk.
    pub fn is_busy(&self) -> bool {
        self.field("State").is_some_and(|state| state.starts_with(['R', 'D']))
    }
}

/// The CPU time of all the process's threads so far.
pub fn cpu_time(pid: Pid) -> Option<Duration> {
    // This is the id of the process's CPU clock. `clock_getcpuclockid` would cost a system call more.
    const SCHEDULER_CLOCK: libc::clockid_t = 2;
    let clock = (!pid.as_raw_pid() << 3) | SCHEDULER_CLOCK;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a local.
    let succeeded = unsafe { libc::clock_gettime(clock, &mut time) } == 0;
    succeeded.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// The most memory that the process has had resident since its exec.
pub fn peak_kib(pid: Pid) -> Option<u64> {
    let peak = |status: ProcStatus| status.number("VmHWM");
    // If the main thread has ended before the others, only their files have the figure.
    ProcStatus::of(pid)
        .and_then(peak)
        .or_else(|| threads(pid).find_map(|thread| peak(ProcStatus::of_thread(pid, thread)?)))
}

pub fn threads(pid: Pid) -> impl Iterator<Item = Pid> {
    numbered_entries(format!("/proc/{pid}/task"))
}

pub fn processes() -> impl Iterator<Item = Pid> {
    numbered_entries("/proc".into())
}

fn numbered_entries(folder: String) -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// Fills `buffer` from the process's memory at `address`.
pub fn read_memory(pid: Pid, address: u64, buffer: &mut [u8]) -> Option<()> {
    let local = libc::iovec { iov_base: buffer.as_mut_ptr().cast(), iov_len: buffer.len() };
    let remote = libc::iovec { iov_base: address as *mut _, iov_len: buffer.len() };
    // SAFETY: the kernel writes within `buffer`, and checks the other process's address itself.
    match unsafe { libc::process_vm_readv(pid.as_raw_pid(), &local, 1, &remote, 1, 0) } {
        // Some containers refuse that call, but still allow reading the file.
        -1 if io::Error::last_os_error().raw_os_error() != Some(libc::EFAULT) => {
            File::open(format!("/proc/{pid}/mem")).ok()?.read_exact_at(buffer, address).ok()
        }
        length => (length == buffer.len() as isize).then_some(()),
    }
}

/// Adds up the processes of one process group. It looks at every process on the machine.
pub fn group_usage(group: Pid) -> GroupUsage {
    let mut usage = GroupUsage::default();
    // SAFETY: the call takes a number. rustix's version cannot return 0, a kernel thread's group.
    let is_member = |pid: &Pid| unsafe { libc::getpgid(pid.as_raw_pid()) } == group.as_raw_pid();
    for pid in processes().filter(is_member) {
        let Some(stat) = ProcStat::of(pid) else { continue };
        if stat.is_alive {
            usage.process_count += 1;
        }
        usage.cpu += stat.cpu;
        usage.resident_kib += stat.resident_kib;
        let mut statuses = threads(pid).filter_map(|thread| ProcStatus::of_thread(pid, thread));
        usage.is_busy |= statuses.any(|status| status.is_busy());
    }
    usage
}

/// Some fields of a `stat` file.
struct ProcStat {
    is_alive: bool,
    /// The CPU time of the process, and of the children that it has reaped.
    cpu: Duration,
    resident_kib: u64,
}

impl ProcStat {
    fn of(pid: Pid) -> Option<Self> {
        // The fields are numbered as in proc(5).
        const STATE: usize = 3;
        const CPU_TICKS: [usize; 4] = [14, 15, 16, 17];
        const RESIDENT_PAGES: usize = 24;
        let bytes = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        // The field before the state is the process's name in brackets, which may hold any character.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.split(' ').collect();
        let number = |field: usize| fields.get(field - STATE)?.parse::<u64>().ok();
        let ticks: u64 = CPU_TICKS.into_iter().filter_map(number).sum();
        Some(Self {
            is_alive: !matches!(fields[0], "Z" | "X"),
            cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            resident_kib: number(RESIDENT_PAGES)? * rustix::param::page_size() as u64 / 1024,
        })
    }
}
