//! Putting each email together. That is done as it is sent, so it has the address and the link that hold then.

use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::messages::Message as Written;

use crate::actions::App;
use crate::actions::accounts::links;
use crate::actions::secrets::Purpose;
use crate::error::Result;
use crate::ids::OrganiserId;
use crate::mail::Message;
use crate::store::outbox::{Letter, Queued};
use crate::store::{self, Conn};
use crate::wording;

struct Words {
    to: String,
    text: String,
    path: String,
}

/// `find` looks one of the organiser's messages up.
pub(super) fn subject<'a>(letter: &'a Letter, find: impl FnOnce(i64) -> Option<&'a Written>) -> &'a str {
    match letter {
        Letter::News { subject, .. } => subject,
        Letter::Message { message, .. } => {
            find(*message).map_or("A removed message", |found| &found.content.subject)
        }
        Letter::Appointment { .. } => wording::APPOINTMENT_SUBJECT,
        Letter::PasswordReset { .. } => wording::RESET_SUBJECT,
    }
}

/// `None` if there is no longer anyone to send it to.
pub(super) async fn write(app: &App, queued: &Queued) -> Result<Option<Message>> {
    let conn = &mut *app.pool.get().await?;
    let sender = match queued.letter.event() {
        Some(event) => store::events::get(conn, event).await?.settings.name,
        None => "Adjutant".to_owned(),
    };
    let written: Option<Written> = match queued.letter {
        Letter::Message { event, message, .. } => store::messages::get(conn, event, message).await?,
        _ => None,
    };
    let Some(Words { to, text, path }) = words(app, conn, &queued.letter, written.as_ref()).await? else {
        return Ok(None);
    };
    let subject = format!("{sender}: {}", subject(&queued.letter, |_| written.as_ref()));
    Ok(Some(Message {
        id: queued.message_id.clone(),
        date: queued.queued_at.into(),
        to,
        subject,
        text,
        path: Some(path),
    }))
}

async fn words(
    app: &App,
    conn: &mut Conn,
    letter: &Letter,
    written: Option<&Written>,
) -> Result<Option<Words>> {
    match letter {
        Letter::News { event, player, news, .. } => to_player(app, conn, *event, *player, news).await,
        Letter::Message { event, player, .. } => match written {
            Some(written) => to_player(app, conn, *event, *player, &written.content.text).await,
            None => Ok(None),
        },
        Letter::Appointment { event, account, by } => to_staff(app, conn, *event, *account, by).await,
        Letter::PasswordReset { account } => {
            let Some(account) = store::accounts::by_id(conn, *account).await? else { return Ok(None) };
            let path: String = links::path(app, &account, Purpose::Reset);
            Ok(Some(Words { to: account.email, text: wording::RESET.to_owned(), path }))
        }
    }
}

async fn to_staff(
    app: &App,
    conn: &mut Conn,
    event: EventId,
    account: OrganiserId,
    by: &str,
) -> Result<Option<Words>> {
    let event: Event = store::events::get(conn, event).await?;
    let members = store::staff::all(conn, event.id).await?;
    let Some((member, post)) = members.into_iter().find(|(member, _)| member.id == account) else {
        return Ok(None);
    };
    if member.is_invited() {
        let path: String = links::path(app, &member, Purpose::MailedInvitation);
        let text: String = wording::invitation(by, &event.settings.name, post.role);
        return Ok(Some(Words { to: member.email, text, path }));
    }
    let text: String = wording::appointment(by, &event.settings.name, post.role);
    Ok(Some(Words { to: member.email, text, path: format!("/e/{}/desk", event.slug) }))
}

async fn to_player(
    app: &App,
    conn: &mut Conn,
    event: EventId,
    player: EntryId,
    news: &str,
) -> Result<Option<Words>> {
    let event = store::events::get(conn, event).await?;
    let player = store::players::get(conn, event.id, player).await?;
    let text: String = wording::letter(player.name(), news, &event.settings.name);
    let path: String = format!("/p/{}", app.key.player_token(player.id, player.link_generation));
    Ok(player.details.email.map(|to| Words { to, text, path }))
}
