//! What the launcher does in the background while the database is open.

use std::time::Duration;

use crate::actions::{App, hall};
use crate::computer::Computer;
use crate::computer::awake::{Awake, Sleep};

const LOOK_EVERY: Duration = Duration::from_secs(5);

pub async fn back_up_daily(computer: Computer) {
    loop {
        computer.back_up_if_due().await;
        tokio::time::sleep(LOOK_EVERY).await;
    }
}

/// While a round is on, so that the phones and the projector keep their server.
pub async fn stay_awake(computer: Computer, app: App) {
    let mut awake: Option<Awake> = None;
    loop {
        let is_needed: bool = hall::is_round_on(&app).await.unwrap_or(awake.is_some());
        if !is_needed {
            awake = None;
        } else if awake.is_none() {
            awake = Awake::begin().ok();
        }
        let sleep: Sleep = match awake.as_mut().map(Awake::holds) {
            Some(true) => Sleep::Prevented,
            _ if is_needed => Sleep::CouldNotPrevent,
            _ => Sleep::Allowed,
        };
        computer.update(|state| state.sleep = sleep);
        tokio::time::sleep(LOOK_EVERY).await;
    }
}

pub fn set_mailer(computer: &Computer, app: &App) {
    let server = computer.state().preferences.mail;
    app.set_mailer(server.and_then(|server| server.mailer(computer.site()).ok()));
}
