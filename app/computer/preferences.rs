//! What has been chosen on the "This computer" pages. It belongs to the laptop, so no backup or restore touches it.

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{DateTime, TimeDelta, Utc};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::private_folder;
use crate::actions::random_token;
use crate::disk::write_private;
use crate::error::{Error, Result};
use crate::mail::{Mailer, Message};
use crate::site::{OwnAddress, Site};

/// A restart during an event must not shut the phones out. A laptop that wakes in a café next week must not let that in.
pub const DAYS_PHONES_ARE_REMEMBERED: i64 = 3;
const FILE: &str = "preferences.json";
/// Mail on this port is encrypted from the start. On any other, encryption is agreed after connecting.
const TLS_PORT: u16 = 465;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub phones: Option<Phones>,
    pub mail: Option<MailServer>,
    pub daily: Option<Daily>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Daily {
    pub folder: PathBuf,
    /// In the name of each file, so that two laptops can share a stick and each deletes only its own.
    pub mark: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Phones {
    /// An interface's name, which stays the same when its address changes. `None` is every one.
    pub network: Option<String>,
    /// When they were let in, or when a round was last on.
    pub wanted_at: DateTime<Utc>,
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MailServer {
    pub host: String,
    pub port: u16,
    /// Empty for a server that needs no sign-in.
    pub user: String,
    pub password: String,
    pub from: String,
}

impl Preferences {
    /// The events matter more, so a file that cannot be read only turns everything off.
    pub(super) fn load(data_dir: &Path) -> Self {
        let saved = private_folder(data_dir).and_then(|folder| std::fs::read(folder.join(FILE)));
        let Ok(saved) = saved else { return Self::default() };
        serde_json::from_slice(&saved).unwrap_or_else(|error| {
            tracing::error!("{FILE} is damaged, so phones, mail and the daily backup are off: {error}");
            Self::default()
        })
    }

    pub fn forget_old_phones(&mut self) {
        let oldest: DateTime<Utc> = Utc::now() - TimeDelta::days(DAYS_PHONES_ARE_REMEMBERED);
        self.phones.take_if(|phones| phones.wanted_at < oldest);
    }

    /// Leaves the mark as it was, if there is one.
    pub fn back_up_to(&mut self, folder: PathBuf) {
        let new_mark = || format!("{:04x}", Utc::now().timestamp_subsec_micros() % 0x10000);
        self.daily =
            Some(Daily { folder, mark: self.daily.take().map_or_else(new_mark, |daily| daily.mark) });
    }

    pub(super) fn save(&self, data_dir: &Path) -> io::Result<()> {
        write_private(&private_folder(data_dir)?.join(FILE), &*serde_json::to_vec_pretty(self)?)
    }
}

impl Phones {
    pub fn are_let_in_at(&self, address: &OwnAddress) -> bool {
        self.network.as_ref().is_none_or(|network| *network == address.interface)
    }
}

impl MailServer {
    pub fn mailer(&self, site: &Site) -> Result<Mailer> {
        let encoded = |text: &str| utf8_percent_encode(text, NON_ALPHANUMERIC).to_string();
        let scheme: &str = if self.port == TLS_PORT { "smtps" } else { "smtp" };
        let sign_in: String = if self.user.is_empty() {
            String::new()
        } else {
            format!("{}:{}@", encoded(&self.user), encoded(&self.password))
        };
        let url: String = format!("{scheme}://{sign_in}{}:{}", self.host, self.port);
        Mailer::new(&url, Some(&self.from), site.clone()).map_err(|_| {
            Error::invalid(
                "No mail can be sent with these settings. Check the server and the sender’s address.",
            )
        })
    }

    /// Sends a message to the sender's own address.
    pub async fn send_test(&self, site: &Site) -> Result<()> {
        let message: Message = Message {
            id: random_token()?,
            date: SystemTime::now(),
            to: self.from.clone(),
            subject: "A test from Adjutant".to_owned(),
            text: "Adjutant can send mail with these settings.".to_owned(),
            path: None,
        };
        self.mailer(site)?.send(&message).await.map_err(|failure| Error::invalid(failure.reason))
    }
}
