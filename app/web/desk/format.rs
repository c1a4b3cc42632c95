//! An event's stages: adding, changing and removing those that have not been drawn.

use actix_web::HttpResponse;
use adjutant_domain::formats::swiss::Swiss;
use adjutant_domain::formats::{Format, MOST_STAGES, Suggestion};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::stages::{Stage, describe};
use askama::Template;
use serde_json::json;

use crate::actions::access::Staff;
use crate::actions::events;
use crate::error::Result;
use crate::http::Fields;
use crate::patch::Patch;
use crate::web::forms::{Choice, format};
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/format.html")]
struct FormatPage<'a> {
    page: &'a EventPage,
    /// The event's, and then room for another.
    slots: Vec<Slot>,
    players: usize,
    usual: Suggestion,
    pairings: Vec<Choice>,
}

struct Slot {
    index: usize,
    stage: Option<Stage>,
    /// How it is played, once it is drawn and so cannot change.
    settled: Option<String>,
    /// A Swiss stage that is still being played can have more rounds or fewer.
    has_open_length: bool,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    let (stages, players): (Vec<Stage>, usize) = (tournament.stages(), tournament.roster.field().count());
    let mut slots: Vec<Slot> = Vec::new();
    for index in 0..MOST_STAGES.min(stages.len() + 1) {
        let stage: Option<Stage> = stages.get(index).copied();
        let drawn: Option<Stage> = stage.filter(|stage| !tournament.rounds_of(stage.number).is_empty());
        slots.push(Slot {
            index,
            stage,
            settled: drawn.map(|stage| describe(stage.format, stage.number, tournament.entrants())),
            has_open_length: drawn
                .is_some_and(|stage| stage.format.is_swiss() && stage.number == tournament.latest_stage()),
        });
    }
    // Nothing can follow a knockout.
    if tournament.rounds.last().is_some_and(|last| tournament.format_of(last).knockout().is_some()) {
        slots.truncate(stages.len());
    }
    let usual: Suggestion = Suggestion::for_field(players);
    page.fill(|form| {
        for slot in &slots {
            format::fill_stage(form, slot.index, slot.stage.map(|stage| stage.format), usual);
        }
    });
    let pairings = [("points", "By points"), ("win-path", "By win path"), ("random", "At random")];
    page.show(&FormatPage { page: &page, slots, players, usual, pairings: Choice::list(&pairings) })
}

pub async fn update(staff: Staff, page: Page) -> Result<HttpResponse> {
    let update = async {
        let stages: Vec<Format> = read(&page.form, &*staff.tournament().await?)?;
        events::update(&staff, Patch::new(json!({"version": page.version()?, "stages": stages}))?).await
    };
    match update.await {
        Ok(()) => Ok(page.done(&url(&staff, "/desk"), "The format is saved.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

/// A stage whose format the form did not ask for stays as it is, but for its rounds.
fn read(form: &Fields, tournament: &Tournament) -> Result<Vec<Format>> {
    let mut stages: Vec<Format> = Vec::new();
    let before = tournament.event.settings.formats();
    for index in 0..MOST_STAGES {
        let rounds: String = format::field(index, "rounds");
        stages.extend(match before.get(index).copied() {
            _ if form.has(&format::field(index, "format")) => format::read_stage(form, index)?,
            Some(Format::Swiss(swiss)) if form.has(&rounds) => {
                Some(Format::Swiss(Swiss { rounds: form.required(&rounds)?, ..swiss }))
            }
            kept => kept,
        });
    }
    Ok(stages)
}

impl Slot {
    fn can_change(&self) -> bool {
        self.settled.is_none() || self.has_open_length
    }

    fn field(&self, name: &str) -> String {
        format::field(self.index, name)
    }

    fn formats(&self) -> Vec<Choice> {
        let all = [
            ("none", "No stage"),
            ("swiss", "Swiss"),
            ("round-robin", "Round robin, in groups"),
            ("league", "League, over weeks"),
            ("knockout", "Knockout"),
        ];
        Choice::list(&all[usize::from(self.index == 0)..])
    }

    /// "Rounds 5 to 7".
    fn rounds(&self) -> String {
        match self.stage {
            Some(stage) if stage.rounds() > 1 => {
                format!("Rounds {} to {}", stage.first_round, stage.last_round)
            }
            Some(stage) => format!("Round {}", stage.first_round),
            None => String::new(),
        }
    }
}
