//! An event whose players are known by name.

use adjutant_domain::commands::drawing::{Order, Taken, Wanted};
pub use adjutant_domain::commands::results::{Ruling, Said, Seen};
use adjutant_domain::commands::rounds::Target;
pub use adjutant_domain::commands::{Audience, Change, Mail, News};
pub use adjutant_domain::history::{Deed, Difference, Record, Subject, Value};
pub use adjutant_domain::ids::{ArrangementId, EntryId};
pub use adjutant_domain::refusal::Kind::{Conflict, Forbidden, Invalid, NotFound, Stale};
pub use adjutant_domain::refusal::{Kind, Refusal, Result};
use adjutant_domain::rulesets::Period;
pub use adjutant_domain::rulesets::{Report, RoundPlan, ScenarioPlan};
use adjutant_domain::scoring::{Outcome, PointsScheme, Score, Scoring};
use adjutant_domain::standings::Row;
use adjutant_domain::time::WallTime;
pub use adjutant_domain::tournament::arrangement::Arrangement;
use adjutant_domain::tournament::draw::Pair;
pub use adjutant_domain::tournament::edit::Edit;
pub use adjutant_domain::tournament::entry::EntryStatus::{Active, Dropped, Waiting, Withdrawn};
pub use adjutant_domain::tournament::entry::{Army, Details, Entry, EntryStatus};
pub use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::prizes::OwnAward;
pub use adjutant_domain::tournament::round::{Benched, Round, RoundStatus};
pub use adjutant_domain::tournament::table::Table;
pub use serde_json::json;

pub use crate::in_memory::InMemory as Event;

/// For a caller who does not say which version they saw.
pub const ANY: Seen = Seen::Exactly(None);

impl Event {
    /// A generic event, with a player for each letter.
    pub fn of(letters: &str) -> Self {
        Self::with("generic", letters, |_| {})
    }

    pub fn with(ruleset: &str, letters: &str, choose: impl FnOnce(&mut Settings)) -> Self {
        let mut event = Self::new(ruleset, choose);
        for letter in letters.chars() {
            event.add(named(&letter.to_string())).unwrap();
        }
        event
    }

    /// In 1944, with a player for each nation, from A on.
    pub fn spearhead(nations: &[&str]) -> Self {
        let period = Period { year: 1944, theatre: "western-europe".to_owned(), intensity: None };
        let mut event = Self::new("spearhead", |settings| settings.period = Some(period));
        for (nation, letter) in nations.iter().zip('A'..) {
            event.add(fielding(&letter.to_string(), &[nation])).unwrap();
        }
        event
    }

    /// As [`of`](Self::of), in these stages and with 3 points for a win. A is seeded first, B second and so on.
    pub fn staged(letters: &str, stages: serde_json::Value) -> Self {
        let mut event = Self::new("generic", |settings| {
            (settings.stages, settings.scoring) =
                (parsed(stages), Scoring::under(PointsScheme::WinDrawLoss { win: 3, draw: 1, loss: 0 }));
        });
        for (letter, seeding) in letters.chars().zip(1..) {
            event.add(Details { seeding: Some(seeding), ..named(&letter.to_string()) }).unwrap();
        }
        event
    }

    /// Draws and plays a round, in which whoever entered first wins.
    pub fn play_to_form(&mut self, round: u32) -> String {
        let pairs = self.draw(round);
        self.finish_to_form(round);
        pairs
    }

    pub fn finish_to_form(&mut self, round: u32) {
        for game in self.round(round).games().cloned().collect::<Vec<_>>() {
            self.rule(game.id, if game.a < game.b { scores(8, 2) } else { scores(2, 8) }, ANY).unwrap();
        }
    }

    /// The staff enter a win for `name`.
    pub fn wins(&mut self, round: u32, name: &str) -> Result<Game> {
        let is_a = self.game(round, name).a == self.id(name);
        self.rule_on(round, name, if is_a { scores(8, 2) } else { scores(2, 8) })
    }

