//! The loops for AVX2 and AVX-512.
//!
//! Codes of up to four digits have at most 14 answers, so one byte shuffle looks an answer up in a
//! 16-byte table: for a bit that marks it as seen, or for a 1 in one of two nibble-wide counters.
//! Longer codes get the portable loops, compiled for these wider vectors.

use super::interface::{Kernel, RULED_OUT, Scale};
use super::portable;
use crate::builtin::optimal::table::{AnswerTable, CacheLine, Index};

/// Answers are counted two to a byte. The win comes last, whatever its number in the table.
const PAIRS: usize = 7;
const WIN: usize = 2 * PAIRS - 1;

/// Lists each instruction set, the fastest first, with its kernel if this processor can run it.
pub fn kernels() -> [(&'static str, Option<Kernel>); 2] {
    [("AVX-512", avx512::detect()), ("AVX2", avx2::detect())]
}

/// Repeats the 16-byte table of a byte shuffle until it fills a line.
const fn lookup_table(entries: [u8; 16]) -> CacheLine {
    let mut line = [0; CacheLine::WIDTH];
    let mut lane = 0;
    while lane < CacheLine::WIDTH {
        line[lane] = entries[lane % 16];
        lane += 1;
    }
    CacheLine(line)
}

const LOW_BITS: CacheLine = lookup_table([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
const HIGH_BITS: CacheLine = lookup_table([0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]);
const BIT_COUNTS: CacheLine = lookup_table([0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
const NUMBERS: CacheLine = lookup_table([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);

/// Defines the loops in terms of the `Vector` type and the operations that are in scope.
macro_rules! kernel {
    ($feature:tt) => {
        use super::*;

        const PER_LINE: usize = CacheLine::WIDTH / size_of::<Vector>();

        pub fn detect() -> Option<Kernel> {
            is_x86_feature_detected!($feature).then_some(Kernel {
                // SAFETY: the processor has the feature, as has just been checked.
                branching: |table, set, ceiling| unsafe { branching(table, set, ceiling) },
                // SAFETY: the processor has the feature, as has just been checked.
                rate: |table, set, scale, ratings| unsafe { rate(table, set, scale, ratings) },
            })
        }

        fn vectors(line: &CacheLine) -> &[Vector; PER_LINE] {
            // SAFETY: the sizes are equal, a line is aligned for any vector, and any bytes are valid.
            unsafe { &*std::ptr::from_ref(line).cast() }
        }

        fn vectors_mut(line: &mut CacheLine) -> &mut [Vector; PER_LINE] {
            // SAFETY: the reasons in `vectors` hold, and any vector is also valid as bytes.
            unsafe { &mut *std::ptr::from_mut(line).cast() }
        }

        #[target_feature(enable = $feature)]
        fn splat(byte: u8) -> Vector {
            splat_signed(byte.cast_signed())
        }

        #[target_feature(enable = $feature)]
        fn nibbles(bytes: Vector) -> [Vector; 2] {
            [and(bytes, splat(15)), and(shift_right::<4>(bytes), splat(15))]
        }

        /// Returns 255 in the lanes that hold `byte`, and 0 in the others.
        #[target_feature(enable = $feature)]
        fn lanes_equal_to(bytes: Vector, byte: u8) -> Vector {
            equal(bytes, splat(byte))
        }

        #[target_feature(enable = $feature)]
        fn branching(table: &AnswerTable, set: &[Index], ceiling: u8) -> u8 {
            if usize::from(table.win()) > WIN {
                return portable::branching(table, set, ceiling);
            }
            let win = lanes_equal_to(vectors(&NUMBERS)[0], table.win());
            let low_bits = and_not(win, vectors(&LOW_BITS)[0]);
            let high_bits = and_not(win, vectors(&HIGH_BITS)[0]);
            let mut max_parts = 0;
            for column in 0..table.lines_per_row() {
                let mut seen = [[splat(0); 2]; PER_LINE];
                for &secret in set {
                    let line = vectors(table.line(secret, column));
                    // Without LTO, `zip` would stay a call here, and double the loop's time.
                    for offset in 0..PER_LINE {
                        let [low, high] = &mut seen[offset];
                        *low = or(*low, look_up(low_bits, line[offset]));
                        *high = or(*high, look_up(high_bits, line[offset]));
                    }
                }
                for [low, high] in seen {
                    let [a, b] = nibbles(low);
                    let [c, d] = nibbles(high);
                    let bits = |nibble| look_up(vectors(&BIT_COUNTS)[0], nibble);
                    let parts = add(add(bits(a), bits(b)), add(bits(c), bits(d)));
                    while any_over(parts, splat(max_parts)) {
                        max_parts += 1;
                    }
                }
                if max_parts >= ceiling {
                    break;
                }
            }
            max_parts
        }

        #[target_feature(enable = $feature)]
        fn rate(table: &AnswerTable, set: &[Index], scale: Scale, ratings: &mut [CacheLine]) {
            if usize::from(table.win()) > WIN {
                return portable::rate(table, set, scale, ratings);
            }
            let mut ones = [splat(0); PAIRS];
            for answer in 0..=table.win() {
                let counter = if answer == table.win() { WIN } else { usize::from(answer) };
                let one = splat(1 << (4 * (counter % 2)));
                let entry = and(lanes_equal_to(vectors(&NUMBERS)[0], answer), one);
                ones[counter / 2] = or(ones[counter / 2], entry);
            }
            let [near, far] = scale.reach();

            for (column, line) in ratings.iter_mut().enumerate() {
                for (offset, ratings) in vectors_mut(line).iter_mut().enumerate() {
                    let mut sizes = [splat(0); 2 * PAIRS];
                    // A nibble counts only to 15, so the secrets are taken 15 at a time.
                    for secrets in set.chunks(15) {
                        let mut pairs = [splat(0); PAIRS];
                        for &secret in secrets {
                            let answers = vectors(table.line(secret, column))[offset];
                            for pair in 0..PAIRS {
                                pairs[pair] = add(pairs[pair], look_up(ones[pair], answers));
                            }
                        }
                        for pair in 0..PAIRS {
                            let [even, odd] = nibbles(pairs[pair]);
                            sizes[2 * pair] = add(sizes[2 * pair], even);
                            sizes[2 * pair + 1] = add(sizes[2 * pair + 1], odd);
                        }
                    }

                    let mut found = add(sizes[WIN], sizes[WIN]);
                    let mut beyond_near = splat(0);
                    let mut beyond_far = splat(0);
                    let mut largest = splat(0);
                    for &size in &sizes[..WIN] {
                        found = add(found, min(size, splat(1)));
                        beyond_near = add(beyond_near, saturating_sub(size, splat(near)));
                        beyond_far = add(beyond_far, saturating_sub(size, splat(far)));
                        largest = max(largest, size);
                    }
                    let missing = saturating_sub(splat(scale.branching + 2), found);
                    let rating = saturating_add(saturating_add(beyond_near, beyond_far), missing);
                    let fits = lanes_equal_to(saturating_sub(largest, splat(scale.largest)), 0);
                    *ratings =
                        or(min(rating, splat(RULED_OUT - 1)), and_not(fits, splat(RULED_OUT)));
                }
            }
        }
    };
}

mod avx2 {
    use std::arch::x86_64::{
        __m256i as Vector, _mm256_add_epi8 as add, _mm256_adds_epu8 as saturating_add,
        _mm256_and_si256 as and, _mm256_andnot_si256 as and_not, _mm256_cmpeq_epi8 as equal,
        _mm256_cmpgt_epi8, _mm256_max_epu8 as max, _mm256_min_epu8 as min, _mm256_movemask_epi8,
        _mm256_or_si256 as or, _mm256_set1_epi8 as splat_signed, _mm256_shuffle_epi8 as look_up,
        _mm256_srli_epi16 as shift_right, _mm256_subs_epu8 as saturating_sub,
    };

    #[target_feature(enable = "avx2")]
    fn any_over(bytes: Vector, limits: Vector) -> bool {
        _mm256_movemask_epi8(_mm256_cmpgt_epi8(bytes, limits)) != 0
    }

    kernel!("avx2");
}

mod avx512 {
    use std::arch::x86_64::{
        __m512i as Vector, _mm512_add_epi8 as add, _mm512_adds_epu8 as saturating_add,
        _mm512_and_si512 as and, _mm512_andnot_si512 as and_not, _mm512_cmpeq_epi8_mask,
        _mm512_cmpgt_epi8_mask, _mm512_max_epu8 as max, _mm512_min_epu8 as min, _mm512_movm_epi8,
        _mm512_or_si512 as or, _mm512_set1_epi8 as splat_signed, _mm512_shuffle_epi8 as look_up,
        _mm512_srli_epi16 as shift_right, _mm512_subs_epu8 as saturating_sub,
    };

    #[target_feature(enable = "avx512bw")]
    fn equal(a: Vector, b: Vector) -> Vector {
        _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b))
    }

    #[target_feature(enable = "avx512bw")]
    fn any_over(bytes: Vector, limits: Vector) -> bool {
        _mm512_cmpgt_epi8_mask(bytes, limits) != 0
    }

    kernel!("avx512bw");
}
