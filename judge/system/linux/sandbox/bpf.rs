//! Compiling a table of system calls into a seccomp filter, which is a program in classic BPF.
//!
//! The crates that do this either lack the notify action or need a C library.

use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

use libc::{c_long, sock_filter};

use super::listener::Listener;

// The values of `AUDIT_ARCH_X86_64` and `AUDIT_ARCH_AARCH64`.
#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: u32 = 0xc000_003e;
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: u32 = 0xc000_00b7;

// Offsets in `struct seccomp_data`.
const NUMBER_OFFSET: u32 = 0;
const ARCHITECTURE_OFFSET: u32 = 4;
const ARGUMENTS_OFFSET: u32 = 16;

/// What the filter does with a system call.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Allow,
    /// Skip the call, and fail it with this error number. With 0, the call seems to succeed.
    Fail(i32),
    /// Pause the caller until the judge replies through the [`Listener`].
    Notify,
    /// Stop the caller for its tracer.
    #[cfg(target_arch = "x86_64")]
    Trace,
    If(Box<Condition>),
}

/// A test of the 32 bits at `offset` in the call's data: after masking, are they one of some values?
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    offset: u32,
    mask: u32,
    any_of: Vec<u32>,
    then: Action,
    otherwise: Action,
}

impl Action {
    /// Tests some bits in the low half of an argument. The kernel reads only that half of an `int`.
    pub fn if_masked(
        argument: usize,
        mask: u32,
        any_of: &[u32],
        then: Self,
        otherwise: Self,
    ) -> Self {
        let offset = ARGUMENTS_OFFSET + 8 * argument as u32;
        Self::If(Box::new(Condition { offset, mask, any_of: any_of.to_vec(), then, otherwise }))
    }

    /// Tests the whole low half of an argument.
    pub fn if_among(argument: usize, any_of: &[u32], then: Self, otherwise: Self) -> Self {
        Self::if_masked(argument, u32::MAX, any_of, then, otherwise)
    }

    /// Tests all 64 bits of an argument.
    pub fn if_equal(argument: usize, value: u64, then: Self, otherwise: Self) -> Self {
        let test_high_half = Self::If(Box::new(Condition {
            offset: ARGUMENTS_OFFSET + 8 * argument as u32 + 4,
            mask: u32::MAX,
            any_of: vec![(value >> 32) as u32],
            then,
            otherwise: otherwise.clone(),
        }));
        Self::if_among(argument, &[value as u32], test_high_half, otherwise)
    }
}

/// A compiled seccomp filter.
pub struct Filter {
    code: Vec<sock_filter>,
    /// Whether some action is [`Action::Notify`], so that the filter needs a listener.
    notifies: bool,
}

impl Filter {
    /// Calls that are not in `table` get the action `unlisted`. If a call has several rows, the last one
    /// counts. Calls of another architecture all fail.
    pub fn new(table: Vec<(c_long, Action)>, unlisted: Action) -> Self {
        let end = table.iter().map(|&(number, _)| number as usize + 1).max().unwrap_or(0);
        let mut actions: Vec<&Action> = vec![&unlisted; end + 1];
        for (number, action) in &table {
            actions[*number as usize] = action;
        }
        // Neighbouring calls with the same action become one range.
        let mut ranges: Vec<(u32, &Action)> = (0..).zip(actions).collect();
        ranges.dedup_by_key(|&mut (_, action)| action);

        let mut assembler = Assembler::default();
        let search = assembler.search(&ranges);
        let on_own_architecture = assembler.load(NUMBER_OFFSET, search);
        let on_another = assembler.action(&Action::Fail(libc::ENOSYS));
        let test = assembler.branch(libc::BPF_JEQ, ARCHITECTURE, on_own_architecture, on_another);
        assembler.load(ARCHITECTURE_OFFSET, test);
        let code = assembler.finish();
        let is_notify = |step: &sock_filter| {
            u32::from(step.code) == libc::BPF_RET && step.k == libc::SECCOMP_RET_USER_NOTIF
        };
        Self { notifies: code.iter().any(is_notify), code }
    }

