//! The seeded shuffle that settles ties.
//!
//! It reads ChaCha's raw output, which the cipher fixes for good. A library's shuffle may change
//! from one release to the next, and every event's draws with it.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Shuffles `items` by Fisher and Yates's method, differently in each round.
pub(crate) fn shuffle<T>(items: &mut [T], seed: u64, round: u32) {
    let mut key: [u8; 32] = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..12].copy_from_slice(&round.to_le_bytes());
    let mut stream: ChaCha8Rng = ChaCha8Rng::from_seed(key);
    for last in (1..items.len()).rev() {
        // The remainder's bias is under one part in 2^52.
        let chosen: u64 = stream.next_u64() % (last as u64 + 1);
        items.swap(last, chosen as usize);
    }
}
