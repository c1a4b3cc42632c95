//! Where this installation can be reached.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::Context;
use url::{Host, Url};

#[derive(Clone, Debug)]
pub struct Site {
    pub listens_on: SocketAddr,
    pub is_demo: bool,
    pub public_origin: Option<String>,
    pub behind_proxy: bool,
}

/// The start of a link that someone else will open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub url: String,
    /// False if only this computer can open it.
    pub is_reachable: bool,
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
        Some(format!("http://{}", SocketAddr::new(self.lan_address()?, self.listens_on.port())))
    }

    pub fn lan_address(&self) -> Option<IpAddr> {
        match self.listens_on.ip() {
            any if any.is_unspecified() => likeliest_interface().map(IpAddr::V4),
            one => Some(one).filter(|one| !one.is_loopback()),
        }
    }

    /// The best address that is known without trusting any request.
    pub fn origin(&self) -> Origin {
        let url =
            self.public_origin.clone().or_else(|| self.lan_origin()).unwrap_or_else(|| self.local_origin());
        Origin::new(url)
    }
}

impl Origin {
    pub fn new(url: String) -> Self {
        let is_own = |host: Host<&str>| match host {
            Host::Domain(name) => name == "localhost",
            Host::Ipv4(address) => address.is_loopback() || address.is_unspecified(),
            Host::Ipv6(address) => address.is_loopback() || address.is_unspecified(),
        };
        Self { is_reachable: Url::parse(&url).is_ok_and(|url| !url.host().is_none_or(is_own)), url }
    }

    pub fn link(&self, path: &str) -> String {
        format!("{}{path}", self.url)
    }
}

/// Prefers the networks that home routers and hotspots use to those of containers and VPNs.
fn likeliest_interface() -> Option<Ipv4Addr> {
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
