//! Password rules and hashes.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use unicode_normalization::UnicodeNormalization;

use super::off_thread;
use crate::error::{Error, Result};

const SHORTEST: usize = 10;
const LONGEST: usize = 1000;

pub(super) async fn hash(password: &str) -> Result<String> {
    if !(SHORTEST..=LONGEST).contains(&password.chars().count()) {
        let detail = format!(
            "A password needs {SHORTEST} to {LONGEST} characters. A few unrelated words make a good one."
        );
        return Err(Error::invalid(detail).at("password"));
    }
    let password = composed(password);
    off_thread(move || {
        Ok(Argon2::default().hash_password(password.as_bytes()).map_err(Error::internal)?.to_string())
    })
    .await
}

/// With no hash it takes just as long to say no, so that the wait does not tell who has an account.
pub(super) async fn matches(password: &str, hash: Option<String>) -> Result<bool> {
    let password = composed(password);
    off_thread(move || match hash {
        Some(hash) => {
            let hash = PasswordHash::new(&hash).map_err(Error::internal)?;
            Ok(Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        }
        None => Argon2::default().hash_password(password.as_bytes()).map(|_| false).map_err(Error::internal),
    })
    .await
}

/// Phones and laptops can send an accented letter in different forms.
fn composed(password: &str) -> String {
    password.nfc().collect()
}
