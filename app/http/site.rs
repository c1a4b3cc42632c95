//! What a request says about how it reached the site.

use std::net::{IpAddr, Ipv4Addr};

use actix_web::{HttpMessage, HttpRequest};

use crate::actions::access::Caller;
use crate::site::{Origin, Site};

impl Site {
    /// The address for a link that someone else will open.
    pub fn shared_origin(&self, request: &HttpRequest) -> Origin {
        // Anyone can invent a Host header. A page goes back to them alone, but paper is for the whole hall.
        let is_organiser =
            request.extensions().get().is_some_and(|caller: &Caller| caller.organiser.is_some());
        if !is_organiser && request.path().ends_with(".pdf") {
            return self.origin();
        }
        // A visitor from outside who asks for localhost has come through a forwarded port, as under Docker.
        // This computer's own addresses are then a container's, which no phone can reach.
        let is_from_outside = request.peer_addr().is_some_and(|peer| !peer.ip().to_canonical().is_loopback());
        self.origin_or(asked_origin(request).filter(|origin| origin.is_reachable || is_from_outside))
    }

    /// Remembers which address has worked for this request, and returns whether another device sent it.
    pub fn note_request(&self, request: &HttpRequest) -> bool {
        self.note_visitor(self.visitor(request), asked_origin(request).and_then(|origin| origin.ip()))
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

fn asked_origin(request: &HttpRequest) -> Option<Origin> {
    let connection = request.connection_info();
    Origin::parse(&format!("{}://{}", connection.scheme(), connection.host()))
}
