//! A cache of what the search has proved of each set. All threads share it, and its size is bounded.

use std::hash::BuildHasher;
use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::subgame::{Cost, MovesLeft};
use super::table::Index;

const SHARDS: usize = 256;

/// What is proved of a set of secrets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CostBound {
    /// No strategy costs less.
    pub cost: Cost,
    /// True if some strategy costs exactly that.
    pub exact: bool,
    /// No guess splits the set into more parts than this.
    pub branching: u8,
}

pub struct Memo {
    hasher: DefaultHashBuilder,
    shards: Vec<Mutex<MemoShard>>,
    generation_bytes: usize,
}

/// When the young generation is full, the old one is dropped. That costs time, and changes no result.
#[derive(Default)]
#[repr(align(64))]
struct MemoShard {
    young: Generation,
    old: Generation,
}

#[derive(Default)]
struct Generation {
    entries: HashTable<MemoEntry>,
    /// The sets of all the entries, one after another.
    secrets: Vec<Index>,
}

struct MemoEntry {
    start: u32,
    size: u16,
    moves: MovesLeft,
    known: CostBound,
}

impl MemoEntry {
    fn key<'a>(&self, secrets: &'a [Index]) -> (&'a [Index], MovesLeft) {
        (&secrets[self.start as usize..][..self.size.into()], self.moves)
    }
}

impl Generation {
    fn get(&self, hash: u64, key: (&[Index], MovesLeft)) -> Option<CostBound> {
        self.entries.find(hash, |entry| entry.key(&self.secrets) == key).map(|entry| entry.known)
    }

    fn bytes(&self) -> usize {
        self.entries.allocation_size() + size_of_val(self.secrets.as_slice())
    }
}

impl Memo {
    /// Makes a memo that takes about this many bytes when it is full.
    pub fn new(bytes: usize) -> Self {
        Self {
            hasher: DefaultHashBuilder::default(),
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            generation_bytes: bytes / SHARDS / 2,
        }
    }

    pub fn get(&self, set: &[Index], moves: MovesLeft) -> Option<CostBound> {
        let key = (set, moves);
        let hash = self.hasher.hash_one(key);
        let shard = self.shard(hash);
        shard.young.get(hash, key).or_else(|| shard.old.get(hash, key))
    }

    /// Keeps `known`, unless another thread has proved more meanwhile.
    pub fn put(&self, set: &[Index], moves: MovesLeft, known: CostBound) {
        let key = (set, moves);
        let hash = self.hasher.hash_one(key);
        let mut shard = self.shard(hash);
        let Generation { entries, secrets } = &mut shard.young;
        if let Some(entry) = entries.find_mut(hash, |entry| entry.key(secrets) == key) {
            if (known.cost, known.exact) > (entry.known.cost, entry.known.exact) {
                entry.known = known;
            }
            return;
        }
        let entry = MemoEntry { start: secrets.len() as u32, size: set.len() as u16, moves, known };
        secrets.extend_from_slice(set);
        entries.insert_unique(hash, entry, |entry| self.hasher.hash_one(entry.key(secrets)));
        if shard.young.bytes() > self.generation_bytes {
            shard.old = mem::take(&mut shard.young);
        }
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, MemoShard> {
        // The hash table uses the lowest and highest bits, so the middle ones choose the shard.
        let shard = &self.shards[(hash >> 32) as usize % SHARDS];
        shard.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_least(cost: Cost) -> CostBound {
        CostBound { cost, exact: false, branching: 2 }
    }

    #[test]
    fn the_stronger_proof_is_kept() {
        let memo = Memo::new(1 << 20);
        let moves = MovesLeft::new(Some(4));
        let exact = CostBound { exact: true, ..at_least(7) };
        for known in [at_least(6), exact, at_least(7), at_least(5)] {
            memo.put(&[1, 2, 3], moves, known);
        }
        assert_eq!(memo.get(&[1, 2, 3], moves), Some(exact));
        assert_eq!(memo.get(&[1, 2, 3], moves.after_one()), None);
    }

    #[test]
    fn sets_with_one_hash_are_told_apart() {
        let moves = MovesLeft::new(None);
        let mut generation = Generation { secrets: vec![1, 2, 3], ..Generation::default() };
        let entry = MemoEntry { start: 0, size: 3, moves, known: at_least(5) };
        generation.entries.insert_unique(7, entry, |_| 7);
        assert_eq!(generation.get(7, (&[1, 2, 3], moves)), Some(at_least(5)));
        assert_eq!(generation.get(7, (&[1, 2, 4], moves)), None);
    }

    #[test]
    fn a_full_memo_forgets_the_oldest() {
        let memo = Memo::new(100_000);
        let moves = MovesLeft::new(None);
        (0..30_000).for_each(|number| memo.put(&[number], moves, at_least(number.into())));
        assert_eq!(memo.get(&[0], moves), None);
        assert_eq!(memo.get(&[29_999], moves), Some(at_least(29_999)));
    }
}
