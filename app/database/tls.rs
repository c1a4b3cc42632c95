//! libpq's `sslmode` and `sslrootcert`, in terms of rustls.

use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, ring, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{CertificateError, ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

/// The value of `sslrootcert` that stands for the operating system's authorities.
const SYSTEM: &str = "system";

/// Whether to encrypt a connection, and what to ask of the server's certificate.
pub(super) struct Tls {
    pub(super) first: SslMode,
    /// What to try if the first way fails.
    pub(super) fallback: Option<SslMode>,
    pub(super) connector: MakeRustlsConnect,
}

impl Tls {
    pub(super) fn new(mode: Option<&str>, root_cert: Option<&str>) -> anyhow::Result<Self> {
        let mode = mode.unwrap_or(if root_cert == Some(SYSTEM) { "verify-full" } else { "prefer" });
        let (first, fallback) = match mode {
            "disable" => (SslMode::Disable, None),
            "allow" => (SslMode::Disable, Some(SslMode::Require)),
            "prefer" => (SslMode::Prefer, Some(SslMode::Disable)),
            "require" | "verify-ca" | "verify-full" => (SslMode::Require, None),
            _ => bail!("sslmode must be disable, allow, prefer, require, verify-ca or verify-full"),
        };
        let authorities = match (mode, root_cert) {
            ("disable", _) => None,
            ("verify-full", None | Some(SYSTEM)) => Some(Authorities::of_system()?),
            // Public authorities vouch for anybody's server, so without the name they prove nothing.
            ("verify-ca", None) | (_, Some(SYSTEM)) => bail!(
                "sslmode={mode} cannot use the system's certificate authorities. Use sslmode=verify-full, \
                 or name a CA file with sslrootcert or --database-ca-file"
            ),
            (_, Some(file)) => Some(Authorities::in_file(file)?),
            (_, None) => None,
        };

        #[expect(deprecated, reason = "ring has no post-quantum key exchange, but is the simplest to build")]
        let provider = ring::default_provider();
        let algorithms = provider.signature_verification_algorithms;
        let verifier = Verifier { authorities, check_name: mode == "verify-full", algorithms };
        let mut config = ClientConfig::builder_with_provider(Arc::new(provider))
            .with_safe_default_protocol_versions()?
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier))
            .with_no_client_auth();
        config.alpn_protocols = vec![b"postgresql".to_vec()];
        Ok(Self { first, fallback, connector: MakeRustlsConnect::new(config) })
    }
}

#[derive(Debug)]
struct Authorities {
    certificates: Vec<CertificateDer<'static>>,
    store: RootCertStore,
}

impl Authorities {
    fn in_file(file: &str) -> anyhow::Result<Self> {
        CertificateDer::pem_file_iter(file)
            .and_then(Iterator::collect)
            .map_err(anyhow::Error::from)
            .and_then(Self::new)
            .with_context(|| format!("cannot read the CA file {file}, which should be in PEM format"))
    }

    fn of_system() -> anyhow::Result<Self> {
        Self::new(rustls_native_certs::load_native_certs().certs).context(
            "cannot read the system's certificate authorities. Name a CA file with --database-ca-file",
        )
    }

    fn new(certificates: Vec<CertificateDer<'static>>) -> anyhow::Result<Self> {
        let mut store = RootCertStore::empty();
        store.add_parsable_certificates(certificates.iter().cloned());
        ensure!(!store.is_empty(), "no certificate found");
        Ok(Self { certificates, store })
    }
}

/// rustls checks both issuer and name; libpq's modes check both, the issuer alone, or neither.
#[derive(Debug)]
struct Verifier {
    authorities: Option<Authorities>,
    check_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        certificate: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp_response: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        let Some(Authorities { certificates, store }) = &self.authorities else {
            return Ok(ServerCertVerified::assertion());
        };
        let parsed = ParsedCertificate::try_from(certificate)?;
        let algorithms = self.algorithms.all;
        match verify_server_cert_signed_by_trust_anchor(&parsed, store, intermediates, now, algorithms) {
            // `openssl req -x509` marks a self-signed certificate as an authority, which rustls will not
            // take from a server. libpq does, when the CA file holds that very certificate.
            Err(Error::InvalidCertificate(CertificateError::Other(_)))
                if certificates.contains(certificate) => {}
            outcome => outcome?,
        }
        if self.check_name {
            verify_server_name(&parsed, name)?;
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