    /// The names in the event's standings, best first.
    pub fn places(&self) -> String {
        self.tournament().standings().rows().map(|(player, _)| player.name()).collect()
    }

    /// "ADE BCF": a stage's groups, each in the order of its seeds.
    pub fn lineup(&self, stage: u32) -> String {
        let names =
            |group: Vec<EntryId>| group.into_iter().map(|id| self.tournament().roster.name(id)).collect();
        let groups: Vec<String> =
            self.tournament().lineup(stage).unwrap().groups().into_iter().map(names).collect();
        groups.join(" ")
    }

    pub fn settings(&self) -> &Settings {
        &self.tournament().event.settings
    }

    pub fn set(&mut self, choose: impl FnOnce(&mut Settings)) -> Result<()> {
        let mut settings = self.settings().clone();
        choose(&mut settings);
        self.run(|change| change.change_settings(settings, None, None))
    }

    pub fn close(&mut self) {
        self.run(|change| change.close(None)).unwrap();
    }

    pub fn player(&self, name: &str) -> &Entry {
        self.tournament().roster.all().iter().find(|player| player.name() == name).unwrap()
    }

    pub fn id(&self, name: &str) -> EntryId {
        self.player(name).id
    }

    pub fn ids<const N: usize>(&self, letters: &str) -> [EntryId; N] {
        std::array::from_fn(|index| self.id(&letters[index..=index]))
    }

    pub fn add(&mut self, details: Details) -> Result<EntryId> {
        Ok(self.run(|change| change.add_player(details))?.id)
    }

    pub fn sign_up(&mut self, details: Details) -> Result<Entry> {
        self.run(|change| change.sign_up(details))
    }

    pub fn edit(&mut self, name: &str, edit: impl FnOnce(&mut Details)) -> Result<()> {
        let Entry { id, mut details, .. } = self.player(name).clone();
        edit(&mut details);
        self.run(|change| change.edit_player(id, details, None, &[]))
    }

    pub fn set_status(&mut self, name: &str, status: EntryStatus) -> Result<()> {
        self.edit(name, |details| details.status = status)
    }

    pub fn leave(&mut self, name: &str) -> Result<()> {
        let id = self.id(name);
        self.run(|change| change.leave(id))
    }

    /// In entry order.
    pub fn statuses(&self) -> Vec<EntryStatus> {
        self.tournament().roster.all().iter().map(|player| player.details.status).collect()
    }

    pub fn arrange(&mut self, arrangement: Arrangement) -> Result<ArrangementId> {
        self.run(|change| change.arrange(arrangement))
    }

    pub fn set_table(&mut self, number: u32, table: Table) -> Result<Table> {
        self.run(|change| change.set_table(number, table))
    }

    pub fn plan(&mut self, round: u32, choose: impl FnOnce(&mut RoundPlan)) -> Result<()> {
        let (mut plan, background) = (self.tournament().plan(round), self.background());
        choose(&mut plan.scenario);
        self.run(|change| change.plan_round(round, plan.scenario, plan.finishes_at, None, &background))
    }

    pub fn order(&mut self, order: Order) -> Result<Taken> {
        let (drawn, set_ups) = (order.work_out(self.tournament())?, self.whole.set_ups.clone());
        self.run(|change| change.take_draw(drawn, &set_ups))
    }

    /// Gives its [pairs](Self::pairs), as do `redraw` and `draw`.
    pub fn draft(&mut self, round: u32) -> Result<String> {
        self.order(Order { round: Wanted::New(round), opposite_sides: None })?;
        Ok(self.pairs(round))
    }

    pub fn redraw(&mut self, round: u32) -> Result<String> {
        self.order(Order { round: Wanted::Again(target(round)), opposite_sides: None })?;
        Ok(self.pairs(round))
    }

