//! The score sheet: players say what happened, and it adds itself up.

use actix_web::HttpResponse;
use adjutant_domain::ids::GameId;
use adjutant_domain::rulesets::{Field, FieldKind, LineValue, Pack, Report, Scenario, Sealed, Sheet};
use adjutant_domain::scoring::Seat;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::scenario::GameSetUp;
use askama::Template;

use super::Tally;
use crate::actions::access::Participant;
use crate::actions::{reports, set_up};
use crate::error::{Error, Result};
use crate::http::{Fields, Id, Query};
use crate::web::forms::{Choice, score};
use crate::web::page::{EventPage, Page};
use crate::web::player::{self, Sender};
use crate::web::views::GameView;

#[derive(Template)]
#[template(path = "game/sheet.html")]
struct SheetPage<'a> {
    page: &'a EventPage,
    view: &'a GameView<'a>,
    /// The scenarios and roles that the game can have had.
    situations: Vec<Choice>,
    objectives: Vec<Choice>,
    /// Absent until the situation is known.
    sheet: Option<(Vec<Half>, Tally)>,
    /// The heading that the lines on the page belong to.
    lines_for: String,
    /// What was typed for another scenario, kept in case that one is chosen again.
    carried: Vec<(&'a String, &'a String)>,
    basis: String,
    is_open: bool,
}

/// One player's lines.
struct Half {
    /// Each with its name in the form.
    fields: Vec<(String, Field)>,
    /// What to say in place of asking for a reinforcement that is sealed.
    sealed: Option<String>,
}

/// One player's way into one game's sheet.
struct Scorer<'a> {
    pack: &'a Pack,
    game: &'a Game,
    seat: Seat,
    set_up: GameSetUp,
}

/// `?situation=` and `?objectives=` choose the heading, where the set-up has not.
pub async fn show(player: Participant, Id(id): Id, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&player).await?;
    let tournament = page.tournament.clone();
    let scorer = Scorer::new(&player, &tournament.pack, tournament.game(GameId(id))?).await?;
    let view = GameView::new(&tournament, scorer.game);
    query.pairs().for_each(|(name, value)| page.form.suggest(name, value));
    scorer.suggest(&mut page.form);

    let objectives =
        tournament.pack.objective_counts().iter().filter(|count| scorer.allows_objectives(**count));
    let read = scorer.read(&page.form)?;
    let lines_for = read.as_ref().map(|(report, _)| lines_for(scorer.pack, report)).unwrap_or_default();
    let carried = carried(&page.form, read.as_ref().map_or(&[], |(_, halves)| halves));
    let sheet = read.map(|(report, halves)| {
        // Only what this player may see goes into the total, or it would give the other's choice away.
        let is_visible = |sealed: &&Sealed| {
            scorer.set_up.choice(scorer.pack, scorer.game, sealed.seat(), Some(scorer.seat)).is_some()
        };
        let visible: Vec<Sealed> = scorer.set_up.sealed.iter().filter(is_visible).cloned().collect();
        let filled = scorer.set_up.steps.fill(scorer.pack, report.clone(), &visible).unwrap_or(report);
        (halves, Tally::new(&tournament, scorer.game, &filled))
    });
    page.show(&SheetPage {
        page: &page,
        view: &view,
        situations: scorer.situations(view.names()),
        objectives: objectives.map(|count| Choice::new(count, count)).collect(),
        sheet,
        lines_for,
        carried,
        basis: player::basis(scorer.game, player.id()),
        is_open: scorer.game.reports.is_open_to(scorer.seat) && !tournament.event.closed,
    })
}

/// Reports the sheet, or with `add_up` only shows its total.
pub async fn send(sender: Sender, Id(id): Id, query: Query, page: Page) -> Result<HttpResponse> {
    let player = sender.player.clone();
    if page.form.is_on("add_up") {
        return show(player, Id(id), query, page).await;
    }
    let tournament = player.tournament().await?;
    let report = async {
        let scorer = Scorer::new(&player, &tournament.pack, tournament.game(GameId(id))?).await?;
        let (report, _) =
            scorer.read(&page.form)?.ok_or_else(|| Error::invalid("Choose the scenario first."))?;
        if page.form.has("lines_for") && !page.form.is("lines_for", &lines_for(scorer.pack, &report)) {
            return Err(Error::conflict(
                "The scenario or its objectives changed, and so did the sheet. Check it, and report it again.",
            ));
        }
        reports::report(&player, GameId(id), report, sender.seen(GameId(id), page.version()?).await?).await
    };
    match report.await {
        Ok(game) => Ok(player::reported(&page, &player, &game)),
        Err(error) => show(player, Id(id), query, page.refusing(error)?).await,
    }
}

impl<'a> Scorer<'a> {
    async fn new(player: &Participant, pack: &'a Pack, game: &'a Game) -> Result<Self> {
        let set_up = set_up::of(player, game).await?;
        let seat =
            game.seat_of(player.id()).ok_or_else(|| Error::forbidden("You can score only your own game."))?;
        if !set_up.has_sheet(pack) {
            return Err(Error::not_found(
                "This game has no score sheet. Report its totals from your own page.",
            ));
        }
        Ok(Self { pack, game, seat, set_up })
    }

