//! The two loops that take most of the search's time. Each tries every guess on one set of
//! secrets, with one guess in each byte lane of a vector.

mod interface;
mod portable;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod x86;

pub use interface::{Kernel, MAX_RATED_SIZE, RULED_OUT, Scale};

impl Kernel {
    /// Returns the fastest kernel that this processor can run.
    pub fn best() -> Self {
        vectorised().into_iter().find_map(|(_, kernel)| kernel).unwrap_or(portable::KERNEL)
    }
}

#[cfg(target_arch = "x86_64")]
use x86::kernels as vectorised;

#[cfg(not(target_arch = "x86_64"))]
fn vectorised() -> [(&'static str, Option<Kernel>); 0] {
    []
}

#[cfg(test)]
mod tests {
    use std::io::{self, Write};
    use std::sync::LazyLock;

    use proptest::prelude::*;
    use proptest::sample::{select, subsequence};

    use super::*;
    use crate::builtin::optimal::table::{AnswerTable, CacheLine, Index};
    use crate::interactor::rules::rules;
    use crate::interactor::{Feedback, Rules, seeded};

    /// Nobody can install a processor's feature, so even `COWJUDGE_NO_SKIP` allows this skip.
    static KERNELS: LazyLock<Vec<Kernel>> = LazyLock::new(|| {
        let mut kernels = vec![portable::KERNEL];
        for (name, kernel) in vectorised() {
            if kernel.is_none() {
                // Not `eprintln!`, whose output the harness hides when a test passes.
                let notice = format!("skipped the {name} kernel: this processor lacks {name}\n");
                io::stderr().write_all(notice.as_bytes()).unwrap();
            }
            kernels.extend(kernel);
        }
        kernels
    });

    /// Returns the sizes of the parts besides the win, by the referee's answers.
    fn parts(table: &AnswerTable, set: &[Index], guess: Index) -> Vec<usize> {
        let others = set.iter().filter(|&&secret| secret != guess);
        let mut answers = Vec::from_iter(
            others.map(|&secret| Feedback::between(table.code(secret), table.code(guess))),
        );
        answers.sort();
        answers.chunk_by(|a, b| a == b).map(<[_]>::len).collect()
    }

    fn game_and_set() -> impl Strategy<Value = (Rules, Vec<Index>)> {
        let games = vec![
            rules(4, "1-6", false),
            rules(4, "1-4", true),
            rules(3, "1-5", true),
            rules(1, "0-9", false),
            rules(5, "1-3", true),
            rules(8, "0,1", true),
        ];
        (select(games), select(&[6, 30, MAX_RATED_SIZE])).prop_flat_map(|(rules, most)| {
            let all = Vec::from_iter(0..rules.count() as Index);
            (Just(rules), subsequence(all, 2..=most.min(rules.count())))
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, ..seeded() })]

        #[test]
        fn every_kernel_agrees_with_the_portable_one_and_the_definition(
            (rules, set) in game_and_set(),
            largest in 1..=u8::MAX,
        ) {
            let table = AnswerTable::new(rules);
            let splits = Vec::from_iter(table.indices().map(|guess| parts(&table, &set, guess)));
            let branching = splits.iter().map(Vec::len).max().unwrap();
            let scale = Scale { branching: branching as u8, largest: largest.min(set.len() as u8 - 1) };
            let expected = Vec::from_iter(table.indices().zip(&splits).map(|(guess, sizes)| {
                if sizes.iter().any(|&size| size > scale.largest.into()) {
                    return RULED_OUT;
                }
                let beyond = |reach| sizes.iter().map(|size| size.saturating_sub(reach)).sum::<usize>();
                let rating = branching - sizes.len()
                    + if set.contains(&guess) { 0 } else { 2 }
                    + beyond(1 + branching)
                    + beyond(1 + branching + branching * branching);
                rating.min(usize::from(RULED_OUT) - 1) as u8
            }));

            for kernel in &*KERNELS {
                for most in [scale.branching, table.win()] {
                    prop_assert_eq!((kernel.branching)(&table, &set, most), scale.branching);
                }
                let mut row = vec![CacheLine([0; CacheLine::WIDTH]); table.lines_per_row()];
                (kernel.rate)(&table, &set, scale, &mut row);
                let ratings = row.iter().flat_map(|line| line.0).take(rules.count());
                prop_assert_eq!(&Vec::from_iter(ratings), &expected);
            }
        }
    }
}