    pub fn draw(&mut self, round: u32) -> String {
        self.draft(round).unwrap();
        self.publish(round).unwrap();
        self.pairs(round)
    }

    /// A draft: "AB CD E" is two games, and a bye for E.
    pub fn make(&mut self, round: u32, layout: &str) -> Result<()> {
        let (mut games, mut byes) = (Vec::new(), Vec::new());
        for group in layout.split_whitespace() {
            match group.split_at(1) {
                (alone, "") => byes.push(self.id(alone)),
                (a, b) => games.push(Pair { a: self.id(a), b: self.id(b) }.into()),
            }
        }
        self.run(|change| change.make_round(round, None, &games, &byes))
    }

    /// As [`make`](Self::make), and publishes it.
    pub fn pair(&mut self, round: u32, layout: &str) {
        self.make(round, layout).unwrap();
        self.publish(round).unwrap();
    }

    /// As [`pair`](Self::pair), and the first of each two wins 8–2.
    pub fn play(&mut self, round: u32, layout: &str) {
        self.pair(round, layout);
        self.finish(round, 8, 2);
    }

    pub fn publish(&mut self, round: u32) -> Result<()> {
        let background = self.background();
        self.run(|change| change.publish(target(round), &background))
    }

    pub fn unpublish(&mut self, round: u32) -> Result<()> {
        let set_ups = self.whole.set_ups.clone();
        self.run(|change| change.unpublish(target(round), &set_ups))
    }

    pub fn delete(&mut self, round: u32, with_results: bool) -> Result<()> {
        let set_ups = self.whole.set_ups.clone();
        self.run(|change| change.delete_round(target(round), with_results, &set_ups))
    }

    pub fn repair(&mut self, round: u32, edit: Edit) -> Result<()> {
        let background = self.background();
        self.run(|change| change.edit_round(target(round), edit, &background))
    }

    pub fn swap(&mut self, round: u32, letters: &str) -> Result<()> {
        let [a, b] = self.ids(letters);
        self.repair(round, Edit::Swap { a, b })
    }

    pub fn round(&self, number: u32) -> &Round {
        self.tournament().round(number).unwrap()
    }

    pub fn game(&self, round: u32, name: &str) -> &Game {
        self.round(round).games().find(|game| game.seat_of(self.id(name)).is_some()).unwrap()
    }

    /// A player reports their own game.
    pub fn says(&mut self, round: u32, name: &str, a: i32, b: i32) -> Result<Game> {
        self.report(self.game(round, name).id, self.id(name), Said::Scores(&Report::bare(a, b)), ANY)
    }

    pub fn rule_on(&mut self, round: u32, name: &str, ruling: Ruling) -> Result<Game> {
        self.rule(self.game(round, name).id, ruling, ANY)
    }

    pub fn finish(&mut self, round: u32, a: i32, b: i32) {
        for game in self.round(round).games().map(|game| game.id).collect::<Vec<_>>() {
            self.rule(game, scores(a, b), ANY).unwrap();
        }
    }

    pub fn adjust(&mut self, name: &str, points: i32, reason: &str) -> Result<()> {
        let id = self.id(name);
        self.run(|change| change.adjust(id, points, reason.to_owned()))
    }

    pub fn award(&mut self, name: &str, title: &str) -> Result<()> {
        let award = OwnAward { title: title.to_owned(), player: self.id(name) };
        self.run(|change| change.give_award(award))
    }

    /// Each as "Second: B and C".
    pub fn awards(&self) -> Vec<String> {
        let (awards, roster) = (self.tournament().awards(), &self.tournament().roster);
        awards.iter().map(|award| format!("{}: {}", award.title, roster.names(&award.players))).collect()
    }

    pub fn erase(&mut self, name: &str) -> Result<()> {
        let (id, history, set_ups) = (self.id(name), self.whole.history.clone(), self.whole.set_ups.clone());
        self.run(|change| change.erase_player(id, 2, &history, &set_ups))
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        let (id, history) = (self.id(name), self.whole.history.clone());
        self.run(|change| change.remove_player(id, &history))
    }

