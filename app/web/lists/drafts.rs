//! The ways to begin a list, or to replace its working copy.

use actix_web::HttpResponse;
use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Content, Focus};

use super::slot::Slot;
use super::{address, builder, chosen_file, list};
use crate::actions::access::Visit;
use crate::actions::lists::{self, Author, Wanted};
use crate::error::{Error, Result};
use crate::http::Id;
use crate::web::page::{Page, redirect};

const SAVED: &str = "It is saved as a draft. Submit it when it is ready.";

pub async fn start(visit: Visit, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let (author, form) = (Author::new(&visit, ArmyId(id)).await?, &page.form);
    let started = async {
        let builder = lists::open(&visit, author.army()).await?.terms.rules.builder();
        let builder =
            builder.ok_or_else(|| Error::invalid("This game has no builder. Paste or attach the list."))?;
        let (content, formation) = if form.is_on("example") {
            (
                builder
                    .example()
                    .ok_or_else(|| Error::invalid("This game has no example list. Start a blank one."))?,
                None,
            )
        } else {
            (builder.blank(form.text("nation"), form.filled("quality"))?, Some(0))
        };
        if let Some(draft) = lists::unsubmitted_work(&author, page.version()?).await? {
            confirm_losing(&author, &draft)?;
        }
        lists::save(&author, content, page.version()?).await.map(|_| Focus { list: 0, formation })
    };
    match started.await {
        Ok(focus) => Ok(redirect(&builder::place(&author, focus, "", None))),
        Err(error) => refuse(&author, page, error).await,
    }
}

pub async fn paste(visit: Visit, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let (author, slot) = (Author::new(&visit, ArmyId(id)).await?, Slot::of(&page.form)?);
    let text: String = page.form.text(&slot.field("text")).replace("\r\n", "\n");
    // A draft that is text is what the form showed, and is being edited.
    let work: Option<Content> = lists::unsubmitted_work(&author, page.version()?).await?;
    if let Some(draft) = slot.within(work.as_ref()).filter(|draft| !matches!(draft, Content::Text(_))) {
        confirm_losing(&author, draft)?;
    }
    match lists::paste(&author, slot.number, text, page.version()?).await {
        Ok(()) => Ok(page.done(&draft(&author), SAVED)),
        Err(error) => refuse(&author, page, error.at(&slot.field("text"))).await,
    }
}

pub async fn attach(visit: Visit, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let (author, slot) = (Author::new(&visit, ArmyId(id)).await?, Slot::of(&page.form)?);
    let attached = async {
        let (name, bytes) = chosen_file(&page.form, &slot.field("file"))?;
        require_tick(&author, slot, &page).await?;
        lists::attach(&author, slot.number, name, bytes, page.version()?).await
    };
    match attached.await {
        Ok(()) => Ok(page.done(&draft(&author), SAVED)),
        Err(error) => refuse(&author, page, error.at(&slot.field("file"))).await,
    }
}

pub async fn import(visit: Visit, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let author = Author::new(&visit, ArmyId(id)).await?;
    let imported = async {
        let (_, bytes) = chosen_file(&page.form, "sheet")?;
        require_tick(&author, Slot::FIRST, &page).await?;
        lists::import(&author, bytes.to_vec(), page.version()?).await
    };
    match imported.await {
        Ok(notes) if notes.is_empty() => Ok(page.done(&draft(&author), SAVED)),
        // There may be more notes than a redirect can carry.
        Ok(notes) => list::render(&visit, author.army(), Wanted::WorkingCopy, notes, page).await,
        Err(error) => refuse(&author, page, error.at("sheet")).await,
    }
}

pub async fn discard(visit: Visit, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let author = Author::new(&visit, ArmyId(id)).await?;
    if let Some(draft) = lists::unsubmitted_work(&author, page.version()?).await? {
        confirm_losing(&author, &draft)?;
    }
    let discarded = lists::discard(&author, page.version()?).await;
    page.after(discarded, &address(&visit, ArmyId(id), ""), "The draft is discarded.")
}

fn confirm_losing(author: &Author, draft: &Content) -> Result<()> {
    author.confirm_loss(match draft {
        Content::Text(_) => "The text of your draft is not submitted, and would be lost.",
        Content::File(_) => "The file that is attached as your draft is not submitted, and would be lost.",
        Content::Several(_) => "Your lists have changes that are not submitted. They would be lost.",
        _ => "Your draft in the builder has changes that are not submitted. They would be lost.",
    })
}

/// A page that asks cannot hold a file, so a form with one asks beforehand, with a box to tick.
async fn require_tick(author: &Author, slot: Slot, page: &Page) -> Result<()> {
    let work: Option<Content> = lists::unsubmitted_work(author, page.version()?).await?;
    if slot.within(work.as_ref()).is_some() && !page.form.is_on("agreed") {
        return Err(Error::conflict(
            "This file would replace a draft that is not submitted. Choose it again, and tick “Replace my draft”.",
        ));
    }
    Ok(())
}

fn draft(author: &Author) -> String {
    address(author, author.army(), "?show=draft")
}

async fn refuse(author: &Author, page: Page, error: Error) -> Result<HttpResponse> {
    list::render(author, author.army(), Wanted::WorkingCopy, Vec::new(), page.refusing(error)?).await
}
