//! Each round's scenario, and the event's own modifiers.

use std::collections::BTreeMap;

use actix_web::HttpResponse;
use adjutant_domain::rulesets::{Pack, RoundPlan, ScenarioPlan, Terrain};
use adjutant_domain::terrain::Ground;
use adjutant_domain::text::{self, joined};
use adjutant_domain::time;
use adjutant_domain::tournament::mission::{MOST_PICTURES_EACH, Picture};
use adjutant_domain::tournament::scenario::Plan;
use adjutant_domain::tournament::{Tournament, no_such_round};
use askama::Template;
use serde_json::json;

use super::missions::plan_url;
use crate::actions::access::Staff;
use crate::actions::{events, planning};
use crate::error::Result;
use crate::files::pictures::{MOST_MEGABYTES, MOST_MEGAPIXELS};
use crate::http::{Fields, Number};
use crate::patch::Patch;
use crate::web::forms::Choice;
use crate::web::page::{EventPage, Page, url};

/// Each table gets a field of its own, so a huge hall sets the rest through the API.
const MOST_TABLES_SHOWN: u32 = 64;

#[derive(Template)]
#[template(path = "desk/scenarios.html")]
struct Scenarios<'a> {
    page: &'a EventPage,
    /// Each round's number and plan.
    rounds: Vec<(u32, String)>,
    nations: Vec<Choice>,
}

#[derive(Template)]
#[template(path = "desk/scenario.html")]
struct PlanPage<'a> {
    page: &'a EventPage,
    number: u32,
    plan: Plan,
    scenarios: Vec<Choice>,
    grounds: Vec<Choice>,
    /// Empty if the game has only one number of objectives, or none.
    objectives: Vec<Choice>,
    environments: Vec<Choice>,
    table_environments: Vec<Choice>,
    tables: u32,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page = page.within(&staff).await?;
    let (tournament, pack) = (&page.tournament, &page.tournament.pack);
    page.show(&Scenarios {
        page: &page,
        rounds: (1..=tournament.planned_rounds())
            .map(|number| (number, summary(tournament, number)))
            .collect(),
        nations: pack.nations().iter().map(|nation| Choice::new(&nation.id, &nation.name)).collect(),
    })
}

/// A round's plan, in one line.
fn summary(tournament: &Tournament, round: u32) -> String {
    let pack: &Pack = &tournament.pack;
    let Plan { scenario: plan, pictures, .. } = tournament.plan(round);
    let pictures: String =
        if pictures.is_empty() { String::new() } else { text::count(pictures.len(), "picture") };
    let how: Option<Choice> =
        scenario_choices(pack).into_iter().find(|choice| choice.value == scenario_key(&plan.scenario));
    let environment = plan.environment.as_deref().and_then(|id| pack.environment(id));
    joined(&[
        plan.title.as_str(),
        how.as_ref().map_or("", |how| &how.label),
        environment.map_or("", |one| &one.name),
        &pictures,
    ])
}