    /// A round as "AB CD E", in alphabetical order with byes last.
    pub fn pairs(&self, number: u32) -> String {
        let (round, name) = (self.round(number), |id| self.tournament().roster.name(id));
        let game = |game: &Game| [name(game.a).min(name(game.b)), name(game.a).max(name(game.b))].concat();
        let mut groups: Vec<String> = round.games().map(game).collect();
        groups.extend(round.byes().map(|id| name(id).to_owned()));
        groups.sort_by_key(|group| (std::cmp::Reverse(group.len()), group.clone()));
        groups.join(" ")
    }

    /// "A8 B2", best first.
    pub fn totals(&self) -> String {
        let rows = self.tournament().standings().rows();
        rows.map(|(player, row)| format!("{}{}", player.name(), row.points)).collect::<Vec<_>>().join(" ")
    }

    pub fn row(&self, name: &str) -> &Row {
        self.tournament().standings().row(self.player(name)).unwrap()
    }

    /// All that the organiser is warned of in a round.
    pub fn warnings(&self, number: u32) -> String {
        self.tournament().review(self.round(number), true).all_warnings(self.round(number)).join(" ")
    }

    /// Of the latest change.
    pub fn record(&self) -> &Record {
        &self.whole.history.last().unwrap().act.record
    }

    pub fn revision(&self) -> i64 {
        self.tournament().event.revision
    }
}

pub fn named(name: &str) -> Details {
    Details { name: name.to_owned(), ..Details::default() }
}

pub fn with_email(name: &str, email: &str) -> Details {
    Details { email: text(email), ..named(name) }
}

pub fn with_status(name: &str, status: EntryStatus) -> Details {
    Details { status, ..named(name) }
}

pub fn fielding(name: &str, nations: &[&str]) -> Details {
    Details { armies: nations.iter().map(|nation| army(nation)).collect(), ..named(name) }
}

pub fn army(nation: &str) -> Army {
    Army { nation: text(nation), ..Army::default() }
}

pub fn text(words: &str) -> Option<String> {
    Some(words.to_owned())
}

pub fn time(typed: &str) -> Option<WallTime> {
    Some(typed.to_owned().try_into().unwrap())
}

pub fn target(number: u32) -> Target {
    Target { number, version: None }
}

pub fn outcome(a: i32, b: i32) -> Outcome {
    Outcome::new(Score::bare(a), Score::bare(b), None).unwrap()
}

pub fn scores(a: i32, b: i32) -> Ruling {
    Ruling::Enter(Box::new(outcome(a, b).into()))
}

pub fn difference(
    subject: Subject,
    from: impl Into<Option<Value>>,
    to: impl Into<Option<Value>>,
) -> Difference {
    Difference { subject, from: from.into(), to: to.into() }
}

pub fn parsed<T: serde::de::DeserializeOwned>(json: serde_json::Value) -> T {
    serde_json::from_value(json).unwrap()
}

#[track_caller]
pub fn assert_has(text: impl AsRef<str>, part: &str) {
    assert!(text.as_ref().contains(part), "no “{part}” in: {}", text.as_ref());
}

#[track_caller]
pub fn assert_lacks(text: impl AsRef<str>, part: &str) {
    assert!(!text.as_ref().contains(part), "“{part}” is in: {}", text.as_ref());
}

pub trait Refused {
    /// Asserts that it was refused, in that way and with those words.
    fn refused(self, kind: Kind, cause: &str) -> Refusal;
}

impl<T> Refused for Result<T> {
    #[track_caller]
    fn refused(self, kind: Kind, cause: &str) -> Refusal {
        let Err(refusal) = self else { panic!("allowed, and not refused with “{cause}”") };
        assert_has(&refusal.detail, cause);
        assert_eq!(refusal.kind, kind, "{refusal}");
        refusal
    }
}
