//! Mail over SMTP. It is sent after the change that it tells of, and apart from the request, so
//! that a slow or broken mail server loses nothing.

use std::sync::Arc;

use anyhow::Context;
use lettre::message::Mailbox;
use lettre::message::header::ContentType;
use lettre::{AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use tokio::sync::Semaphore;

use crate::site::Site;

const SENT_AT_ONCE: usize = 2;

#[derive(Clone)]
pub struct Mailer {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
    site: Site,
    turns: Arc<Semaphore>,
}

impl Mailer {
    pub fn new(url: &str, from: Option<&str>, site: Site) -> anyhow::Result<Self> {
        // The URL may hold a password, so the library's error, which could quote it, is left out.
        let transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(url)
            .ok()
            .context("the SMTP URL should be like smtps://user:password@mail.example.org")?;
        let from = from.context("mail needs a sender: add --mail-from ADDRESS")?;
        let from =
            from.parse().with_context(|| format!("--mail-from should be an email address, not {from}"))?;
        Ok(Self { transport: transport.build(), from, site, turns: Semaphore::new(SENT_AT_ONCE).into() })
    }

    /// A link to put in a message. It never comes from a request, whose sender could choose it.
    pub fn link(&self, path: &str) -> String {
        self.site.origin().link(path)
    }

    pub fn send(&self, to: &str, subject: &str, body: String) {
        let (mailer, to, subject) = (self.clone(), to.to_owned(), subject.to_owned());
        tokio::spawn(async move {
            if let Err(error) = mailer.deliver(&to, &subject, body).await {
                tracing::warn!("could not send “{subject}”: {error:#}");
            }
        });
    }

    async fn deliver(&self, to: &str, subject: &str, body: String) -> anyhow::Result<()> {
        let to = Mailbox::new(None, to.parse()?);
        let message = Message::builder()
            .from(self.from.clone())
            .to(to)
            .subject(subject)
            .header(ContentType::TEXT_PLAIN);
        let _turn = self.turns.acquire().await?;
        self.transport.send(message.body(body)?).await?;
        Ok(())
    }
}
