//! Sending what is in the outbox. Every process does so, and takes a lease on each message first.

use std::time::Duration;

use super::{allowance, letters};
use crate::actions::App;
use crate::error::Result;
use crate::mail::{self, Failure};
use crate::store::outbox::{self, Queued};
use crate::store::sent_mail;

const LOOK_EVERY: Duration = Duration::from_millis(500);
const PAUSE_WITHOUT_DATABASE: Duration = Duration::from_secs(5);
/// Mail servers dislike many connections, so the next message waits this long for the last to finish.
const PATIENCE: Duration = Duration::from_secs(1);
/// If a process dies while it is sending, the message is taken up again after this.
const LEASE: Duration = mail::TIME_LIMIT.saturating_add(Duration::from_secs(15));
const FIRST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(3600);
/// These take about three days.
const MOST_TRIES: u32 = 80;

/// Runs for ever, since a laptop's mail can be turned on at any time.
pub async fn run(app: App) {
    loop {
        match lease_next(&app).await {
            Ok(Some(queued)) => {
                // A task that is still at work by then goes on by itself.
                tokio::time::timeout(PATIENCE, tokio::spawn(deliver(app.clone(), queued))).await.ok();
            }
            Ok(None) => tokio::time::sleep(LOOK_EVERY).await,
            Err(error) => {
                tracing::warn!("mail is waiting for the database: {:#}", anyhow::Error::new(error));
                tokio::time::sleep(PAUSE_WITHOUT_DATABASE).await;
            }
        }
    }
}

async fn lease_next(app: &App) -> Result<Option<Queued>> {
    if app.mailer().is_err() {
        return Ok(None);
    }
    outbox::lease(&mut *app.pool.get().await?, LEASE).await
}

async fn deliver(app: App, queued: Queued) {
    if let Err(error) = try_once(&app, &queued).await {
        tracing::warn!("message {} will be tried again: {:#}", queued.id, anyhow::Error::new(error));
    }
}

/// It holds no connection to the database while it talks to the mail server.
async fn try_once(app: &App, queued: &Queued) -> Result<()> {
    let Some(message) = letters::write(app, queued).await? else {
        return outbox::remove(&mut *app.pool.get().await?, queued.id).await;
    };
    let obstacle: Option<String> = match queued.letter.event() {
        Some(event) => allowance::obstacle(&mut *app.pool.get().await?, event).await?,
        None => None,
    };
    let outcome: Result<(), Failure> = match obstacle {
        Some(reason) => Err(Failure { reason, is_permanent: false }),
        None => app.mailer()?.send(&message).await,
    };
    let conn = &mut *app.pool.get().await?;
    match outcome {
        Ok(()) => {
            sent_mail::add(conn, &queued.letter).await?;
            outbox::remove(conn, queued.id).await?;
        }
        Err(failure) => {
            let pause = pause_after(&failure, queued.tries.unsigned_abs());
            let fate = if pause.is_some() { "will be tried again" } else { "is given up" };
            tracing::warn!("message {} could not be sent, and {fate}. {}", queued.id, failure.reason);
            outbox::note_failure(conn, queued.id, &failure.reason, pause).await?;
        }
    }
    if let Some(event) = queued.letter.event() {
        app.hub.tell_desks(event);
    }
    Ok(())
}

/// `None` if there is to be no other try.
fn pause_after(failure: &Failure, tries: u32) -> Option<Duration> {
    if failure.is_permanent || tries >= MOST_TRIES {
        return None;
    }
    Some(FIRST_PAUSE.saturating_mul(3_u32.saturating_pow(tries.saturating_sub(1))).min(LONGEST_PAUSE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_grow_to_an_hour_and_end_after_three_days() {
        let mut failure = Failure { reason: String::new(), is_permanent: false };
        let pauses = (1..).map_while(|tries| pause_after(&failure, tries));
        let seconds: Vec<u64> = pauses.map(|pause| pause.as_secs()).collect();
        assert_eq!(seconds[..9], [2, 6, 18, 54, 162, 486, 1458, 3600, 3600]);
        assert_eq!(seconds.iter().sum::<u64>() / 3600, 72);
        failure.is_permanent = true;
        assert_eq!(pause_after(&failure, 1), None);
    }
}