    /// An empty sheet for each scenario and way round that the set-up leaves possible.
    fn headings(&self) -> Vec<Report> {
        let blank = self.set_up.steps.situation(self.pack).report();
        let ways_round = |scenario: &'a Scenario| {
            let roles: Vec<Option<String>> =
                scenario.roles.iter().map(|role| Some(role.id.clone())).collect();
            let ways = match &roles[..] {
                [first, second] => vec![[first.clone(), second.clone()], [second.clone(), first.clone()]],
                _ => vec![[None, None]],
            };
            let blank = blank.clone();
            ways.into_iter().map(move |[a, b]| {
                let mut heading = Report { scenario: Some(scenario.id.clone()), ..blank.clone() };
                (heading.a.role, heading.b.role) = (a, b);
                heading
            })
        };
        let all = self.pack.scenarios().iter().flat_map(ways_round).filter(|heading| self.fits(heading));
        all.chain(self.pack.scenarios().is_empty().then(|| blank.clone())).collect()
    }

    fn fits(&self, heading: &Report) -> bool {
        self.set_up.steps.fill(self.pack, heading.clone(), &[]).is_ok()
    }

    fn allows_objectives(&self, count: u32) -> bool {
        self.headings().pop().is_some_and(|heading| self.fits(&Report { objectives: Some(count), ..heading }))
    }

    fn situations(&self, names: [&str; 2]) -> Vec<Choice> {
        let describe = |heading: &Report| {
            let scenario = self.pack.scenario(heading.scenario.as_deref()?)?;
            let first = scenario.roles.first().map(|role| {
                let name = if heading.a.role.as_ref() == Some(&role.id) { names[0] } else { names[1] };
                format!(" ({}: {name})", role.name.to_lowercase())
            });
            Some(Choice::new(key(heading), format!("{}{}", scenario.name, first.unwrap_or_default())))
        };
        self.headings().iter().filter_map(describe).collect()
    }

    /// Starts from an earlier report if there is one, and else from the set-up.
    fn suggest(&self, form: &mut Fields) {
        let sheet_from = |seat: Seat| self.game.reports.claim(seat)?.sheet.clone();
        let earlier = sheet_from(self.seat).or_else(|| sheet_from(self.seat.other()));
        let start = earlier.unwrap_or_else(|| self.set_up.steps.situation(self.pack).report());
        form.suggest("situation", key(&start));
        form.suggest_if_any("objectives", start.objectives);
        form.suggest_if_any(&format!("winner-{}", self.game.id), serde_json::json!(start.winner).as_str());
        // A form that has been sent says all that there is: an unticked box is simply absent from it.
        let is_sent = form.has("version");
        for seat in Seat::BOTH.into_iter().filter(|_| !is_sent) {
            for (line, claim) in start.seat(seat).sheet.iter().flatten() {
                let typed = match claim {
                    LineValue::Tick(ticked) => ticked.to_string(),
                    LineValue::Count(count) => count.to_string(),
                    LineValue::Choice(choice) => choice.clone(),
                };
                form.suggest(&field_name(seat, line), typed);
            }
        }
    }

    /// What the form says, and its fields. `None` if it does not say what was played.
    fn read(&self, form: &Fields) -> Result<Option<(Report, Vec<Half>)>> {
        let mut headings = self.headings();
        if headings.len() > 1 {
            headings.retain(|heading| form.is("situation", &key(heading)));
        }
        let Some(mut report) = headings.pop() else { return Ok(None) };
        report.objectives = form.number("objectives")?.or(report.objectives);
        report.winner = score::declared_winner(form, self.game.id);
        let mut halves: Vec<Half> = Vec::new();
        for seat in Seat::BOTH {
            let role = report.seat(seat).role.as_deref();
            let mut fields = self
                .pack
                .form(report.scenario.as_deref(), role, report.objectives)
                .map_err(Error::invalid)?;
            let sealed = self.set_up.steps.is_sealed(self.pack, seat).then(|| {
                fields.retain(|field| !matches!(field.kind, FieldKind::Choice { .. }));
                let choice = self.set_up.choice(self.pack, self.game, seat, Some(self.seat));
                choice.map_or_else(
                    || "It is opened and counted when you report.".to_owned(),
                    |choice| choice.label(),
                )
            });
            let claim = |field: &Field| {
                Some((field.key.clone(), field.read(form.text(&field_name(seat, &field.key)))?))
            };
            report.seat_mut(seat).sheet = Some(fields.iter().filter_map(claim).collect::<Sheet>());
            halves.push(Half {
                fields: fields.into_iter().map(|field| (field_name(seat, &field.key), field)).collect(),
                sealed,
            });
        }
        Ok(Some((report, halves)))
    }
}

fn key(heading: &Report) -> String {
    format!(
        "{}.{}",
        heading.scenario.as_deref().unwrap_or_default(),
        heading.a.role.as_deref().unwrap_or_default()
    )
}

/// A heading that does not count its objectives has the usual number.
fn lines_for(pack: &Pack, heading: &Report) -> String {
    let objectives = heading.objectives.or(pack.objective_counts().first().copied());
    format!("{}.{}", key(heading), objectives.unwrap_or_default())
}

/// The lines that the form was sent with, and has no field for now.
fn carried<'a>(form: &'a Fields, halves: &[Half]) -> Vec<(&'a String, &'a String)> {
    let mut lines: Vec<(&String, &String)> = Vec::new();
    for (name, typed) in form.pairs().filter(|_| form.has("version")) {
        let is_line = Seat::BOTH.iter().any(|seat| name.starts_with(&field_name(*seat, "")));
        let is_shown = halves.iter().flat_map(|half| &half.fields).any(|(shown, _)| shown == name);
        if is_line && !is_shown && !typed.is_empty() {
            lines.push((name, typed));
        }
    }
    lines
}

/// The same as the field that an error names.
fn field_name(seat: Seat, line: &str) -> String {
    format!("{}.sheet.{line}", seat.pick("a", "b"))
}
