//! Tokens, and the signatures in private links.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::model::ids::PlayerId;

/// 128 bits: beyond guessing, and short enough for a small QR code.
const SIGNATURE_BYTES: usize = 16;

/// The installation's own key. Links are signed with it and not stored, so that they can be printed again.
pub(super) struct LinkKey(Hmac<Sha256>);

impl LinkKey {
    pub(super) fn new(key: &[u8]) -> Result<Self> {
        Hmac::new_from_slice(key).map(Self).map_err(Error::internal)
    }

    pub(super) fn player_token(&self, player: PlayerId, generation: i32) -> String {
        format!("{player}-{}", self.sign(&format!("player {player} {generation}")))
    }

    pub(super) fn first_run_token(&self) -> String {
        self.sign("first run")
    }

    fn sign(&self, message: &str) -> String {
        let signature = self.0.clone().chain_update(message).finalize().into_bytes();
        hex(&signature[..SIGNATURE_BYTES])
    }
}

/// Chat programs cut a link short at a trailing hyphen or underscore, so links avoid base64.
fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The player whom a token claims to be.
pub(super) fn claimed_player(token: &str) -> Option<PlayerId> {
    token.split_once('-')?.0.parse().ok().map(PlayerId)
}

pub(super) fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::internal(anyhow::anyhow!("no randomness: {error}")))?;
    Ok(bytes)
}

pub fn random_token() -> Result<String> {
    Ok(URL_SAFE_NO_PAD.encode(random_bytes::<32>()?))
}

pub(super) fn digest(secret: &str) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}

/// Compares digests, so that the time taken says nothing about either secret.
pub fn same_secret(one: &str, other: &str) -> bool {
    digest(one) == digest(other)
}