    /// Installs the filter permanently, on this thread and all that it starts. It allocates nothing.
    pub fn install(&self) -> io::Result<Option<Listener>> {
        let program =
            libc::sock_fprog { len: self.code.len() as u16, filter: self.code.as_ptr().cast_mut() };
        // SAFETY: the kernel copies the program, which lives through the call.
        let attempt = |flags: libc::c_ulong| unsafe {
            libc::syscall(
                libc::SYS_seccomp,
                libc::SECCOMP_SET_MODE_FILTER,
                flags,
                &raw const program,
            )
        };
        let needed = if self.notifies { libc::SECCOMP_FILTER_FLAG_NEW_LISTENER } else { 0 };
        // Without this flag some kernels turn on Spectre defences, which would slow the solution down.
        let full_speed = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
        // With this flag (Linux 5.19), a signal cannot interrupt a call that is waiting for the
        // judge's reply.
        let uninterrupted = libc::SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV;
        // The flags that this kernel does not know are dropped. gVisor knows neither.
        let mut results = [full_speed | uninterrupted, full_speed, 0]
            .into_iter()
            .map(|optional| attempt(needed | optional));
        let result = results.find(|&result| result >= 0).ok_or_else(io::Error::last_os_error)?;
        // SAFETY: when asked for a listener, the call returns a new descriptor that nothing else owns.
        Ok(self.notifies.then(|| Listener::new(unsafe { OwnedFd::from_raw_fd(result as RawFd) })))
    }
}

/// An instruction's place, counted from the end of the program.
#[derive(Clone, Copy)]
struct Label(usize);

/// Writes a program from its end to its start, because a jump can only go forwards. Each method puts
/// code in front of what has been written, and returns the label of that code.
#[derive(Default)]
struct Assembler<'a> {
    reversed: Vec<sock_filter>,
    /// Equal actions share their code, since the kernel takes longer to install a longer filter.
    actions: Vec<(&'a Action, Label)>,
}

