//! The driver that calls the domain's commands, as the program's actions do.

use adjutant_domain::commands::Change;
use adjutant_domain::commands::drawing::{Order, Wanted};
use adjutant_domain::commands::results::{Ruling, Said, Seen};
use adjutant_domain::commands::rounds::Target;
use adjutant_domain::commands::set_up::Move;
use adjutant_domain::history::ListDeed;
use adjutant_domain::ids::{ArmyId, ArrangementId, EntryId, GameId};
use adjutant_domain::lists::{Approval, Editor};
use adjutant_domain::refusal::{self, Kind, Refusal};
use adjutant_domain::rulesets::{Report, RoundPlan};
use adjutant_domain::scoring::Verdict;
use adjutant_domain::tournament::edit::Edit;
use adjutant_domain::tournament::entry::Details;
use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::lists::Terms;
use adjutant_domain::tournament::round::Benched;
use adjutant_domain::tournament::scenario::{self, Plan, SEAT_NAMES};
use adjutant_domain::tournament::standings::Scope;
use adjutant_domain::tournament::table::Table;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::projection;
use super::shared::driver::{Driver, Entered, NewEvent, Pairing, Pairings, Refused};
use super::shared::model::{Id, Scores};
use crate::in_memory::InMemory;

const UNSEEN: Seen = Seen::Exactly(None);

pub struct OnCommands(InMemory);

impl OnCommands {
    pub fn create(new: NewEvent) -> Self {
        Self(InMemory::new(new.ruleset, |settings| {
            settings.stages = read(new.stages);
            settings.scoring = read(new.scoring);
            settings.pairing.seed = new.seed;
            settings.registration.cap = Some(new.cap as u32);
        }))
    }

    /// A command that must neither be refused nor have to ask first.
    #[track_caller]
    fn run<T>(&mut self, command: impl FnOnce(&mut Change<'_>) -> refusal::Result<T>) -> T {
        let answer = self.0.run(command).unwrap();
        assert_eq!(self.0.effects.losses, [""; 0]);
        answer
    }

    fn take_draw(&mut self, round: Wanted) -> refusal::Result<()> {
        let drawn = Order { round, opposite_sides: None }.work_out(self.0.tournament())?;
        let set_ups = self.0.whole.set_ups.clone();
        self.run(|change| change.take_draw(drawn, &set_ups));
        Ok(())
    }

    fn list(&mut self, army: Id) -> (&mut Approval, Terms) {
        let terms = Terms::new(self.0.tournament(), &self.0.whole.list_settings).unwrap();
        (&mut self.0.whole.lists.entry(ArmyId(army)).or_default().approval, terms)
    }
}

impl Driver for OnCommands {
    fn enter_player(&mut self, name: &str, status: &str) -> Entered {
        let player = self.run(|change| change.add_player(read(json!({"name": name, "status": status}))));
        let (army, _) = player.armies().next().unwrap();
        Entered { id: player.id.0, entry: player.number.0.into(), army: army.0 }
    }

    fn set_status(&mut self, player: Id, status: &str) -> Value {
        let id = EntryId(player);
        let before = self.0.tournament().roster.find(id).unwrap().details.clone();
        self.run(|change| {
            change.edit_player(id, Details { status: read(json!(status)), ..before }, None, &[])
        });
        json!(self.0.tournament().roster.find(id).unwrap().details.status)
    }

    fn write_list(&mut self, army: Id, text: &str) {
        let (now, (list, terms)) = (self.0.context.now, self.list(army));
        list.save(read(json!({"text": text})), Editor::Staff, &terms.rules, &terms.policy, now).unwrap();
        self.run(|change| change.note_list(ArmyId(army), ListDeed::Edited));
    }

    fn submit_list(&mut self, army: Id) {
        let (now, (list, terms)) = (self.0.context.now, self.list(army));
        list.submit(Editor::Staff, &terms.rules, &terms.policy, now).unwrap();
        let did = ListDeed::Submitted(list.latest().unwrap().number);
        self.run(|change| change.note_list(ArmyId(army), did));
    }

    fn adjust(&mut self, player: Id, points: i64) {
        self.run(|change| change.adjust(EntryId(player), points as i32, "Umpire".to_owned()));
    }

    fn set_venue(&mut self, venue: &str) {
        let settings =
            Settings { venue: Some(venue.to_owned()), ..self.0.tournament().event.settings.clone() };
        self.run(|change| change.change_settings(settings, None, None));
    }

    fn name_table(&mut self, table: u32, name: &str) {
        let named = Table { name: Some(name.to_owned()), ..self.0.tournament().table(table) };
        self.run(|change| change.set_table(table, named));
    }

    fn set_briefing(&mut self, round: usize, text: &str) {
        let Plan { scenario, finishes_at, .. } = self.0.tournament().plan(round as u32);
        let (scenario, background) = (RoundPlan { text: text.to_owned(), ..scenario }, self.0.background());
        self.run(|change| change.plan_round(round as u32, scenario, finishes_at, None, &background));
    }

    fn arrange(&mut self, mut arrangement: Value) -> Value {
        arrangement["id"] = json!(self.run(|change| change.arrange(read(arrangement.clone()))));
        arrangement
    }

    fn cancel_arrangement(&mut self, id: Id) {
        self.run(|change| change.cancel_arrangement(ArrangementId(id)));
    }

    fn draw(&mut self, round: usize) -> Result<Pairings, Refused> {
        self.take_draw(Wanted::New(round as u32)).map_err(refused)?;
        Ok(self.pairings(round))
    }

