//! Handing one message to the mail server, over SMTP.

use std::error::Error as _;
use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use anyhow::Context;
use lettre::message::{Mailbox, SinglePart};
use lettre::transport::smtp::client::{Tls, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use lettre::transport::smtp::response::Category;
use lettre::{AsyncSmtpTransport, AsyncTransport, Tokio1Executor};
use url::{Host, Url};

use crate::site::Site;

/// For a whole conversation. The library's own time-out covers only the connect.
pub const TIME_LIMIT: Duration = Duration::from_secs(30);
const LONGEST_REASON: usize = 300;

#[derive(Clone)]
pub struct Mailer {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
    /// The sender's domain, in ASCII.
    domain: String,
    site: Site,
    time_limit: Duration,
}

pub struct Message {
    /// The same on every try, so that a mail program shows one copy of a message that arrives twice.
    pub id: String,
    pub date: SystemTime,
    pub to: String,
    pub subject: String,
    pub text: String,
    /// Of the link that follows the text.
    pub path: Option<String>,
}

#[derive(Debug)]
pub struct Failure {
    pub reason: String,
    /// Whether another try would end in the same way.
    pub is_permanent: bool,
}

/// What to do about STARTTLS.
#[derive(Debug, PartialEq, Eq)]
enum Encryption {
    AsTheUrlSays,
    Required,
    WhenOffered,
}

impl Mailer {
    pub fn new(url: &str, from: Option<&str>, site: Site) -> anyhow::Result<Self> {
        // The URL may hold a password, so the libraries' errors, which could quote it, are left out.
        const FORM: &str = "the SMTP URL should be like smtps://user:password@mail.example.org";
        let mut transport = AsyncSmtpTransport::<Tokio1Executor>::from_url(url).ok().context(FORM)?;
        let url = Url::parse(url).ok().context(FORM)?;
        let from = from.context("mail needs a sender: add --mail-from ADDRESS")?;
        let not_an_address = || format!("--mail-from should be an email address, not {from}");
        let from: Mailbox = from.parse().with_context(not_an_address)?;
        let domain = Host::parse(from.email.domain()).with_context(not_an_address)?.to_string();

        let tls = TlsParameters::builder(url.host_str().context(FORM)?.to_owned());
        transport = match Encryption::of(&url) {
            Encryption::AsTheUrlSays => transport,
            Encryption::Required => transport.tls(Tls::Required(tls.build()?)),
            // Whoever could forge a certificate could also hide the offer, so a check would only
            // shut out the many relays that sign their own (RFC 7435).
            Encryption::WhenOffered => {
                transport.tls(Tls::Opportunistic(tls.dangerous_accept_invalid_certs(true).build()?))
            }
        };
        // The library takes the URL's path, if it has one, as the name to greet by.
        if url.path().len() <= 1 {
            let name = site.public_domain().unwrap_or_else(|| domain.clone());
            transport = transport.hello_name(ClientId::Domain(name));
        }
        Ok(Self { transport: transport.build(), from, domain, site, time_limit: TIME_LIMIT })
    }

    pub async fn send(&self, message: &Message) -> Result<(), Failure> {
        let sending = self.transport.send(self.write(message)?);
        match tokio::time::timeout(self.time_limit, sending).await {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(error)) => Err(Failure::from_server(&error, message)),
            Err(_) => Err(Failure::passing("The mail server did not answer in time.")),
        }
    }

    fn write(&self, message: &Message) -> Result<lettre::Message, Failure> {
        let link: String =
            message.path.as_deref().map(|path| self.link(path)).transpose()?.unwrap_or_default();
        let Ok(to) = message.to.parse() else {
            return Err(Failure::permanent("No mail can be sent to an address of this form."));
        };
        lettre::Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, to))
            .subject(&message.subject)
            .date(message.date)
            .message_id(Some(format!("<{}@{}>", message.id, self.domain)))
            .singlepart(SinglePart::plain(format!("{}\n{link}\n", message.text)))
            .map_err(|error| Failure::permanent(&format!("The message could not be written: {error}")))
    }

    fn link(&self, path: &str) -> Result<String, Failure> {
        // It never comes from a request, whose sender could choose it.
        let origin = self.site.origin();
        if !origin.is_reachable && self.site.public_origin.is_none() {
            return Err(Failure::passing("No phone can reach this computer, so the link would not work."));
        }
        Ok(origin.link(path))
    }
}

