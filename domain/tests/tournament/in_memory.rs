//! An event that is kept in memory, as the program keeps one in its database.

use adjutant_domain::commands::results::{LoneGame, Ruling, Said, Seen};
use adjutant_domain::commands::set_up::{Move, Surroundings};
use adjutant_domain::commands::{Change, Changes, Context, Effects};
use adjutant_domain::history::{Act, Actor, Logged, Record};
use adjutant_domain::ids::{EntryId, EventId, GameId};
use adjutant_domain::refusal::Result;
use adjutant_domain::rulesets;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::event::{Event, Settings};
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::scenario::Background;
use adjutant_domain::tournament::whole_event::WholeEvent;

pub struct InMemory {
    pub whole: WholeEvent,
    pub context: Context,
    /// Of the last command. What it loses is taken to be agreed to.
    pub effects: Effects,
}

impl InMemory {
    pub fn new(ruleset: &str, choose: impl FnOnce(&mut Settings)) -> Self {
        let pack = rulesets::built_in().iter().find(|pack| pack.id() == ruleset).unwrap().clone();
        let defaults = Settings::defaults(&pack, 1);
        let mut settings = Settings { name: "Test".to_owned(), ..defaults.clone() };
        choose(&mut settings);
        let settings = settings.checked_as_new(&defaults, &pack).unwrap();
        let (slug, hall) = ("test".to_owned(), Default::default());
        let event = Event {
            id: EventId(1),
            slug,
            settings,
            closed: false,
            hall,
            handouts: Default::default(),
            version: 1,
            revision: 1,
        };
        let (set_ups, list_settings, lists, links, erased_links, history) = Default::default();
        let tournament = Tournament::new(event, pack);
        Self {
            whole: WholeEvent { tournament, set_ups, list_settings, lists, links, erased_links, history },
            context: Context { now: "2027-03-06T09:00:00Z".parse().unwrap(), plays_as: None },
            effects: Effects::default(),
        }
    }

    pub fn tournament(&self) -> &Tournament {
        &self.whole.tournament
    }

    pub fn background(&self) -> Background {
        Background { set_ups: self.whole.set_ups.clone(), ..Background::default() }
    }

    pub fn run<T>(&mut self, command: impl FnOnce(&mut Change<'_>) -> Result<T>) -> Result<T> {
        let mut change = Change::new(&self.whole.tournament, self.context);
        let answer = command(&mut change)?;
        let Some(Changes { after, record, effects }) = change.finish(&self.background())? else {
            self.effects = Effects::default();
            return Ok(answer);
        };
        self.whole.set_ups.extend(effects.set_ups.clone());
        self.whole.set_ups.retain(|game, _| after.game(*game).is_ok());
        if let Some(settings) = &effects.list_settings {
            self.whole.list_settings = settings.clone();
        }
        for rewritten in &effects.history {
            let earlier = self.whole.history.iter_mut().find(|logged| logged.revision == rewritten.revision);
            *earlier.unwrap() = rewritten.clone();
        }
        (self.whole.tournament, self.effects) = (after, effects);
        self.log(Actor::Staff("olive@example.org".to_owned()), record);
        Ok(answer)
    }

    pub fn lone(&self, id: GameId) -> LoneGame {
        self.tournament().lone_game(id).unwrap()
    }

    pub fn report(&mut self, id: GameId, player: EntryId, said: Said<'_>, seen: Seen) -> Result<Game> {
        let (game, record) = self.lone(id).report(&self.tournament().event, player, said, seen)?;
        self.save_game(&game, Actor::Player(player), record);
        Ok(game)
    }

    pub fn rule(&mut self, id: GameId, ruling: Ruling, seen: Seen) -> Result<Game> {
        if self.lone(id).leads_on {
            let background = self.background();
            return self.run(|change| change.rule(id, ruling, seen, &background));
        }
        let (game, record) =
            self.lone(id).rule(&self.tournament().event, ruling, seen, self.context.plays_as)?;
        self.save_game(&game, Actor::Staff("olive@example.org".to_owned()), record);
        Ok(game)
    }

    pub fn play_set_up(&mut self, id: GameId, player: EntryId, chosen: Move) -> Result<()> {
        let (Tournament { event, pack, .. }, game) = (self.tournament(), &self.lone(id));
        let mut set_up = self.whole.set_ups[&id].clone();
        let record = set_up.play(Surroundings { event, pack, game }, player, chosen, None)?;
        self.whole.set_ups.insert(id, set_up);
        self.whole.tournament.event.revision += 1;
        self.log(Actor::Player(player), record);
        Ok(())
    }

    fn save_game(&mut self, game: &Game, actor: Actor, record: Option<Record>) {
        let Some(record) = record else { return };
        let mut after = self.whole.tournament.clone();
        let mut games = after.rounds.iter_mut().flat_map(|round| round.games_mut());
        *games.find(|earlier| earlier.id == game.id).unwrap() = game.clone();
        drop(games);
        after.event.revision += 1;
        self.whole.tournament = after;
        self.log(actor, record);
    }

    /// Whatever a command leaves must pass the check that a restore makes.
    fn log(&mut self, actor: Actor, record: Record) {
        let (revision, made_at) = (self.tournament().event.revision, self.context.now);
        self.whole.history.push(Logged { revision, made_at, act: Act { actor, record } });
        let players: Vec<EntryId> = self.tournament().roster.all().iter().map(|player| player.id).collect();
        self.whole.clone().check(&players).unwrap();
    }
}