/// A blank modifier goes back to the book's.
pub async fn set_modifier(staff: Staff, page: Page) -> Result<HttpResponse> {
    let set = async {
        let modifier = json!({page.form.text("nation"): page.form.number::<i32>("modifier")?});
        events::update(&staff, Patch::new(json!({"version": page.version()?, "modifiers": modifier}))?).await
    };
    match set.await {
        Ok(()) => {
            Ok(page
                .done(&url(&staff, "/desk/scenarios"), "It is saved, for rounds that are not yet published."))
        }
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

pub async fn show_plan(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    if !(1..=tournament.planned_rounds()).contains(&number) {
        return Err(no_such_round(number).into());
    }
    let plan = tournament.plan(number);
    page.fill(|form| {
        fill(form, &plan.scenario);
        form.suggest_if_any("finishes_at", plan.finishes_at.map(time::describe_time));
    });
    for Picture { sha256, label, .. } in &plan.pictures {
        page.form.suggest(&format!("{sha256}.caption"), &label.caption);
        page.form.suggest(&format!("{sha256}.tables"), &label.tables);
    }
    let environments = |blank: &str| -> Vec<Choice> {
        let all = tournament.pack.environments().iter().map(|one| Choice::new(&one.id, &one.name));
        Choice::after_blank(blank, all)
    };
    let grounds = Ground::ALL
        .iter()
        .map(|ground| Choice::new(ground.id(), format!("Preset: {}", ground.title().to_lowercase())));
    page.show(&PlanPage {
        page: &page,
        number,
        plan,
        scenarios: scenario_choices(&tournament.pack),
        grounds: Choice::after_blank("The players lay it", grounds),
        objectives: objective_choices(&tournament.pack),
        environments: environments("Not chosen"),
        table_environments: environments("As the round"),
        tables: tables_shown(&tournament),
    })
}

pub async fn update_plan(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let tournament = staff.tournament().await?;
    let update = async {
        let plan = read(&page.form, tournament.plan(number).scenario.table_environments)?;
        let finishes_at = time::time_of_day("finishes_at", page.form.filled("finishes_at"))?;
        planning::plan(&staff, number, plan, finishes_at, page.version()?).await
    };
    let back = plan_url(&staff, number);
    match update.await {
        Ok(()) if tournament.visible_round(number, false).is_ok() => {
            Ok(page.warn(&back, format!("Round {number} is already published, so print it again.")))
        }
        Ok(()) if tournament.is_mission_public(number) => {
            Ok(page.done(&back, "It is saved, and players see it now."))
        }
        Ok(()) => Ok(page.done(&back, format!("Round {number} is planned. Only staff see it so far."))),
        Err(error) => show_plan(staff, Number(number), page.refusing(error)?).await,
    }
}

fn tables_shown(tournament: &Tournament) -> u32 {
    tournament.tables_in_use().last().map_or(1, |last| MOST_TABLES_SHOWN.min(*last))
}

fn scenario_choices(pack: &Pack) -> Vec<Choice> {
    if pack.scenarios().is_empty() {
        return Vec::new();
    }
    let by_players =
        if pack.has_generator() { "Rolled at the table, by the book" } else { "The players choose" };
    let mut choices = vec![Choice::new("at-table", by_players)];
    choices.extend(pack.has_generator().then(|| Choice::new("pre-rolled", "Pre-rolled, for preset terrain")));
    choices.extend(
        pack.scenarios()
            .iter()
            .map(|one| Choice::new(format!("fixed:{}", one.id), format!("Everyone plays {}", one.name))),
    );
    choices.push(Choice::new("own", "My own, from the title and text"));
    choices
}

fn objective_choices(pack: &Pack) -> Vec<Choice> {
    let counts = pack.objective_counts();
    if counts.len() < 2 {
        return Vec::new();
    }
    Choice::after_blank("As the rules say", counts.iter().map(|count| Choice::new(count, count)))
}

fn scenario_key(plan: &ScenarioPlan) -> String {
    match plan {
        ScenarioPlan::PreRolled => "pre-rolled".to_owned(),
        ScenarioPlan::Fixed(id) => format!("fixed:{id}"),
        ScenarioPlan::Own => "own".to_owned(),
        _ => "at-table".to_owned(),
    }
}

fn fill(form: &mut Fields, plan: &RoundPlan) {
    form.suggest("scenario", scenario_key(&plan.scenario));
    form.suggest("title", &plan.title);
    form.suggest("text", &plan.text);
    form.suggest_if_any("ground", plan.terrain.map(|terrain| terrain.ground.id()));
    form.suggest_if_any("objectives", plan.terrain.map(|terrain| terrain.objectives).or(plan.objectives));
    form.suggest_if_any("environment", plan.environment.as_ref());
    for (table, environment) in &plan.table_environments {
        form.suggest(&format!("environment-{table}"), environment);
    }
}

/// Tables that the form has no field for keep what they have in `table_environments`.
fn read(form: &Fields, mut table_environments: BTreeMap<u32, String>) -> Result<RoundPlan> {
    for (table, field) in (1..=MOST_TABLES_SHOWN).map(|table| (table, format!("environment-{table}"))) {
        match form.filled(&field) {
            Some(environment) => table_environments.insert(table, environment.to_owned()),
            None if form.has(&field) => table_environments.remove(&table),
            None => None,
        };
    }
    let ground = Ground::ALL.into_iter().find(|ground| form.is("ground", ground.id()));
    let objectives: Option<u32> = form.number("objectives")?;
    let usual = Terrain::default().objectives;
    Ok(RoundPlan {
        scenario: match form.text("scenario") {
            "pre-rolled" => ScenarioPlan::PreRolled,
            "own" => ScenarioPlan::Own,
            other => other
                .strip_prefix("fixed:")
                .map_or(ScenarioPlan::AtTable, |id| ScenarioPlan::Fixed(id.to_owned())),
        },
        title: form.text("title").to_owned(),
        text: form.text("text").to_owned(),
        terrain: ground.map(|ground| Terrain { ground, objectives: objectives.unwrap_or(usual) }),
        objectives: objectives.filter(|_| ground.is_none()),
        environment: form.filled("environment").map(str::to_owned),
        table_environments,
    })
}
