//! Hashes content, to tell later whether it has changed.

use sha2::{Digest, Sha256};

/// The SHA-256 of the parts, in hexadecimal. Where one part ends and the next begins counts too.
pub fn of<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hex::encode(hasher.finalize())
}