    fn redraw(&mut self, round: usize) -> Pairings {
        self.take_draw(Wanted::Again(target(round))).unwrap();
        self.pairings(round)
    }

    fn publish(&mut self, round: usize) -> Result<(), Refused> {
        let background = self.0.background();
        self.0.run(|change| change.publish(target(round), &background)).map_err(refused)?;
        assert_eq!(self.0.effects.losses, [""; 0]);
        Ok(())
    }

    fn unpublish(&mut self, round: usize) {
        let set_ups = self.0.whole.set_ups.clone();
        self.run(|change| change.unpublish(target(round), &set_ups));
    }

    fn delete_round(&mut self, round: usize) {
        let set_ups = self.0.whole.set_ups.clone();
        self.0.run(|change| change.delete_round(target(round), true, &set_ups)).unwrap();
    }

    fn edit(&mut self, round: usize, edit: &Value, force: bool) -> Result<Pairings, Refused> {
        let (edit, background): (Edit, _) = (read(edit.clone()), self.0.background());
        let command = |change: &mut Change<'_>| change.edit_round(target(round), edit, &background);
        // The harness agrees to any loss, so a trial finds out whether the program would ask.
        let mut trial = Change::new(self.0.tournament(), self.0.context);
        command(&mut trial).unwrap();
        if !force
            && trial.finish(&background).unwrap().is_some_and(|changes| !changes.effects.losses.is_empty())
        {
            return Err(Refused::Unconfirmed);
        }
        self.0.run(command).unwrap();
        Ok(self.pairings(round))
    }

    fn next_of_set_up(&self, game: Id, _: Id) -> Value {
        json!(self.0.whole.set_ups[&GameId(game)].steps.progress(&self.0.tournament().pack, SEAT_NAMES).next)
    }

    fn answer_set_up(&mut self, game: Id, player: Id, next: &Value) {
        let step = read(next["step"].clone());
        let chosen = match next["ask"]["choice"]["choices"][0]["id"].as_str() {
            Some(choice) => Move::Choose { step, choice: choice.to_owned() },
            None => Move::Roll { step },
        };
        self.0.play_set_up(GameId(game), EntryId(player), chosen).unwrap();
    }

    fn report(&mut self, game: Id, player: Id, scores: Scores) -> Result<Value, Refused> {
        let game = self.0.report(GameId(game), EntryId(player), Said::Scores(&bare(scores)), UNSEEN);
        Ok(json!(game.map_err(refused)?.reports.status()))
    }

    fn enter_result(&mut self, game: Id, scores: Scores) -> Result<(), Refused> {
        let claim = scenario::judge_given(self.0.settings().scorer(), &bare(scores).given(), ["a", "b"])
            .unwrap()
            .into();
        self.0.rule(GameId(game), Ruling::Enter(Box::new(claim)), UNSEEN).map(drop).map_err(refused)
    }

    fn clear_result(&mut self, game: Id) -> Result<(), Refused> {
        self.0.rule(GameId(game), Ruling::Clear, UNSEEN).map(drop).map_err(refused)
    }

    fn postpone(&mut self, game: Id) {
        self.0.rule(GameId(game), Ruling::Postpone, UNSEEN).unwrap();
    }

    fn pairings(&self, round: usize) -> Pairings {
        let round = self.0.tournament().round(round as u32).unwrap();
        let pairing = |game: &Game| Pairing {
            id: game.id.0,
            table: game.at_table().unwrap_or(0).into(),
            seats: [game.a.0, game.b.0],
        };
        let byes =
            round.bench.iter().filter(|(_, why)| matches!(why, Benched::Bye { .. } | Benched::AwardedBye));
        Pairings {
            games: round.games().map(pairing).collect(),
            byes: byes.map(|(player, _)| player.0).collect(),
            walkovers: round.walkovers().map(|(winner, loser)| [winner.0, loser.0]).collect(),
            unpaired: self.0.tournament().unpaired(round).iter().map(|player| player.id.0).collect(),
        }
    }

    fn entrants(&self, stage: usize) -> Vec<(Id, u32)> {
        let seeds = &self.0.tournament().lineup(stage as u32).unwrap().seeds;
        seeds.iter().map(|seed| (seed.entrant.0, seed.group)).collect()
    }

    fn standings(&self, stage: Option<usize>) -> Value {
        let scope = Scope { after: None, stage: stage.map(|stage| stage as u32), of_players: false };
        let standings = self.0.tournament().standings_for(scope).unwrap();
        let rows = standings.rows().map(|(player, row)| {
            let names = standings.tiebreaks().iter().map(ToString::to_string);
            json!({
                "place": row.place,
                "player": player.id,
                "status": player.details.status,
                "points": row.points,
                "running": row.running(),
                "wins": row.count(Verdict::Win),
                "draws": row.count(Verdict::Draw),
                "losses": row.count(Verdict::Loss),
                "tiebreaks": Value::from_iter(names.zip(row.tiebreaks.iter().map(|figure| figure.rounded(4)))),
            })
        });
        rows.collect()
    }

    fn whole(&self) -> Value {
        projection::of(&self.0.whole)
    }
}

fn read<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

fn target(round: usize) -> Target {
    Target { number: round as u32, version: None }
}

fn bare([a, b]: Scores) -> Report {
    read(json!({"a": {"vp": a}, "b": {"vp": b}}))
}

fn refused(refusal: Refusal) -> Refused {
    match refusal.kind {
        Kind::Conflict => Refused::Conflict,
        Kind::Invalid => Refused::Invalid,
        _ => panic!("{refusal}"),
    }
}
