//! One game's score sheet as a player fills it in: its headings, its lines and its total so far.

use adjutant_domain::ids::GameId;
use adjutant_domain::rulesets::{Field, FieldKind, LineValue, Pack, Report, Scenario, Sealed, Sheet};
use adjutant_domain::scoring::{Given, GivenScore, Outcome, Score, Seat, Winner};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::scenario::GameSetUp;

use super::Tally;
use crate::actions::access::Participant;
use crate::actions::set_up;
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::web::forms::Choice;
use crate::web::forms::score::ScoreForm;
use crate::web::views::GameView;

/// One player's lines.
pub struct Half {
    /// Each with its name in the form.
    pub fields: Vec<(String, Field)>,
    /// What to say in place of asking for a reinforcement that is sealed.
    pub sealed: Option<String>,
}

/// One player's way into one game's sheet.
pub struct Filler<'a> {
    pack: &'a Pack,
    pub game: &'a Game,
    pub seat: Seat,
    /// For the counters and the winner.
    beside: ScoreForm<'a>,
    set_up: GameSetUp,
}

impl<'a> Filler<'a> {
    pub async fn new(player: &Participant, tournament: &'a Tournament, id: GameId) -> Result<Self> {
        let (pack, game) = (&tournament.pack, tournament.game(id)?);
        let set_up = set_up::of(player, game).await?;
        let seat = game
            .seat_of(player.seat_holder())
            .ok_or_else(|| Error::forbidden("You can score only your own game."))?;
        if !set_up.has_sheet(pack) {
            return Err(Error::not_found(
                "This game has no score sheet. Report its totals from your own page.",
            ));
        }
        Ok(Self { pack, game, seat, beside: GameView::new(tournament, game).form(), set_up })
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

    /// The numbers of objectives that the game can have had.
    pub fn objectives(&self) -> Vec<Choice> {
        let counts = self.pack.objective_counts().iter().filter(|count| self.allows_objectives(**count));
        counts.map(|count| Choice::new(count, count)).collect()
    }

    /// Names the lines that a heading has. One that does not count its objectives has the usual number.
    pub fn lines_for(&self, heading: &Report) -> String {
        let objectives: Option<u32> = heading.objectives.or(self.pack.objective_counts().first().copied());
        format!("{}.{}", key(heading), objectives.unwrap_or_default())
    }

    pub fn situations(&self, names: [&str; 2]) -> Vec<Choice> {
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
    pub fn suggest(&self, form: &mut Fields) {
        let with_sheet = |seat: Seat| self.game.reports.claim(seat).filter(|claim| claim.sheet.is_some());
        let earlier = with_sheet(self.seat).or_else(|| with_sheet(self.seat.other()));
        let start: Option<Report> = earlier.and_then(|claim| claim.sheet.clone());
        let start: Report = start.unwrap_or_else(|| self.set_up.steps.situation(self.pack).report());
        form.suggest("situation", key(&start));
        form.suggest_if_any("objectives", start.objectives);
        if let Some(claim) = earlier {
            self.beside.fill(form, &claim.outcome);
        }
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

    /// Only what this player may see goes into the total, or it would give the other's choice away.
    pub fn tally(&self, tournament: &Tournament, report: Report) -> Tally {
        let mut visible: Vec<Sealed> = Vec::new();
        for sealed in &self.set_up.sealed {
            if self.set_up.choice(self.pack, self.game, sealed.seat(), Some(self.seat)).is_some() {
                visible.push(sealed.clone());
            }
        }
        let filled: Report = self.set_up.steps.fill(self.pack, report.clone(), &visible).unwrap_or(report);
        let outcome: Outcome = self.outcome_so_far(&filled);
        Tally::new(tournament, self.game, &filled, |seat| self.beside.scorer.points(&outcome, seat))
    }

    /// A sheet that cannot be true yet is taken for its totals alone.
    fn outcome_so_far(&self, report: &Report) -> Outcome {
        let scored = self.pack.tally(report);
        self.beside.scorer.judge(&scored.given(report)).unwrap_or_else(|_| {
            let [a, b] = Seat::BOTH.map(|seat| scored.total(seat));
            Outcome { a: Score::bare(a), b: Score::bare(b), winner: Winner::by_score(a, b), conceded: false }
        })
    }

    /// What the form says, and its fields. `None` if it does not say what was played.
    pub fn read(&self, form: &Fields) -> Result<Option<(Report, Vec<Half>)>> {
        let mut headings = self.headings();
        if headings.len() > 1 {
            headings.retain(|heading| form.is("situation", &key(heading)));
        }
        let Some(mut report) = headings.pop() else { return Ok(None) };
        report.objectives = form.number("objectives")?.or(report.objectives);
        let Given { a, b, winner, conceded } = self.beside.given(form)?;
        let [a, b] = [a, b].map(|own| GivenScore { counters: own.counters, ..GivenScore::default() });
        report = report.with(Given { a, b, winner, conceded });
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

/// The same as the field that an error names.
pub fn field_name(seat: Seat, line: &str) -> String {
    format!("{}.sheet.{line}", seat.pick("a", "b"))
}