impl<'a> Assembler<'a> {
    /// A binary search over ranges of call numbers. Each range is given by its first number.
    fn search(&mut self, ranges: &[(u32, &'a Action)]) -> Label {
        if let [(_, action)] = ranges {
            return self.action(action);
        }
        let (low, high) = ranges.split_at(ranges.len() / 2);
        let (boundary, _) = high[0];
        let high = self.search(high);
        let low = self.search(low);
        self.branch(libc::BPF_JGE, boundary, high, low)
    }

    fn action(&mut self, action: &'a Action) -> Label {
        if let Some(&(_, label)) = self.actions.iter().find(|(written, _)| *written == action) {
            return label;
        }
        let label = match action {
            Action::Allow => self.statement(libc::BPF_RET, libc::SECCOMP_RET_ALLOW),
            Action::Fail(errno) => {
                self.statement(libc::BPF_RET, libc::SECCOMP_RET_ERRNO | *errno as u32)
            }
            Action::Notify => self.statement(libc::BPF_RET, libc::SECCOMP_RET_USER_NOTIF),
            #[cfg(target_arch = "x86_64")]
            Action::Trace => self.statement(libc::BPF_RET, libc::SECCOMP_RET_TRACE),
            Action::If(condition) => self.condition(condition),
        };
        self.actions.push((action, label));
        label
    }

    fn condition(&mut self, condition: &'a Condition) -> Label {
        let then = self.action(&condition.then);
        let mut next = self.action(&condition.otherwise);
        for &value in &condition.any_of {
            next = self.branch(libc::BPF_JEQ, value, then, next);
        }
        if condition.mask != u32::MAX {
            self.continue_at(next);
            next = self.statement(libc::BPF_ALU | libc::BPF_AND, condition.mask);
        }
        self.load(condition.offset, next)
    }

    /// Loads the word at `offset` in the call's data, and goes on at `next`.
    fn load(&mut self, offset: u32, next: Label) -> Label {
        self.continue_at(next);
        self.statement(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset)
    }

    /// Compares the loaded word with `value`.
    fn branch(&mut self, comparison: u32, value: u32, if_true: Label, if_false: Label) -> Label {
        // A branch skips at most 255 instructions, and a jump for its other target may be one of them.
        const REACH: usize = u8::MAX as usize - 1;
        let if_true = self.jump_if_further_than(REACH, if_true);
        let if_false = self.jump_if_further_than(REACH, if_false);
        self.push(sock_filter {
            code: (libc::BPF_JMP | comparison) as u16,
            jt: self.distance_to(if_true) as u8,
            jf: self.distance_to(if_false) as u8,
            k: value,
        })
    }

    /// Makes the next instruction to be written lead to `target`, by a jump if it does not lie there.
    fn continue_at(&mut self, target: Label) {
        self.jump_if_further_than(0, target);
    }

    /// Returns `target` if it is near enough, and otherwise a jump to it.
    fn jump_if_further_than(&mut self, reach: usize, target: Label) -> Label {
        match self.distance_to(target) {
            distance if distance <= reach => target,
            distance => self.statement(libc::BPF_JMP | libc::BPF_JA, distance as u32),
        }
    }

    /// How many instructions lie between the next one to be written and `target`.
    fn distance_to(&self, target: Label) -> usize {
        self.reversed.len() - target.0
    }

    fn statement(&mut self, code: u32, k: u32) -> Label {
        self.push(sock_filter { code: code as u16, jt: 0, jf: 0, k })
    }

    fn push(&mut self, instruction: sock_filter) -> Label {
        self.reversed.push(instruction);
        Label(self.reversed.len())
    }

    fn finish(self) -> Vec<sock_filter> {
        self.reversed.into_iter().rev().collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::interactor::seeded;

    /// A call's data, as the 16 words that a filter can load.
    type Data = [u32; 16];

    /// Runs the program as the kernel would.
    fn run(filter: &Filter, data: &Data) -> u32 {
        let mut word = 0;
        let mut next = 0;
        loop {
            let sock_filter { code, jt, jf, k } = filter.code[next];
            let skip_by = |holds: bool| usize::from(if holds { jt } else { jf });
            next += 1;
            match u32::from(code) {
                libc::BPF_RET => return k,
                code if code == libc::BPF_LD | libc::BPF_ABS => word = data[k as usize / 4],
                code if code == libc::BPF_ALU | libc::BPF_AND => word &= k,
                code if code == libc::BPF_JMP | libc::BPF_JA => next += k as usize,
                code if code == libc::BPF_JMP | libc::BPF_JEQ => next += skip_by(word == k),
                code if code == libc::BPF_JMP | libc::BPF_JGE => next += skip_by(word >= k),
                code => panic!("unknown instruction {code}"),
            }
        }
    }

    fn expected(action: &Action, data: &Data) -> u32 {
        match action {
            Action::Fail(errno) => libc::SECCOMP_RET_ERRNO | *errno as u32,
            Action::If(condition) => {
                let word = data[condition.offset as usize / 4] & condition.mask;
                let holds = condition.any_of.contains(&word);
                expected(if holds { &condition.then } else { &condition.otherwise }, data)
            }
            other => panic!("{other:?} is in no table of these tests"),
        }
    }

    fn any_action() -> impl Strategy<Value = Action> {
        (0..6).prop_map(Action::Fail).prop_recursive(2, 6, 2, |inner| {
            let mask = prop::sample::select(vec![1, 2, u32::MAX]);
            let values = prop::collection::vec(0..4_u32, 0..4);
            (0..6_usize, mask, values, inner.clone(), inner).prop_map(
                |(argument, mask, values, then, otherwise)| {
                    Action::if_masked(argument, mask, &values, then, otherwise)
                },
            )
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 60, ..seeded() })]

        // The longer tables need jumps that a branch cannot make.
        #[test]
        fn the_program_does_what_the_table_says(
            table in prop::collection::vec((0..300 as c_long, any_action()), 0..200),
            unlisted in any_action(),
            mut data in prop::array::uniform16(0..4_u32),
        ) {
            let filter = Filter::new(table.clone(), unlisted.clone());
            for number in (0..302).chain([u32::MAX]) {
                let last_row = table.iter().rfind(|&&(listed, _)| listed == c_long::from(number));
                let action = last_row.map_or(&unlisted, |(_, action)| action);
                data[..2].copy_from_slice(&[number, ARCHITECTURE]);
                prop_assert_eq!(run(&filter, &data), expected(action, &data));
                data[1] = !ARCHITECTURE;
                prop_assert_eq!(run(&filter, &data), expected(&Action::Fail(libc::ENOSYS), &data));
            }
        }
    }
}
