//! Submitting a list, and the checker's answers.

use actix_web::HttpResponse;
use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::Status;

use super::{address, list, queue};
use crate::actions::access::{Staff, Visit};
use crate::actions::duties::CheckLists;
use crate::actions::lists::{self, Author, Checker, Wanted};
use crate::error::Result;
use crate::http::Id;
use crate::web::page::Page;

/// Starts the name of a waiver's field, which ends in its finding's id.
pub(super) const WAIVER: &str = "waiver:";

pub async fn submit(visit: Visit, Id(id): Id, page: Page) -> Result<HttpResponse> {
    submitted(&Author::new(&visit, ArmyId(id)).await?, page.version()?, &page).await
}

pub(super) async fn submitted(author: &Author, seen: Option<i64>, page: &Page) -> Result<HttpResponse> {
    let status = lists::submit(author, seen).await;
    let done = match status {
        Ok(Status::Approved) => "The list is approved.",
        _ => "The list is submitted, and waits for a checker.",
    };
    page.after(status, &address(author, author.army(), "?show=draft"), done)
}

pub async fn approve(staff: Staff<CheckLists>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let checker = Checker::new(staff).await?;
    let waivers = page
        .form
        .pairs()
        .filter_map(|(name, why)| Some((name.strip_prefix(WAIVER)?.to_owned(), why.clone())));
    let approved =
        lists::approve(&checker, ArmyId(id), page.form.required("submission")?, waivers.collect()).await;
    decided(&checker, ArmyId(id), approved, "approved", page).await
}

pub async fn send_back(staff: Staff<CheckLists>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let (checker, comment) = (Checker::new(staff).await?, page.form.text("comment").to_owned());
    let sent = lists::send_back(&checker, ArmyId(id), page.form.required("submission")?, comment).await;
    decided(&checker, ArmyId(id), sent.map_err(|error| error.at("comment")), "sent back", page).await
}

pub async fn reopen(staff: Staff<CheckLists>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let (checker, is_open) = (Checker::new(staff).await?, page.form.is_on("open"));
    let done =
        if is_open { "The player may submit once more." } else { "The list is closed to the player again." };
    page.after(lists::reopen(&checker, ArmyId(id), is_open).await, &address(&checker, ArmyId(id), ""), done)
}

/// Goes on to the next list that waits, or else back to the queue.
async fn decided(
    checker: &Checker,
    army: ArmyId,
    outcome: Result<()>,
    verb: &str,
    page: Page,
) -> Result<HttpResponse> {
    if let Err(error) = outcome {
        return list::render(checker, army, Wanted::Usual, Vec::new(), page.refusing(error)?).await;
    }
    let tournament = checker.tournament().await?;
    let done = format!("The list of {} is {verb}.", tournament.army(army)?.0.name());
    Ok(page.done(&queue::next_address(checker, Some(army)).await?, done))
}
