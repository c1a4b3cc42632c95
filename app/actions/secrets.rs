//! Tokens, and the signatures in private links.

use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::{EntryNumber, text};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::ids::OrganiserId;
use crate::store::accounts::Account;

/// 128 bits: beyond guessing, and short enough for a small QR code.
const SIGNATURE_BYTES: usize = 16;
/// No vowels, so no words, and nothing that looks like a digit.
const CODE_LETTERS: &[u8] = b"CDFGHJKMNPQRTVWXY";

/// What a link at which a password is chosen was made for. Only one that was mailed proves its address.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Reset,
    MailedInvitation,
    InvitationShownTo(OrganiserId),
}

/// The installation's own key. Links are signed with it and not stored, so that they can be printed again.
pub(super) struct LinkKey(Hmac<Sha256>);

impl LinkKey {
    pub(super) fn new(key: &[u8]) -> Result<Self> {
        Hmac::new_from_slice(key).map(Self).map_err(Error::internal)
    }

    pub(super) fn player_token(&self, player: EntryId, generation: i32) -> String {
        format!("{player}-{}", self.sign(&format!("player {player} {generation}")))
    }

    /// It lets its holder join the team, and signs nobody in.
    pub(super) fn team_token(&self, team: &Entry) -> String {
        format!("{}-{}", team.id, self.sign(&format!("team {} {}", team.id, team.link_generation)))
    }

    pub(super) fn first_run_token(&self) -> String {
        self.sign("first run")
    }

    /// The entry number and six letters. Guesses are limited, so 24 bits will do.
    pub(super) fn player_code(&self, player: &Entry) -> String {
        let bytes = self.signature(&format!("code {} {}", player.id, player.link_generation));
        let letter = |byte: &u8| char::from(CODE_LETTERS[usize::from(*byte) % CODE_LETTERS.len()]);
        format!("{}-{}", player.number.0, bytes.iter().take(6).map(letter).collect::<String>())
    }

    /// It stops working at `expires`, in Unix seconds, or as soon as the password changes.
    pub(super) fn password_token(&self, account: &Account, purpose: Purpose, expires: i64) -> String {
        let purpose = match purpose {
            Purpose::Reset => "reset".to_owned(),
            Purpose::MailedInvitation => "mailed invitation".to_owned(),
            Purpose::InvitationShownTo(owner) => format!("invitation shown to {owner}"),
        };
        let signature = self.sign(&format!("{purpose} {} {expires} {}", account.id, account.password_hash));
        format!("{}-{expires}-{signature}", account.id)
    }

    /// Chat programs cut a link short at a trailing hyphen or underscore, so links avoid base64.
    fn sign(&self, message: &str) -> String {
        text::hex(&self.signature(message)[..SIGNATURE_BYTES])
    }

    fn signature(&self, message: &str) -> Vec<u8> {
        self.0.clone().chain_update(message).finalize().into_bytes().to_vec()
    }
}

/// A short code without its case, spaces or hyphen.
pub(super) fn tidy_code(typed: &str) -> String {
    typed.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase()).collect()
}

/// The entry that a short code claims to be for.
pub(super) fn claimed_entry(typed: &str) -> Option<EntryNumber> {
    tidy_code(typed).trim_end_matches(|c: char| c.is_ascii_alphabetic()).parse().ok().map(EntryNumber)
}

/// The player whom a token claims to be.
pub(super) fn claimed_player(token: &str) -> Option<EntryId> {
    token.split_once('-')?.0.parse().ok().map(EntryId)
}

pub(super) fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes)
        .map_err(|error| Error::internal(anyhow::anyhow!("no randomness: {error}")))?;
    Ok(bytes)
}

pub(super) fn random_seed() -> Result<u64> {
    Ok(u64::from_le_bytes(random_bytes()?))
}

pub fn random_token() -> Result<String> {
    Ok(URL_SAFE_NO_PAD.encode(random_bytes::<32>()?))
}

pub(super) fn digest(secret: &str) -> Vec<u8> {
    Sha256::digest(secret).to_vec()
}

/// What a private link is known by anywhere but where it was signed.
pub(super) fn link_digest(token: &str) -> [u8; 32] {
    Sha256::digest(token).into()
}

/// Compares digests, so that the time taken says nothing about either secret.
pub fn same_secret(one: &str, other: &str) -> bool {
    digest(one) == digest(other)
}
