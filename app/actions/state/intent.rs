//! What one request means beyond its own words: which form it is, and what its sender has agreed to lose.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use adjutant_domain::text;
use adjutant_domain::tournament::whole_event::Digest;
use sha2::{Digest as _, Sha256};

use crate::error::{Error, Kind, Result};
use crate::store::{self, Conn};

#[derive(Clone, Default)]
pub struct Intent(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// The same for every sending of one form.
    receipt: Option<Digest>,
    consent: Consent,
    is_saved: AtomicBool,
    /// What the request did besides what it named.
    news: Mutex<Vec<String>>,
}

#[derive(Default)]
pub enum Consent {
    #[default]
    None,
    /// To the losses that have these [keys](loss_key), so that a loss which has grown is asked about again.
    To(Vec<String>),
    Any,
}

pub fn loss_key(loss: &str) -> String {
    text::hex(&Sha256::digest(loss)[..8])
}

impl Intent {
    pub fn new(receipt: Option<Digest>, consent: Consent) -> Self {
        Self(Arc::new(Shared { receipt, consent, ..Shared::default() }))
    }

    /// Whether the request has committed anything.
    pub fn is_saved(&self) -> bool {
        self.0.is_saved.load(Ordering::Acquire)
    }

    pub fn news(&self) -> Vec<String> {
        self.0.news.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn receipt(&self) -> Option<Digest> {
        self.0.receipt
    }

    pub(in crate::actions) fn confirm_loss(&self, loss: &str) -> Result<()> {
        match &self.0.consent {
            Consent::Any => Ok(()),
            Consent::To(keys) if keys.contains(&loss_key(loss)) => Ok(()),
            _ => Err(Error::new(Kind::Unconfirmed, loss)),
        }
    }

    /// Refuses a form that has been saved before. The receipt stands or falls with the caller's transaction.
    pub(in crate::actions) async fn take_receipt(&self, conn: &mut Conn) -> Result<()> {
        if let Some(receipt) = self.0.receipt
            && !self.is_saved()
            && store::receipts::add(conn, &[receipt]).await? == 0
        {
            return Err(Error::repeated());
        }
        Ok(())
    }

    pub(in crate::actions) fn note_saved(&self, news: Vec<String>) {
        self.0.is_saved.store(true, Ordering::Release);
        self.0.news.lock().unwrap_or_else(PoisonError::into_inner).extend(news);
    }
}
