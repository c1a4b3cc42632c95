//! Dice that come out the same on every machine, in every release.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::EntryNumber;

pub(super) struct Dice(ChaCha20Rng);

impl Dice {
    /// The dice for one purpose in one game, whichever way round its players sit. Only the first
    /// twelve bytes of `purpose` count.
    pub(super) fn new(seed: u64, round: u32, [a, b]: [EntryNumber; 2], purpose: &str) -> Self {
        let game = [round, a.min(b).0, a.max(b).0].into_iter().flat_map(u32::to_le_bytes);
        let mut key = [0; 32];
        for (slot, byte) in
            key.iter_mut().zip(seed.to_le_bytes().into_iter().chain(game).chain(purpose.bytes()))
        {
            *slot = byte;
        }
        Self(ChaCha20Rng::from_seed(key))
    }

    /// For whatever needs more chance than dice give.
    pub(super) fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub(super) fn d6(&mut self) -> u8 {
        // Three bits at a time, passing over 0 and 7, favours no face.
        loop {
            if let face @ 1..=6 = self.0.next_u32().to_le_bytes()[0] & 7 {
                return face;
            }
        }
    }
}
