//! The words of each message. It is written as it is sent, so it has the address and the link that hold then.

use crate::actions::App;
use crate::actions::accounts::links;
use crate::actions::secrets::Purpose;
use crate::error::Result;
use crate::mail::Message;
use crate::store::outbox::{Letter, Queued};
use crate::store::{self, Conn};

struct Words {
    to: String,
    text: String,
    path: String,
}

pub(super) fn subject(letter: &Letter) -> &str {
    match letter {
        Letter::News { subject, .. } => subject,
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
    let Some(Words { to, text, path }) = words(app, conn, &queued.letter).await? else { return Ok(None) };
    let subject = format!("{sender}: {}", subject(&queued.letter));
    Ok(Some(Message {
        id: queued.message_id.clone(),
        date: queued.queued_at.into(),
        to,
        subject,
        text,
        path,
    }))
}

async fn words(app: &App, conn: &mut Conn, letter: &Letter) -> Result<Option<Words>> {
    match letter {
        Letter::News { event, player, news, .. } => {
            let event = store::events::get(conn, *event).await?;
            let player = store::players::get(conn, event.id, *player).await?;
            let text = format!(
                "Hello {},\n\n{news}\n\nThis link signs any phone in as you at {}, so keep it to yourself:",
                player.name(),
                event.settings.name
            );
            let path = format!("/p/{}", app.key.player_token(player.id, player.link_generation));
            Ok(player.details.email.map(|to| Words { to, text, path }))
        }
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
