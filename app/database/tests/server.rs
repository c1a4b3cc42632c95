//! Connecting by URL to a server on loopback.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, chown};
use std::process::Stdio;

use rcgen::{BasicConstraints, CertificateParams, CertifiedIssuer, DnType, IsCa, KeyPair};

use super::*;
use crate::database::address::encode_path;

/// A server that Adjutant does not manage.
struct Outside {
    folder: Folder,
    port: u16,
}

impl Outside {
    /// Starts with TLS if given a certificate and its key.
    fn start(identity: Option<(String, &KeyPair)>) -> Self {
        let folder = Folder::new();
        folder.cluster();
        let cluster = folder.layout().cluster();
        let owner = fs::metadata(&cluster).unwrap();
        let write = |name: &str, text: &str| {
            fs::write(cluster.join(name), text).unwrap();
            chown(cluster.join(name), Some(owner.uid()), Some(owner.gid())).unwrap();
            set_mode(&cluster.join(name), 0o600);
        };
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let settings = format!(
            "listen_addresses = '127.0.0.1'\nport = {port}\nunix_socket_directories = '{}'\nssl = {}\n",
            cluster.display(),
            identity.is_some()
        );
        write("postgresql.auto.conf", &settings);
        write(
            "pg_hba.conf",
            "host all adjutant 127.0.0.1/32 trust\nhost all all 127.0.0.1/32 scram-sha-256\n",
        );
        if let Some((certificate, key)) = identity {
            write("server.crt", &certificate);
            write("server.key", &key.serialize_pem());
        }
        let outside = Self { folder, port };
        assert!(outside.pg_ctl("start"));
        outside
    }

    fn pg_ctl(&self, action: &str) -> bool {
        let mut pg_ctl = self.folder.cluster().command("pg_ctl");
        pg_ctl.arg(action).stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success()
    }

    fn url(&self, host: &str, parameters: &str) -> String {
        format!("postgres://adjutant@{host}:{}/postgres?hostaddr=127.0.0.1&{parameters}", self.port)
    }

    fn ca_file(&self, name: &str, authority: &Authority) -> PathBuf {
        let path = self.folder.root.path().join(name);
        fs::write(&path, authority.pem()).unwrap();
        path
    }
}

impl Drop for Outside {
    fn drop(&mut self) {
        self.pg_ctl("stop");
    }
}

type Authority = CertifiedIssuer<'static, KeyPair>;

fn authority(name: &str) -> Authority {
    let mut parameters = CertificateParams::new([name.to_owned()]).unwrap();
    parameters.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
    parameters.distinguished_name.push(DnType::CommonName, name);
    CertifiedIssuer::self_signed(parameters, KeyPair::generate().unwrap()).unwrap()
}

/// "encrypted", "plain", or the error.
async fn outcome(location: Location) -> String {
    const ASK: &str = "SELECT CASE WHEN ssl THEN 'encrypted' ELSE 'plain' END \
                       FROM pg_stat_ssl WHERE pid = pg_backend_pid()";
    match Database::open(location).await {
        Ok(database) => query(&database.pool(), ASK).await,
        Err(error) => format!("{error:#}"),
    }
}

