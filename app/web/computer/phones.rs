//! Letting phones in, and shutting them out.

use actix_web::HttpResponse;
use askama::Template;
use chrono::Utc;

use super::AtComputer;
use crate::computer::awake::Sleep;
use crate::computer::preferences::{DAYS_PHONES_ARE_REMEMBERED, Phones};
use crate::computer::{Computer, State};
use crate::error::{Error, Result};
use crate::site::{Origin, OwnAddress};
use crate::web::page::Page;
use crate::web::views::qr_code;

#[derive(Template)]
#[template(path = "computer/phones.html")]
struct PhonesPage<'a> {
    page: &'a Page,
    computer: &'a Computer,
    state: State,
    /// One address for each interface.
    networks: Vec<OwnAddress>,
    /// The address for phones with its QR code, if any can get in.
    way_in: Option<(String, String)>,
}

pub async fn show(computer: AtComputer, mut page: Page) -> Result<HttpResponse> {
    let state: State = computer.state();
    let mut networks: Vec<OwnAddress> = Vec::new();
    for address in computer.site().networks() {
        if networks.iter().all(|known| known.interface != address.interface) {
            networks.push(address);
        }
    }
    let chosen: Option<&str> = match &state.preferences.phones {
        Some(phones) => phones.network.as_deref(),
        None => networks.first().map(|likeliest| likeliest.interface.as_str()),
    };
    page.form.suggest("network", chosen.unwrap_or_default());
    let origin: Origin = computer.site().origin();
    let is_open: bool = origin.is_reachable && !computer.site().own_addresses().is_empty();
    let way_in: Option<(String, String)> =
        if is_open { Some((origin.url.clone(), qr_code(&origin.url)?)) } else { None };
    page.show(&PhonesPage { page: &page, computer: &computer, state, networks, way_in })
}

pub async fn let_in(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let network: Option<String> = Some(page.form.text("network").to_owned()).filter(|name| !name.is_empty());
    let phones: Phones = Phones { network, wanted_at: Utc::now() };
    if phones.network.is_some()
        && !computer.site().networks().iter().any(|address| phones.are_let_in_at(address))
    {
        return show(
            computer,
            page.refusing(Error::conflict("This computer is no longer on that network. Choose again."))?,
        )
        .await;
    }
    let chosen: Result<()> = computer.prefer(|preferences| preferences.phones = Some(phones)).await;
    page.after(chosen, "/computer", "Phones are let in.")
}

pub async fn shut_out(computer: AtComputer, page: Page) -> Result<HttpResponse> {
    let shut: Result<()> = computer.prefer(|preferences| preferences.phones = None).await;
    page.after(shut, "/computer", "Phones are shut out. Only this computer can reach Adjutant.")
}
