//! A database URL, read as libpq reads it. No error from here repeats the URL, which may hold a password.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use diesel_async::{AsyncPgConnection, SimpleAsyncConnection};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::sharing;
use super::tls::Tls;

const EXAMPLE: &str = "postgresql://user:password@host:5432/database";
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long a server may leave packets unanswered before its connections count as dead.
const SILENCE_TIMEOUT: Duration = Duration::from_secs(20);
/// A process that froze, or whose machine vanished, would otherwise keep its event locked from every other.
const GIVE_UP_LOCKS: &str = "SET idle_in_transaction_session_timeout = '60s'";

/// What must be driven for a [`Client`] to work.
type Wire = tokio_postgres::Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>;

/// Where a database is and how to connect to it. Displays without the password.
pub(super) struct Address {
    config: Config,
    tls: Tls,
}

impl Address {
    pub(super) fn parse(url: &str) -> anyhow::Result<Self> {
        // tokio-postgres knows only some of libpq's TLS parameters, so they are taken out and read here.
        let (base, parameters) = split(url)?;
        let (mode, root_cert) = (value(&parameters, "sslmode"), value(&parameters, "sslrootcert"));
        let others: Vec<&str> = parameters
            .into_iter()
            .filter(|parameter| !parameter.starts_with("sslmode=") && !parameter.starts_with("sslrootcert="))
            .collect();
        let mut config: Config = format!("{base}?{}", others.join("&"))
            .parse()
            .with_context(|| format!("cannot read the database URL, which should look like {EXAMPLE}"))?;
        fill_in_defaults(&mut config);

        let mut tls = Tls::new(mode.as_deref(), root_cert.as_deref())?;
        let over_network = !config.get_hostaddrs().is_empty()
            || config.get_hosts().iter().any(|host| matches!(host, Host::Tcp(_)));
        if !over_network {
            tls.first = SslMode::Disable;
            tls.fallback = None;
        }
        Ok(Self { config, tls })
    }

    /// Connects, leaving the task that drives the socket on the current runtime.
    pub(super) async fn connect(&self) -> anyhow::Result<AsyncPgConnection> {
        let (client, wire) = self.shake_hands().await?;
        self.in_time(async {
            let mut connection = AsyncPgConnection::try_from_client_and_connection(client, wire).await?;
            connection.batch_execute(GIVE_UP_LOCKS).await?;
            sharing::join(&mut connection).await?;
            Ok(connection)
        })
        .await
    }

    /// The driver's own connection, which can `COPY`, with nothing set on it.
    pub(super) async fn connect_plainly(&self) -> anyhow::Result<Client> {
        let (client, wire) = self.shake_hands().await.with_context(|| format!("cannot connect to {self}"))?;
        tokio::spawn(wire);
        Ok(client)
    }

    async fn shake_hands(&self) -> anyhow::Result<(Client, Wire)> {
        match (self.attempt(self.tls.first).await, self.tls.fallback) {
            (Err(error), Some(fallback)) if error.is::<tokio_postgres::Error>() => {
                self.attempt(fallback).await.or(Err(error))
            }
            (outcome, _) => outcome,
        }
    }

    async fn attempt(&self, mode: SslMode) -> anyhow::Result<(Client, Wire)> {
        let mut config = self.config.clone();
        config.ssl_mode(mode);
        self.in_time(async { Ok(config.connect(MakeRustlsConnect::clone(&self.tls.connector)).await?) }).await
    }

    async fn in_time<T>(&self, connecting: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
        let config = &self.config;
        // The library's own timeout covers neither name look-up nor a server that accepts and says nothing.
        let each = config.get_connect_timeout().copied().unwrap_or(CONNECT_TIMEOUT);
        let limit = each.saturating_mul(u32::try_from(config.get_hosts().len())?.max(1));
        let outcome = tokio::time::timeout(limit, connecting).await.ok();
        outcome.with_context(|| format!("no answer within {limit:?}"))?
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let port = self.config.get_ports().first().unwrap_or(&5432);
        match self.config.get_hosts().first() {
            Some(Host::Tcp(host)) => write!(f, "PostgreSQL at {host}, port {port}"),
            #[cfg(unix)]
            Some(Host::Unix(folder)) => write!(f, "PostgreSQL through its socket in {}", folder.display()),
            None => write!(f, "PostgreSQL"),
        }
    }
}

/// The same URL, trusting the authorities in `ca_file`, and insisting on them unless it says otherwise.
pub(super) fn with_ca_file(url: &str, ca_file: &Path) -> anyhow::Result<String> {
    let (base, mut parameters) = split(url)?;
    let ca_file = std::path::absolute(ca_file).context("the CA file's path is not valid")?;
    let root_cert = format!("sslrootcert={}", encode_path(&ca_file));
    if value(&parameters, "sslmode").is_none() {
        parameters.push("sslmode=verify-full");
    }
    parameters.push(&root_cert);
    Ok(format!("{base}?{}", parameters.join("&")))
}

/// A path in the form that it takes as a URL's host or parameter.
pub(super) fn encode_path(path: &Path) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');
    percent_encode(path.as_os_str().as_encoded_bytes(), RESERVED).to_string()
}

/// Separates a URL from its `key=value` parameters.
fn split(url: &str) -> anyhow::Result<(&str, Vec<&str>)> {
    let url = url.trim();
    let rest = url.strip_prefix("postgresql://").or_else(|| url.strip_prefix("postgres://"));
    let rest = rest.with_context(|| format!("the database URL should look like {EXAMPLE}"))?;
    // Read as it stands, part of such a password would be taken for the host, and shown in errors.
    let credentials = rest.rsplit_once('@').map_or("", |(credentials, _)| credentials);
    ensure!(
        !credentials.contains(['@', '/', '?']),
        "the database URL is ambiguous. In a password or parameter, write @ as %40, / as %2F and ? as %3F"
    );
    let (base, query) = url.split_once('?').unwrap_or((url, ""));
    Ok((base, query.split('&').filter(|parameter| !parameter.is_empty()).collect()))
}

/// The last value given for `key`, decoded.
fn value(parameters: &[&str], key: &str) -> Option<String> {
    let encoded = parameters.iter().rev().find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))?;
    Some(percent_decode_str(encoded).decode_utf8_lossy().into_owned())
}

fn fill_in_defaults(config: &mut Config) {
    if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
        let usual: &[&str] = if cfg!(unix) { &["/var/run/postgresql", "/tmp"] } else { &["localhost"] };
        if let Some(host) = usual.iter().find(|host| cfg!(not(unix)) || Path::new(host).is_dir()) {
            config.host(*host);
        }
    }
    if config.get_application_name().is_none() {
        config.application_name("adjutant");
    }
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(CONNECT_TIMEOUT);
    }
    if config.get_tcp_user_timeout().is_none() {
        config.tcp_user_timeout(SILENCE_TIMEOUT);
    }
    if config.get_keepalives_idle() == Config::new().get_keepalives_idle() {
        config.keepalives_idle(SILENCE_TIMEOUT);
    }
}
