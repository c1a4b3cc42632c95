//! Where this installation can be reached.

mod addresses;

use std::collections::BTreeSet;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use addresses::{AddressChoice, OwnAddress};
use anyhow::Context;
use url::{Host, Url};

/// In the data folder and not the database, since the choice belongs to this computer.
const CHOICE_FILE: &str = "hall-address";

#[derive(Clone, Debug)]
pub struct Site {
    pub listens_on: SocketAddr,
    pub is_demo: bool,
    pub public_origin: Option<String>,
    pub behind_proxy: bool,
    /// If a double click started Adjutant, the address that it opened. The demo that it starts has it too.
    pub launcher_origin: Option<String>,
    data_dir: Option<PathBuf>,
    /// The addresses at which the launcher is letting phones in.
    doors: Arc<Mutex<BTreeSet<IpAddr>>>,
    /// This computer's addresses at which a phone has arrived.
    reached: Arc<Mutex<BTreeSet<IpAddr>>>,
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
            Origin::parse(typed).map(|origin| origin.url).with_context(|| {
                format!("the public URL should be like https://events.example.org, with no path, not {typed}")
            })
        };
        let public_origin = public_url.map(origin).transpose()?;
        Ok(Self {
            listens_on,
            is_demo,
            public_origin,
            behind_proxy,
            launcher_origin: None,
            data_dir: None,
            doors: Arc::default(),
            reached: Arc::default(),
        })
    }

    /// Where the choice of an address is kept.
    #[must_use]
    pub fn with_data_dir(self, data_dir: Option<PathBuf>) -> Self {
        Self { data_dir, ..self }
    }

    #[must_use]
    pub fn with_launcher_at(self, origin: String) -> Self {
        Self { launcher_origin: Some(origin), ..self }
    }

    /// The address for whoever started the program.
    pub fn local_origin(&self) -> String {
        let mut address = self.listens_on;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        self.public_origin.clone().unwrap_or_else(|| format!("http://{address}"))
    }

    /// The public URL's host, if that is a full domain name.
    pub fn public_domain(&self) -> Option<String> {
        let url = Url::parse(self.public_origin.as_ref()?).ok()?;
        url.domain().filter(|name| name.contains('.')).map(str::to_owned)
    }

    /// Where phones may reach this computer, best first. They are listed each time, since a laptop moves between networks.
    pub fn own_addresses(&self) -> Vec<OwnAddress> {
        if !self.listens_on.ip().is_loopback() {
            return addresses::ranked(addresses::list(self.listens_on), &self.reached());
        }
        let doors: BTreeSet<IpAddr> = self.doors.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let mut own: Vec<OwnAddress> = if doors.is_empty() { Vec::new() } else { self.networks() };
        own.retain(|address| doors.contains(&address.ip));
        own
    }

    /// Every address at which this computer could let phones in, best first.
    pub fn networks(&self) -> Vec<OwnAddress> {
        let everywhere: SocketAddr = (Ipv4Addr::UNSPECIFIED, self.listens_on.port()).into();
        addresses::ranked(addresses::list(everywhere), &self.reached())
    }

    pub fn set_doors(&self, doors: BTreeSet<IpAddr>) {
        *self.doors.lock().unwrap_or_else(PoisonError::into_inner) = doors;
    }

    /// The best address that is known without trusting any request.
    pub fn origin(&self) -> Origin {
        self.origin_or(None)
    }

    /// As [`origin`](Self::origin), but the address that was `asked` for is better than a guess.
    pub fn origin_or(&self, asked: Option<Origin>) -> Origin {
        if let Some(url) = &self.public_origin {
            return Origin::new(url.clone());
        }
        let best = addresses::best(&self.own_addresses(), self.choice(), asked);
        best.unwrap_or_else(|| Origin::new(self.local_origin()))
    }

    /// Notes that a visitor has asked for the address `at`, and returns whether they are another device.
    pub fn note_visitor(&self, from: IpAddr, at: Option<IpAddr>) -> bool {
        let own = self.own_addresses();
        self.reached().extend(addresses::reached(&own, from, at));
        !from.is_loopback() && own.iter().all(|address| address.ip != from)
    }

    pub fn choice(&self) -> Option<AddressChoice> {
        let saved = std::fs::read_to_string(self.data_dir.as_ref()?.join(CHOICE_FILE)).ok()?;
        AddressChoice::parse(saved.trim())
    }

    /// With `None`, the best address is worked out each time.
    pub async fn choose(&self, choice: Option<&AddressChoice>) -> io::Result<()> {
        let folder = self.data_dir.as_ref().ok_or_else(|| io::Error::other("there is no data folder"))?;
        tokio::fs::create_dir_all(folder).await?;
        tokio::fs::write(folder.join(CHOICE_FILE), choice.map(ToString::to_string).unwrap_or_default()).await
    }

    fn reached(&self) -> MutexGuard<'_, BTreeSet<IpAddr>> {
        self.reached.lock().unwrap_or_else(PoisonError::into_inner)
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

    /// `None` unless it is a web address with no path.
    pub fn parse(typed: &str) -> Option<Self> {
        let url = Url::parse(typed).ok()?;
        let is_origin = matches!(url.scheme(), "http" | "https") && url.path() == "/";
        is_origin.then(|| Self::new(url.origin().ascii_serialization()))
    }

    pub fn ip(&self) -> Option<IpAddr> {
        Url::parse(&self.url).ok()?.host_str()?.parse().ok()
    }

    pub fn link(&self, path: &str) -> String {
        format!("{}{path}", self.url)
    }
}
