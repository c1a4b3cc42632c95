//! The forms beside a round's plan: its pictures, and publishing it ahead.

use actix_web::HttpResponse;
use adjutant_domain::tournament::mission::Label;

use super::scenarios::show_plan;
use crate::actions::access::Staff;
use crate::actions::missions;
use crate::error::{Error, Result};
use crate::http::{Number, PictureId};
use crate::web::page::{Page, url};

pub async fn publish(staff: Staff, Number(round): Number, page: Page) -> Result<HttpResponse> {
    let published: Result<()> = missions::publish(&staff, round, page.version()?).await;
    page.after(published, &plan_url(&staff, round), "It is published. Everyone can read it now.")
}

pub async fn withdraw(staff: Staff, Number(round): Number, page: Page) -> Result<HttpResponse> {
    let withdrawn: Result<()> = missions::withdraw(&staff, round).await;
    page.after(withdrawn, &plan_url(&staff, round), "It is secret again. Only staff can read it.")
}

pub async fn add_picture(staff: Staff, Number(round): Number, page: Page) -> Result<HttpResponse> {
    let add = async {
        let label: Label = Label::typed(page.form.text("caption"), page.form.text("tables"))?;
        let upload = page
            .form
            .file("picture")
            .ok_or_else(|| Error::invalid("Choose a picture to add.").at("picture"))?;
        missions::add_picture(&staff, round, label, upload.content.to_vec()).await
    };
    match add.await {
        Ok(_) => Ok(page.done(&plan_url(&staff, round), "The picture is added.")),
        Err(mut error) => {
            // A page cannot keep a file in its form.
            if error.field.as_deref() != Some("picture") && page.form.has_files() {
                error.detail.push_str(" Then choose the picture again.");
            }
            show_plan(staff, Number(round), page.refusing(error)?).await
        }
    }
}

/// Each picture's fields are named after it, since one page has them all.
pub async fn label_picture(
    staff: Staff,
    Number(round): Number,
    PictureId(sha256): PictureId,
    page: Page,
) -> Result<HttpResponse> {
    let save = async {
        let [caption, tables] =
            ["caption", "tables"].map(|field| page.form.text(&format!("{sha256}.{field}")));
        missions::label_picture(&staff, round, &sha256, Label::typed(caption, tables)?, page.version()?).await
    };
    match save.await {
        Ok(()) => Ok(page.done(&plan_url(&staff, round), "The picture is saved.")),
        Err(error) => {
            let field: String = format!("{sha256}.{}", error.field.as_deref().unwrap_or("caption"));
            show_plan(staff, Number(round), page.refusing(error.at(&field))?).await
        }
    }
}

pub async fn remove_picture(
    staff: Staff,
    Number(round): Number,
    PictureId(sha256): PictureId,
    page: Page,
) -> Result<HttpResponse> {
    let removed: Result<()> = missions::remove_picture(&staff, round, &sha256).await;
    page.after(removed, &plan_url(&staff, round), "The picture is removed.")
}

pub(super) fn plan_url(staff: &Staff, round: u32) -> String {
    url(staff, &format!("/desk/scenarios/{round}"))
}
