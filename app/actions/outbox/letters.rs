//! The words of each message. It is written as it is sent, so it has the address and the link that hold then.

use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::tournament::messages::Message as Written;

use crate::actions::App;
use crate::actions::accounts::links;
use crate::actions::secrets::Purpose;
use crate::error::Result;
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
        Letter::Appointment { .. } => "You are on the staff",
        Letter::PasswordReset { .. } => "Your password",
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
        Letter::Appointment { event, account, by } => {
            let event = store::events::get(conn, *event).await?;
            let members = store::staff::all(conn, event.id).await?;
            let Some((member, post)) = members.into_iter().find(|(member, _)| member.id == *account) else {
                return Ok(None);
            };
            let (step, path) = if member.is_invited() {
                (
                    "Accept within 14 days, at this link. Keep it to yourself:",
                    links::path(app, &member, Purpose::MailedInvitation),
                )
            } else {
                ("Sign in to open the event’s desk:", format!("/e/{}/desk", event.slug))
            };
            let (name, role) = (event.settings.name, post.role.title());
            let text = format!("{by} has put you on the staff of {name}.\n\nYour role: {role}\n\n{step}");
            Ok(Some(Words { to: member.email, text, path }))
        }
        Letter::PasswordReset { account } => {
            let Some(account) = store::accounts::by_id(conn, *account).await? else { return Ok(None) };
            let text = "If you did not ask for this message, ignore it.\n\n\
                        Choose a new password here, within the hour:";
            let path = links::path(app, &account, Purpose::Reset);
            Ok(Some(Words { to: account.email, text: text.to_owned(), path }))
        }
    }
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