#[tokio::test]
async fn sslmode_means_what_it_does_to_libpq() {
    let (ours, key) = (authority("ours"), KeyPair::generate().unwrap());
    let certificate = CertificateParams::new(["localhost".to_owned()]).unwrap().signed_by(&key, &ours);
    let outside = Outside::start(Some((certificate.unwrap().pem(), &key)));
    let ca_file = outside.ca_file("our ca.pem", &ours);
    let right = format!("sslrootcert={}", encode_path(&ca_file));
    let wrong = format!("sslrootcert={}", encode_path(&outside.ca_file("other.pem", &authority("other"))));

    for (host, mode, root_cert, expected) in [
        ("localhost", "disable", "", "plain"),
        ("localhost", "allow", "", "plain"),
        ("localhost", "prefer", "", "encrypted"),
        ("localhost", "prefer", &wrong, "plain"),
        ("localhost", "require", "", "encrypted"),
        ("localhost", "require", &wrong, "UnknownIssuer"),
        ("127.0.0.1", "verify-ca", &right, "encrypted"),
        ("localhost", "verify-ca", &wrong, "UnknownIssuer"),
        ("localhost", "verify-ca", "", "name a CA file"),
        ("localhost", "verify-full", &right, "encrypted"),
        ("127.0.0.1", "verify-full", &right, "not valid for name"),
        ("localhost", "verify-full", &wrong, "UnknownIssuer"),
        ("localhost", "verify-full", "", "certificate"),
        ("localhost", "verify-full", "sslrootcert=%2Fabsent.pem", "cannot read the CA file /absent.pem"),
        ("localhost", "strict", "", "sslmode must be"),
    ] {
        let url = outside.url(host, &format!("sslmode={mode}&{root_cert}"));
        let outcome = outcome(server(&url)).await;
        assert!(outcome.contains(expected), "{url}: {outcome}");
    }

    let with_file = |host| Location::Server { url: outside.url(host, ""), ca_file: Some(ca_file.clone()) };
    assert!(outcome(with_file("127.0.0.1")).await.contains("not valid for name"));
    let database = Database::open(with_file("localhost")).await.unwrap();
    assert_eq!(outcome(server(database.url())).await, "encrypted");
}

#[tokio::test]
async fn a_self_signed_certificate_is_its_own_authority() {
    let own = authority("localhost");
    let outside = Outside::start(Some((own.pem(), own.key())));
    let trusting = |authority| Location::Server {
        url: outside.url("localhost", ""),
        ca_file: Some(outside.ca_file("ca.pem", authority)),
    };
    assert_eq!(outcome(trusting(&own)).await, "encrypted");
    assert!(outcome(trusting(&authority("localhost"))).await.contains("invalid peer certificate"));
}

#[tokio::test]
async fn only_prefer_settles_for_a_server_without_tls() {
    let outside = Outside::start(None);
    assert_eq!(outcome(server(&outside.url("localhost", ""))).await, "plain");
    let message = refusal(server(&outside.url("localhost", "sslmode=require"))).await;
    assert!(message.contains("does not support TLS"), "{message}");
}

#[tokio::test]
async fn an_outage_is_an_error_and_then_is_over() {
    let outside = Outside::start(None);
    let database = Database::open(server(&outside.url("localhost", ""))).await.unwrap();
    let pool = database.pool();
    assert_eq!(query(&pool, "1").await, "1");

    assert!(outside.pg_ctl("stop"));
    assert!(try_query(&pool, "1").await.is_err());
    assert!(outside.pg_ctl("start"));
    assert_eq!(query(&pool, "1").await, "1");
}

#[tokio::test]
async fn a_silent_server_is_an_error_and_not_a_hang() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("postgres://adjutant@{}?connect_timeout=1", listener.local_addr().unwrap());
    assert!(refusal(server(&url)).await.contains("no answer within 1s"));
}

#[tokio::test]
async fn errors_never_show_the_password() {
    let outside = Outside::start(None);
    let at = format!("127.0.0.1:{}", outside.port);
    for (url, expected) in [
        (format!("postgres://guest:secret@{at}/postgres"), "password authentication failed"),
        (format!("postgres://guest@{at}/postgres?password=secret"), "password authentication failed"),
        (format!("postgres://guest:top@secret@{at}/postgres"), "%40"),
        (format!("postgres://{at}/postgres?password=top@secret"), "%40"),
        (format!("postgres://guest:secret@{at}/postgres?colour=red"), "colour"),
        ("postgres://guest:secret/postgres".to_owned(), "port"),
        (format!("mysql://guest:secret@{at}/postgres"), "should look like"),
    ] {
        let message = refusal(server(&url)).await;
        assert!(message.contains(expected) && !message.contains("secret"), "{url}: {message}");
    }
}

#[tokio::test]
async fn leaves_alone_a_server_started_by_hand_in_the_data_folder() {
    let outside = Outside::start(None);
    assert!(refusal(outside.folder.location()).await.contains("Adjutant did not start"));
    assert_eq!(outcome(server(&outside.url("localhost", ""))).await, "plain");
}
