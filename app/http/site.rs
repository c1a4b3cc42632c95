//! Where this installation can be reached.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use actix_web::HttpRequest;
use anyhow::Context;
use url::Url;

#[derive(Clone, Debug)]
pub struct Site {
    pub listens_on: SocketAddr,
    pub is_demo: bool,
    public_origin: Option<String>,
    behind_proxy: bool,
}

impl Site {
    pub fn new(
        listens_on: SocketAddr,
        public_url: Option<&str>,
        behind_proxy: bool,
        is_demo: bool,
    ) -> anyhow::Result<Self> {
        let origin = |typed: &str| {
            let url = Url::parse(typed)
                .ok()
                .filter(|url| matches!(url.scheme(), "http" | "https") && url.path() == "/");
            url.map(|url| url.origin().ascii_serialization()).with_context(|| {
                format!("the public URL should be like https://events.example.org, with no path, not {typed}")
            })
        };
        Ok(Self { listens_on, is_demo, public_origin: public_url.map(origin).transpose()?, behind_proxy })
    }

    /// The address for whoever started the program.
    pub fn local_origin(&self) -> String {
        let mut address = self.listens_on;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        self.public_origin.clone().unwrap_or_else(|| format!("http://{address}"))
    }

    /// The address for phones on the same network. It is looked up each time, since a laptop's can change.
    pub fn lan_origin(&self) -> Option<String> {
        let host = match self.listens_on.ip() {
            any if any.is_unspecified() => lan_address()?.into(),
            one => Some(one).filter(|one| !one.is_loopback())?,
        };
        Some(format!("http://{}", SocketAddr::new(host, self.listens_on.port())))
    }

    /// The address for a link that someone else will open; `None` if nobody else can reach this server.
    pub fn shared_origin(&self, request: &HttpRequest) -> Option<String> {
        let connection = request.connection_info();
        let asked = Url::parse(&format!("{}://{}", connection.scheme(), connection.host())).ok();
        let outside = asked
            .filter(|url| !matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]" | "0.0.0.0")));
        let as_asked = || outside.map(|url| url.origin().ascii_serialization());
        self.public_origin.clone().or_else(as_asked).or_else(|| self.lan_origin())
    }

    /// Whether cookies should be `Secure`. On a hall's plain HTTP they must not be.
    pub fn is_https(&self, request: &HttpRequest) -> bool {
        self.public_origin.as_ref().is_some_and(|origin| origin.starts_with("https:"))
            || request.connection_info().scheme() == "https"
    }

    /// Only the last forwarded address is the proxy's own word; the visitor can invent the rest.
    pub fn visitor(&self, request: &HttpRequest) -> IpAddr {
        let header = request.headers().get_all("x-forwarded-for").last().filter(|_| self.behind_proxy);
        let forwarded = header.and_then(|value| value.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        forwarded.or(request.peer_addr().map(|peer| peer.ip())).unwrap_or(Ipv4Addr::UNSPECIFIED.into())
    }
}

/// Prefers the networks that home routers and hotspots use to those of containers and VPNs.
fn lan_address() -> Option<Ipv4Addr> {
    const VIRTUAL: [&str; 8] = ["docker", "br-", "veth", "virbr", "vmnet", "tun", "utun", "tailscale"];
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let candidates = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => {
            let is_virtual = VIRTUAL.iter().any(|prefix| interface.name.starts_with(prefix));
            Some(((is_virtual, !address.is_private(), address.octets()[0] != 192), address))
        }
        _ => None,
    });
    candidates.min().map(|(_, address)| address)
}
