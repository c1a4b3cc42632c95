//! STARTTLS, against a mail server with a certificate of its own making.

use std::sync::Arc;

use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::ring;
use tokio_rustls::rustls::pki_types::PrivatePkcs8KeyDer;

use super::delivery::until_one_has_failed;
use super::sink::{self, Sink};
use crate::support::*;

/// A sink that takes nothing before STARTTLS, and its certificate.
async fn strict_sink() -> (Sink, String) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    #[expect(deprecated, reason = "ring is the provider that the program is built with")]
    let config = ServerConfig::builder_with_provider(ring::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![made.cert.der().clone()], key.into()).unwrap();
    (Sink::listen(Some(TlsAcceptor::from(Arc::new(config)))).await, made.cert.pem())
}

/// An event with one message to send, on a server that trusts only this certificate.
async fn event_mailing(sink: &Sink, query: &str, trusted: &str) -> Event {
    let (folder, database, mut command) = (scratch_folder(), new_database().await, adjutant());
    let authorities = folder.path().join("trusted.pem");
    std::fs::write(&authorities, trusted).unwrap();
    command.env("SSL_CERT_FILE", authorities).env_remove("SSL_CERT_DIR");
    command.args(["serve", "--database-url", &database, "--data-dir"]).arg(folder.path());
    command.args(sink::flags(&format!("smtp://desk:secret@127.0.0.1:{}{query}", sink.port)));
    let mut server = Server::launch(&mut command, folder);
    server.database_url = database;
    server.token = server.add_organiser(ORGANISER);
    let mut event = Event::on(server, json!({}), "").await;
    event.add(json!({"name": "Ben", "email": "ben@example.org"})).await;
    event
}

#[tokio::test]
async fn starttls_comes_before_the_password_whether_or_not_the_url_asks_for_it() {
    for query in ["", "?tls=required"] {
        let (mut sink, certificate) = strict_sink().await;
        let _event = event_mailing(&sink, query, &certificate).await;
        let commands = sink.next().await.commands;
        let steps: Vec<(&str, bool)> = commands.iter().map(|(line, is_tls)| (&line[..4], *is_tls)).collect();
        assert_eq!(steps[..4], [("EHLO", false), ("STAR", false), ("EHLO", true), ("AUTH", true)]);
    }
}

#[tokio::test]
async fn where_encryption_is_required_nothing_goes_without_it_or_to_an_unknown_certificate() {
    let (_, trusted) = strict_sink().await;
    for (sink, cause) in [(Sink::listen(None).await, "STARTTLS"), (strict_sink().await.0, "certificate")] {
        let event = event_mailing(&sink, "?tls=required", &trusted).await;
        until_one_has_failed(&event.server).await;
        event.desk().await.get("/e/trial/desk/mail").await.says("will be tried again").says(cause);
        assert!(sink.is_empty());
    }
}
