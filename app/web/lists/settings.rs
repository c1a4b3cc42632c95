//! What the event asks of lists: approval, budgets, limits, checks and prices.

use actix_web::HttpResponse;
use adjutant_domain::lists::spearhead::Price;
use adjutant_domain::lists::{Budgets, Builder, Code, Limits};
use askama::Template;

use super::controls::{self, Binder, Input, Panel};
use super::{chosen_file, deadline};
use crate::actions::access::Staff;
use crate::actions::lists::settings;
use crate::error::Result;
use crate::http::Fields;
use crate::model::lists::Settings;
use crate::web::page::{EventPage, Page, url};

const HERE: &str = "/desk/lists/settings";

/// The checks that Command Horizon alone has, and those that it shares with Spearhead.
const HORIZON_CHECKS: [Code; 10] = [
    Code::BrigadeSize,
    Code::BattalionSize,
    Code::BaseSize,
    Code::MixedBattalion,
    Code::CommandRating,
    Code::Countermeasures,
    Code::Mount,
    Code::MissionSize,
    Code::Environment,
    Code::HandPriced,
];
const SHARED_CHECKS: [Code; 2] = [Code::OverBudget, Code::NoBrigadeHq];

#[derive(Template)]
#[template(path = "lists/settings.html")]
struct SettingsPage<'a> {
    page: &'a EventPage,
    panels: Panels,
    /// `None` if the game has no price list.
    prices: Option<Vec<Price>>,
    /// What an import guessed or passed over.
    notes: Vec<String>,
    version: i64,
    deadline: Option<String>,
}

#[derive(Default)]
struct Panels {
    approval: Panel,
    budgets: Panel,
    limits: Panel,
    checks: Panel,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    render(&staff, Vec::new(), page).await
}

pub async fn update(staff: Staff, page: Page) -> Result<HttpResponse> {
    let builder = Builder::of(&staff.snapshot().await?.pack);
    match settings::update(&staff, page.version()?, |settings| bind(&page.form, builder, settings).map(drop))
        .await
    {
        Ok(()) => Ok(page.done(&url(&staff, HERE), "The list settings are saved.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

pub async fn import_prices(staff: Staff, page: Page) -> Result<HttpResponse> {
    let imported = async {
        settings::import_prices(&staff, chosen_file(&page.form, "prices")?.1.to_vec(), page.version()?).await
    };
    match imported.await {
        Ok(notes) if notes.is_empty() => Ok(page.done(&url(&staff, HERE), "The prices are saved.")),
        Ok(notes) => render(&staff, notes, page).await,
        Err(error) => show(staff, page.refusing(error.at("prices"))?).await,
    }
}

pub async fn clear_prices(staff: Staff, page: Page) -> Result<HttpResponse> {
    let cleared = settings::set_prices(&staff, Vec::new(), page.version()?).await;
    page.after(cleared, &url(&staff, HERE), "The event is back to the book’s prices.")
}

async fn render(staff: &Staff, notes: Vec<String>, page: Page) -> Result<HttpResponse> {
    let (mut page, (mut settings, version)) = (page.within(staff).await?, settings::get(staff).await?);
    let builder = Builder::of(&page.snapshot.pack);
    let panels = bind(&Fields::default(), builder, &mut settings)?;
    for panel in [&panels.approval, &panels.budgets, &panels.limits, &panels.checks] {
        controls::suggest(&mut page.form, panel);
    }
    let has_catalogue = matches!(builder, Some(Builder::Spearhead | Builder::ModernSpearhead));
    // Prices left from another game must still be seen, to be removed.
    let prices = Some(settings.overrides.prices).filter(|prices| has_catalogue || !prices.is_empty());
    page.show(&SettingsPage { page: &page, panels, prices, notes, version, deadline: deadline(staff) })
}

fn bind(sent: &Fields, builder: Option<Builder>, settings: &mut Settings) -> Result<Panels> {
    let mut form = Binder::new(sent, "");
    form.tick("required", "Ask every player for a list", &mut settings.required)
        .hint("Setting a deadline does so too.");
    let Some(builder) = builder else { return Ok(Panels { approval: form.finish(), ..Panels::default() }) };
    form.next_row();
    form.tick("approve_clean_lists", "Let clean lists approve themselves", &mut settings.approve_clean_lists)
        .hint("Those made in the builder, with no error or warning.");
    let (overrides, is_horizon) = (&mut settings.overrides, builder == Builder::CommandHorizon);
    Ok(Panels {
        approval: form.finish(),
        budgets: budgets(Binder::new(sent, "budget-"), is_horizon, &mut overrides.budgets)?,
        limits: limits(Binder::new(sent, "limit-"), builder, &mut overrides.limits)?,
        checks: checks(Binder::new(sent, "check-"), is_horizon, &mut overrides.skipped_checks),
    })
}

fn budgets(mut form: Binder<'_>, is_horizon: bool, budgets: &mut Budgets) -> Result<Panel> {
    if is_horizon {
        form.figure("force", "Points for a force", &mut budgets.force)?;
    } else {
        form.figure("defend", "Defend", &mut budgets.defend)?.figure(
            "attack",
            "Attack",
            &mut budgets.attack,
        )?;
        form.figure("encounter", "Encounter", &mut budgets.encounter)?;
        form.figure("option-a", "Option A", &mut budgets.option_a)?.figure(
            "option-b",
            "Option B",
            &mut budgets.option_b,
        )?;
    }
    Ok(form.finish())
}

fn limits(mut form: Binder<'_>, builder: Builder, limits: &mut Limits) -> Result<Panel> {
    if builder == Builder::CommandHorizon {
        form.figure("fewest-battalions", "Fewest battalions", &mut limits.fewest_battalions)?;
        form.figure("most-battalions", "Most battalions", &mut limits.most_battalions)?.next_row();
        form.figure("fewest-bases", "Fewest bases in one", &mut limits.fewest_bases)?;
        form.figure("most-bases", "Most bases in one", &mut limits.most_bases)?.next_row();
        form.figure("mission", "Most models in a mission", &mut limits.mission_models)?;
        return Ok(form.finish());
    }
    form.figure("aircraft", "Aircraft", &mut limits.aircraft)?;
    form.figure("entrenchments", "Light entrenchments", &mut limits.light_entrenchments)?.next_row();
    form.figure(
        "outside",
        "Battalions of other brigades, without a second HQ",
        &mut limits.outside_battalions,
    )?
    .next_row();
    form.figure("corps-artillery", "Corps artillery", &mut limits.corps_artillery)?;
    form.figure("corps-aircraft", "Corps aircraft", &mut limits.corps_aircraft)?.next_row();
    if builder == Builder::ModernSpearhead {
        form.figure("corps-helicopters", "Corps helicopters", &mut limits.corps_attack_helicopters)?;
        form.figure("corps-anti-aircraft", "Corps anti-aircraft", &mut limits.corps_anti_aircraft)?;
    } else {
        form.figure("corps-tanks", "Corps tank battalions", &mut limits.corps_tank_battalions)?;
    }
    Ok(form.finish())
}

fn checks(mut form: Binder<'_>, is_horizon: bool, skipped: &mut Vec<Code>) -> Panel {
    let applies = |code: &Code| SHARED_CHECKS.contains(code) || HORIZON_CHECKS.contains(code) == is_horizon;
    let is_skipped = |code: &Code| {
        let mut is_made = !skipped.contains(code);
        form.tick(code.id(), code.name(), &mut is_made);
        !is_made
    };
    *skipped = Code::ALL.iter().copied().filter(applies).filter(is_skipped).collect();
    form.finish()
}