impl Encryption {
    fn of(url: &Url) -> Self {
        let host = url.host_str().unwrap_or_default();
        let is_loopback =
            host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback());
        if url.scheme() == "smtps" {
            Self::AsTheUrlSays
        } else if url.password().is_some() && !is_loopback {
            Self::Required
        } else if url.query_pairs().any(|(name, _)| name == "tls") {
            Self::AsTheUrlSays
        } else {
            Self::WhenOffered
        }
    }
}

impl Failure {
    fn passing(reason: &str) -> Self {
        let printable = reason.chars().map(|c| if c.is_control() { ' ' } else { c });
        Self { reason: printable.take(LONGEST_REASON).collect(), is_permanent: false }
    }

    fn permanent(reason: &str) -> Self {
        Self { is_permanent: true, ..Self::passing(reason) }
    }

    fn from_server(error: &lettre::transport::smtp::Error, message: &Message) -> Self {
        // A spam filter may quote the link, which must reach neither the log nor the desk.
        let mut words: String = error.source().map(ToString::to_string).unwrap_or_default();
        if let Some(path) = &message.path {
            words = words.replace(path, "/…");
        }
        let Some(code) = error.status() else {
            return Self::passing(&format!("The connection to the mail server failed: {words}"));
        };
        let reason = format!("The mail server answered: {code} {words}");
        // A 53x refuses our sign-in and not this message, which can go once the settings are mended.
        if error.is_permanent() && code.category != Category::Unspecified3 {
            return Self::permanent(&reason);
        }
        Self::passing(&reason)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncWriteExt;
    use tokio::net::TcpListener;

    use super::*;

    #[test]
    fn a_password_needs_encryption_unless_it_stays_on_this_computer() {
        for (url, wanted) in [
            ("smtp://user:secret@mail.example.org", Encryption::Required),
            ("smtp://user:secret@192.0.2.1:587?tls=opportunistic", Encryption::Required),
            ("smtp://user:secret@localhost.example.org", Encryption::Required),
            ("smtp://user:secret@localhost", Encryption::WhenOffered),
            ("smtp://user:secret@127.0.0.2:2525", Encryption::WhenOffered),
            ("smtp://mail.example.org", Encryption::WhenOffered),
            ("smtp://localhost?tls=required", Encryption::AsTheUrlSays),
            ("smtps://user:secret@mail.example.org", Encryption::AsTheUrlSays),
        ] {
            assert_eq!(Encryption::of(&Url::parse(url).unwrap()), wanted, "{url}");
        }
    }

    #[tokio::test]
    async fn a_server_that_stalls_after_its_greeting_is_given_up_for_now() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let site = Site::new(address, Some("https://events.example.org"), false, false).unwrap();
        let mailer = Mailer::new(&format!("smtp://{address}"), Some("desk@example.org"), site).unwrap();
        let mailer = Mailer { time_limit: Duration::from_millis(200), ..mailer };
        let _held_open = tokio::spawn(async move {
            let (mut stream, _) = listener.accept().await.unwrap();
            stream.write_all(b"220 slow\r\n").await.unwrap();
            stream
        });
        let [id, to, subject, text, path] =
            ["1", "ben@example.org", "Hello", "Hello", "/"].map(str::to_owned);
        let message = Message { id, date: SystemTime::now(), to, subject, text, path: Some(path) };
        let failure = mailer.send(&message).await.unwrap_err();
        assert_eq!(failure.reason, "The mail server did not answer in time.");
        assert!(!failure.is_permanent);
    }
}
