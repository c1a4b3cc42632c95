//! What the launcher does in the background while the database is open.

use std::io;
use std::time::Duration;

use actix_web::rt::Runtime;
use chrono::{TimeDelta, Utc};
use tokio::sync::oneshot;
use tokio::task::{JoinHandle, spawn_blocking};

use crate::actions::{App, hall};
use crate::computer::Computer;
use crate::computer::awake::{Awake, Sleep};
use crate::computer::preferences::Preferences;

const LOOK_EVERY: Duration = Duration::from_secs(5);

/// On a thread of its own, since a slow stick would hold up every live page.
pub fn back_up_daily(computer: Computer, mut stop: oneshot::Receiver<()>) -> JoinHandle<io::Result<()>> {
    spawn_blocking(move || {
        Runtime::new()?.block_on(async {
            loop {
                computer.back_up_if_due().await;
                if tokio::time::timeout(LOOK_EVERY, &mut stop).await.is_ok() {
                    return Ok(());
                }
            }
        })
    })
}

/// While a round is on, so that the phones and the projector keep their server.
pub async fn stay_awake(computer: Computer, app: App) {
    let mut awake: Option<Awake> = None;
    loop {
        let is_round_on: bool = hall::is_round_on(&app).await.unwrap_or(awake.is_some());
        let sleep: Sleep = if is_round_on {
            keep_phones_in(&computer).await;
            awake = awake.or_else(|| Awake::begin().ok());
            if awake.as_mut().is_some_and(Awake::holds) { Sleep::Prevented } else { Sleep::CouldNotPrevent }
        } else {
            awake = None;
            Sleep::Allowed
        };
        computer.update(|state| state.sleep = sleep);
        tokio::time::sleep(LOOK_EVERY).await;
    }
}

pub fn set_mailer(computer: &Computer, app: &App) {
    let server = computer.state().preferences.mail;
    app.set_mailer(server.and_then(|server| server.mailer(computer.site()).ok()));
}

/// Phones are let in for some days after the last round, so that moment is saved once an hour.
async fn keep_phones_in(computer: &Computer) {
    let Some(phones) = computer.state().preferences.phones else { return };
    if Utc::now() - phones.wanted_at <= TimeDelta::hours(1) {
        return;
    }
    let renew = |preferences: &mut Preferences| {
        if let Some(phones) = &mut preferences.phones {
            phones.wanted_at = Utc::now();
        }
    };
    computer.prefer(renew).await.ok();
}
