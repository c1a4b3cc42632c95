//! Limits on guessing and on anonymous sign-ups. A valid token is never limited: a whole hall
//! shares one address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Instant;

use governor::clock::{Clock, DefaultClock};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::{Mutex, Semaphore};

use crate::error::{Error, Kind, Result};

const SIGN_UPS: Quota = quota(30, 60);
const MAIL_TO_ONE_ADDRESS: Quota = quota(1, 3);
const GUESSES_AT_ONE_ACCOUNT: Quota = quota(1, 9);
const GUESSES_AT_ALL: Quota = quota(10, 100);
const PDFS_AT_ONCE: usize = 2;
/// Idle addresses are forgotten once there are this many.
const TIDY_AT: usize = 10_000;

const fn quota(per_minute: u32, burst: u32) -> Quota {
    Quota::per_minute(NonZeroU32::MIN.saturating_add(per_minute - 1))
        .allow_burst(NonZeroU32::MIN.saturating_add(burst - 1))
}

pub struct Limits {
    sign_ups: DefaultKeyedRateLimiter<IpAddr>,
    mail: DefaultKeyedRateLimiter<String>,
    /// Held while a password is checked, so that guesses sent together are still counted one by one,
    /// and so that hashes cannot fill the memory.
    pub guesses: Mutex<Guesses>,
    pub printers: Arc<Semaphore>,
}

impl Default for Limits {
    fn default() -> Self {
        let guesses =
            Guesses { at_one: Failures::new(GUESSES_AT_ONE_ACCOUNT), at_all: Failures::new(GUESSES_AT_ALL) };
        Self {
            sign_ups: RateLimiter::keyed(SIGN_UPS),
            mail: RateLimiter::keyed(MAIL_TO_ONE_ADDRESS),
            guesses: guesses.into(),
            printers: Semaphore::new(PDFS_AT_ONCE).into(),
        }
    }
}

impl Limits {
    /// For mail that anyone can ask to have sent.
    pub fn check_mail(&self, from: IpAddr, to: &str) -> Result<()> {
        self.check_sign_up(from)?;
        if self.mail.len() > TIDY_AT {
            self.mail.retain_recent();
        }
        let refusal = "Mail has just been sent to that address. Look for it, or wait a minute and ask again.";
        self.mail.check_key(&to.to_owned()).map_err(|_| Error::new(Kind::TooFast, refusal))
    }

    pub fn check_sign_up(&self, from: IpAddr) -> Result<()> {
        if self.sign_ups.len() > TIDY_AT {
            self.sign_ups.retain_recent();
        }
        self.sign_ups.check_key(&from).map_err(|_| {
            Error::new(
                Kind::TooFast,
                "A great many requests are coming from here. Wait a few seconds and try again.",
            )
        })
    }
}

/// Wrong guesses at a secret. A prankster who guesses at one account locks nobody else in the hall out.
pub struct Guesses {
    at_one: Failures,
    at_all: Failures,
}

impl Guesses {
    pub fn check(&self, from: IpAddr, target: &str) -> Result<()> {
        if self.at_one.is_blocked(&(from, target.to_owned()))
            || self.at_all.is_blocked(&(from, String::new()))
        {
            return Err(Error::new(
                Kind::TooFast,
                "There have been too many wrong guesses. Wait a minute and try again.",
            ));
        }
        Ok(())
    }

    pub fn count_failure(&mut self, from: IpAddr, target: &str) {
        self.at_one.count((from, target.to_owned()));
        self.at_all.count((from, String::new()));
    }
}

type Key = (IpAddr, String);

/// governor cannot say whether a key is over its quota without charging it, so this remembers.
struct Failures {
    limiter: DefaultKeyedRateLimiter<Key>,
    blocked_until: HashMap<Key, Instant>,
}

impl Failures {
    fn new(quota: Quota) -> Self {
        Self { limiter: RateLimiter::keyed(quota), blocked_until: HashMap::new() }
    }

    fn is_blocked(&self, key: &Key) -> bool {
        self.blocked_until.get(key).is_some_and(|until| *until > Instant::now())
    }

    fn count(&mut self, key: Key) {
        if let Err(refusal) = self.limiter.check_key(&key) {
            let wait = refusal.wait_time_from(DefaultClock::default().now());
            self.blocked_until.insert(key, Instant::now() + wait);
        }
        if self.limiter.len() > TIDY_AT {
            self.limiter.retain_recent();
            self.blocked_until.retain(|_, until| *until > Instant::now());
        }
    }
}
