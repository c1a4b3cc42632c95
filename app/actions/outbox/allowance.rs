//! How much mail may be sent in 24 hours, so that an installation is of no use for spam.

use adjutant_domain::ids::EventId;

use crate::error::{Error, Kind, Result};
use crate::store::Conn;
use crate::store::sent_mail::{self, Volume};

const FOR_AN_EVENT: i64 = 3000;
const FOR_AN_ACCOUNT: i64 = 5000;
const FOR_THE_INSTALLATION: i64 = 10_000;

/// Refuses `count` more emails at once if they, with those that are on their way, would pass a limit.
pub(in crate::actions) async fn check_room(conn: &mut Conn, event: EventId, count: usize) -> Result<()> {
    let Some(limit) = passed(sent_mail::volume(conn, event, true).await?, count as i64) else {
        return Ok(());
    };
    let refusal: String =
        format!("Nothing was sent. {limit} Write to fewer, wait, or copy the addresses into your own mail.");
    Err(Error::new(Kind::TooFast, refusal))
}

/// Why the event's next email must wait, if it must. This holds every kind of mail to the limits.
pub(super) async fn obstacle(conn: &mut Conn, event: EventId) -> Result<Option<String>> {
    Ok(passed(sent_mail::volume(conn, event, false).await?, 1))
}

fn passed(Volume { event, account, installation }: Volume, more: i64) -> Option<String> {
    let limits: [(&str, i64, i64); 3] = [
        ("An event", FOR_AN_EVENT, event),
        ("An account", FOR_AN_ACCOUNT, account),
        ("This server", FOR_THE_INSTALLATION, installation),
    ];
    let (who, most, used) = limits.into_iter().find(|(_, most, used)| used + more > *most)?;
    Some(format!(
        "{who} can send {most} emails in 24 hours, and there is room for {} more.",
        (most - used).max(0)
    ))
}
