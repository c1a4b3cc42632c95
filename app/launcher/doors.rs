//! Letting phones in. Each of the computer's addresses that they may use has a socket of its own, so until
//! someone asks, nothing listens on any network and no firewall has a question.

use std::collections::BTreeMap;
use std::io;
use std::net::IpAddr;

use actix_web::dev::{Server, ServerHandle};
use actix_web::rt::spawn;

use crate::computer::Computer;
use crate::server::{self, Service};
use crate::site::{OwnAddress, Site};

pub struct Doors {
    service: Service,
    computer: Computer,
    open: BTreeMap<IpAddr, ServerHandle>,
}

impl Doors {
    pub fn new(service: Service, computer: Computer) -> Self {
        Self { service, computer, open: BTreeMap::new() }
    }

    /// Opens and shuts them, to match the preferences and the networks that the computer is on now.
    pub fn adjust(&mut self) {
        let site: Site = self.computer.site().clone();
        self.computer.update(|state| state.preferences.forget_old_phones());
        let wanted: Vec<OwnAddress> = match self.computer.state().preferences.phones {
            Some(phones) => {
                site.networks().into_iter().filter(|address| phones.are_let_in_at(address)).collect()
            }
            None => Vec::new(),
        };
        for (_, door) in self.open.extract_if(.., |ip, _| wanted.iter().all(|address| address.ip != *ip)) {
            spawn(door.stop(false));
        }
        let mut failure: Option<String> = None;
        for address in wanted {
            if let Err(cause) = self.open_at(address.ip) {
                failure = Some(format!("Adjutant cannot use {}: {cause}.", address.url));
            }
        }
        site.set_doors(self.open.keys().copied().collect());
        self.computer.update(|state| state.door_failure = failure);
    }

    fn open_at(&mut self, ip: IpAddr) -> io::Result<()> {
        if !self.open.contains_key(&ip) {
            let listener = server::listen((ip, self.computer.site().listens_on.port()))?;
            let door: Server = self.service.clone().serve(listener)?;
            self.open.insert(ip, door.handle());
            spawn(door);
        }
        Ok(())
    }

    /// Lets the requests that are under way finish.
    pub async fn close(self) {
        futures_util::future::join_all(self.open.into_values().map(server::wind_down)).await;
        self.computer.site().set_doors(Default::default());
    }
}
