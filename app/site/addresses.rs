//! Which of this computer's addresses to give to phones.

use std::collections::BTreeSet;
use std::fmt;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use if_addrs::IfAddr;

use super::Origin;

/// How the names of containers', virtual machines' and VPNs' interfaces begin, in lower case.
const VIRTUAL: [&str; 14] = [
    "br-",
    "docker",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vboxnet",
    "veth",
    "virbr",
    "virtualbox",
    "vmnet",
    "vmware",
    "wg",
];

#[derive(Clone, Debug)]
pub struct OwnAddress {
    pub ip: IpAddr,
    pub url: String,
    /// Such as "Wi-Fi". May be empty.
    pub interface: String,
    /// Whether a phone has arrived at it.
    pub is_reached: bool,
    netmask: Ipv4Addr,
}

/// The address that an organiser has chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AddressChoice {
    /// It counts only while this computer has it.
    Own(IpAddr),
    /// One that leads here from outside, such as that of a container's host.
    Other(Origin),
}

impl OwnAddress {
    fn new(interface: String, socket: SocketAddr, netmask: Ipv4Addr) -> Self {
        Self { ip: socket.ip(), url: format!("http://{socket}"), interface, is_reached: false, netmask }
    }

    /// The more of these that are true, earlier ones first, the less likely a phone is to get through.
    fn doubts(&self) -> [bool; 4] {
        let name = self.interface.to_lowercase();
        let is_virtual = VIRTUAL.iter().any(|prefix| name.starts_with(prefix));
        // A computer is number 1 on a network of its own making. Windows gives VirtualBox's an ordinary name.
        let is_self_made = matches!(self.ip, IpAddr::V4(ip) if ip.octets()[3] == 1);
        let is_private = matches!(self.ip, IpAddr::V4(ip) if ip.is_private());
        [!self.is_reached, is_virtual, is_self_made, !is_private]
    }

    fn has_neighbour(&self, other: IpAddr) -> bool {
        let (IpAddr::V4(own), IpAddr::V4(other)) = (self.ip, other.to_canonical()) else { return false };
        own != other && own & self.netmask == other & self.netmask
    }
}

impl AddressChoice {
    pub fn parse(text: &str) -> Option<Self> {
        text.parse().ok().map(Self::Own).or_else(|| Origin::parse(text).map(Self::Other))
    }
}

impl fmt::Display for AddressChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(ip) => ip.fmt(f),
            Self::Other(origin) => origin.url.fmt(f),
        }
    }
}

/// The addresses at which a server on this socket answers other devices.
pub(super) fn list(socket: SocketAddr) -> Vec<OwnAddress> {
    if !socket.ip().is_unspecified() {
        return vec![OwnAddress::new(String::new(), socket, Ipv4Addr::UNSPECIFIED)];
    }
    let mut own = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        let IfAddr::V4(address) = interface.addr else { continue };
        if !address.ip.is_loopback() && !address.ip.is_link_local() {
            own.push(OwnAddress::new(interface.name, (address.ip, socket.port()).into(), address.netmask));
        }
    }
    own
}

/// Best first.
pub(super) fn ranked(mut own: Vec<OwnAddress>, reached: &BTreeSet<IpAddr>) -> Vec<OwnAddress> {
    for address in &mut own {
        address.is_reached = reached.contains(&address.ip);
    }
    own.sort_by_cached_key(|address| (address.doubts(), address.ip));
    own
}

/// The address that a visit shows to work. A visitor can claim to have asked for any, so they must also
/// be on its network.
pub(super) fn reached(own: &[OwnAddress], from: IpAddr, asked_for: Option<IpAddr>) -> Option<IpAddr> {
    let address = own.iter().find(|address| Some(address.ip) == asked_for)?;
    address.has_neighbour(from).then_some(address.ip)
}

/// The organiser's choice, or else where a phone has arrived, or else the address that was asked for, or
/// else the likeliest.
pub(super) fn best(
    ranked: &[OwnAddress],
    choice: Option<AddressChoice>,
    asked: Option<Origin>,
) -> Option<Origin> {
    let chosen = match choice {
        Some(AddressChoice::Other(origin)) => return Some(origin),
        Some(AddressChoice::Own(ip)) => ranked.iter().find(|address| address.ip == ip),
        None => None,
    };
    let origin = |address: &OwnAddress| Origin::new(address.url.clone());
    match chosen.or(ranked.first().filter(|address| address.is_reached)) {
        Some(address) => Some(origin(address)),
        None => asked.or(ranked.first().map(origin)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ip(text: &str) -> IpAddr {
        text.parse().unwrap()
    }

    /// A laptop on a hall's wifi, with VirtualBox, Docker, a VPN and a cable to the printer.
    fn laptop(reached: &[&str]) -> Vec<OwnAddress> {
        let interfaces = [
            ("Ethernet 2", "192.168.56.1"),
            ("docker0", "172.17.0.1"),
            ("tun0", "10.0.0.6"),
            ("Ethernet", "192.168.7.20"),
            ("Wi-Fi", "10.4.0.23"),
        ];
        let netmask = Ipv4Addr::new(255, 255, 255, 0);
        let own = interfaces.map(|(name, at)| OwnAddress::new(name.into(), (ip(at), 8080).into(), netmask));
        ranked(own.into(), &reached.iter().map(|text| ip(text)).collect())
    }

    fn best_url(reached: &[&str], choice: &str, asked: &str) -> String {
        best(&laptop(reached), AddressChoice::parse(choice), Origin::parse(asked)).unwrap().url
    }

    #[test]
    fn real_networks_come_before_those_of_virtual_machines_and_vpns() {
        let names: Vec<String> = laptop(&[]).into_iter().map(|address| address.interface).collect();
        assert_eq!(names, ["Wi-Fi", "Ethernet", "Ethernet 2", "tun0", "docker0"]);
    }

    #[test]
    fn a_choice_beats_an_arrival_which_beats_the_browsers_address_which_beats_a_guess() {
        let (browser, arrival) = ("http://laptop.example:8080", ["192.168.7.20"]);
        assert_eq!(best_url(&[], "", ""), "http://10.4.0.23:8080");
        assert_eq!(best_url(&[], "", browser), browser);
        assert_eq!(best_url(&arrival, "", browser), "http://192.168.7.20:8080");
        assert_eq!(best_url(&arrival, "192.168.56.1", browser), "http://192.168.56.1:8080");
        assert_eq!(best_url(&arrival, "http://192.0.2.5:8080", browser), "http://192.0.2.5:8080");
    }

    #[test]
    fn an_address_that_the_computer_no_longer_has_is_passed_over() {
        assert_eq!(best_url(&["192.168.1.9"], "192.168.1.9", ""), "http://10.4.0.23:8080");
        assert_eq!(best(&[], AddressChoice::parse("192.168.1.9"), None), None);
    }

    #[test]
    fn only_another_device_on_its_network_shows_that_an_address_works() {
        let shown = |from, asked_for| reached(&laptop(&[]), ip(from), Some(ip(asked_for)));
        assert_eq!(shown("10.4.0.77", "10.4.0.23"), Some(ip("10.4.0.23")));
        assert_eq!(shown("10.4.0.77", "192.168.56.1"), None, "a false Host header");
        assert_eq!(shown("192.168.56.1", "192.168.56.1"), None, "this computer itself");
        assert_eq!(shown("172.17.0.9", "192.0.2.5"), None, "through a forwarded port");
    }
}
