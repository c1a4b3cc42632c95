use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::messages::{Draft, Message, Recipients};
use chrono::{DateTime, Utc};
use schemars::JsonSchema;
use serde::Serialize;

use super::answer::{Created, Json, NoContent};
use super::body::Whole;
use crate::actions::access::{Participant, Staff};
use crate::actions::messages::{self, Delivery, Sent};
use crate::error::{Error, Result};
use crate::http::Id;

/// Newest first.
#[derive(Serialize, JsonSchema)]
pub struct Messages {
    messages: Vec<MessageView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Message")]
pub struct MessageView {
    id: i64,
    sent_at: DateTime<Utc>,
    subject: String,
    text: String,
    /// For organisers.
    #[serde(flatten)]
    sending: Option<Sending>,
}

#[derive(Serialize, JsonSchema)]
struct Sending {
    to: Recipients,
    mail_only: bool,
    recipients: Vec<Recipient>,
}

#[derive(Serialize, JsonSchema)]
struct Recipient {
    player: EntryId,
    mail: Delivery,
}

impl From<Message> for MessageView {
    fn from(Message { id, sent_at, content }: Message) -> Self {
        Self { id, sent_at, subject: content.subject, text: content.text, sending: None }
    }
}

impl From<Sent> for MessageView {
    fn from(Sent { message, deliveries }: Sent) -> Self {
        let recipients: Vec<Recipient> =
            deliveries.into_iter().map(|(player, mail)| Recipient { player, mail }).collect();
        let sending: Sending =
            Sending { to: message.content.to, mail_only: message.content.mail_only, recipients };
        Self { sending: Some(sending), ..message.into() }
    }
}

pub async fn list(staff: Staff) -> Result<Json<Messages>> {
    Ok(Json(Messages {
        messages: messages::sent(&staff).await?.into_iter().map(MessageView::from).collect(),
    }))
}

pub async fn send(staff: Staff, body: Whole<Draft>) -> Result<Created<MessageView>> {
    let (id, _): (i64, bool) = messages::send(&staff, body.read()?).await?;
    let sent: Option<Sent> = messages::sent(&staff).await?.into_iter().find(|sent| sent.message.id == id);
    Ok(Created(
        sent.ok_or_else(|| Error::not_found("The message was sent, and has been removed since."))?.into(),
    ))
}

pub async fn remove(staff: Staff, Id(id): Id) -> Result<NoContent> {
    messages::remove(&staff, id).await.map(|()| NoContent)
}

pub async fn own(player: Participant) -> Result<Json<Messages>> {
    let tournament = player.tournament().await?;
    let own = tournament.messages_for(tournament.roster.find(player.id())?).into_iter().cloned();
    Ok(Json(Messages { messages: own.map(MessageView::from).collect() }))
}
