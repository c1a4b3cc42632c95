//! What a request says about how it reached the site.

use std::net::{IpAddr, Ipv4Addr};

use actix_web::HttpRequest;
use url::Url;

use crate::site::{Origin, Site};

impl Site {
    /// The address for a link that someone else will open. Failing `--public-url`, it is the one that
    /// the request came to, unless that works only on this computer.
    pub fn shared_origin(&self, request: &HttpRequest) -> Origin {
        let connection = request.connection_info();
        let asked = Url::parse(&format!("{}://{}", connection.scheme(), connection.host())).ok();
        let as_asked = asked.map(|url| Origin::new(url.origin().ascii_serialization()));
        as_asked
            .filter(|origin| origin.is_reachable && self.public_origin.is_none())
            .unwrap_or_else(|| self.origin())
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
