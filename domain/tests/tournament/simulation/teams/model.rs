//! Points and tiebreaks, worked out plainly. It reads from the event only who sits where.

use std::collections::HashMap;

use adjutant_domain::ids::GameId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::matches::Match;

use crate::teams::support::*;

pub const BYE: Sum = Sum { wins: 1, points: 7, vp: 9, margin: 2 };
/// The last two are only for teams.
pub const TIEBREAKS: [&str; 7] =
    ["wins", "vp", "margin", "sos-sum", "sos-average", "games-won", "game-points"];

/// A game gives each player their score, up to 10.
#[derive(Default)]
pub struct Model {
    /// `None` in doubles.
    pub rules: Option<Rules>,
    pub tiebreaks: Vec<&'static str>,
    pub scores: HashMap<GameId, [i64; 2]>,
    pub named_winners: HashMap<GameId, EntryId>,
    /// They are all given in the first stage.
    pub penalties: HashMap<EntryId, i64>,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub size: usize,
    pub by_points: bool,
    pub lead: i64,
    /// For a loss, a draw and a win. Without them a team keeps its players' points, within the `limits`.
    pub earns: Option<[i64; 3]>,
    pub limits: [i64; 2],
}

/// Of one player's game, or of several.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    pub wins: i64,
    pub points: i64,
    pub vp: i64,
    pub margin: i64,
}

/// One entrant's round.
struct Line {
    entrant: EntryId,
    opponent: Option<EntryId>,
    has_won: bool,
    points: i64,
    games: Sum,
}

fn total(sums: impl Iterator<Item = Sum>) -> Sum {
    sums.fold(Sum::default(), |all, one| Sum {
        wins: all.wins + one.wins,
        points: all.points + one.points,
        vp: all.vp + one.vp,
        margin: all.margin + one.margin,
    })
}

fn squad_of(round: &Round, team: EntryId) -> Option<&Vec<EntryId>> {
    round.benched_squads.iter().find(|(own, _)| *own == team).map(|(_, squad)| squad)
}

impl Model {
    pub fn check(&self, tournament: &Tournament) {
        let games = tournament.rounds.iter().flat_map(Round::games);
        let confirmed = games.filter_map(|game| Some((game.id, game.reports.outcome()?)));
        let scores = confirmed.map(|(id, outcome)| (id, [outcome.a.vp.into(), outcome.b.vp.into()]));
        assert_eq!(HashMap::from_iter(scores), self.scores);
        for stage in 1..=tournament.current_stage() {
            self.check_stage(tournament, stage);
        }
        if self.rules.is_some() {
            self.check_players(tournament);
        }
    }

    fn check_stage(&self, tournament: &Tournament, stage: u32) {
        let is_knockout = tournament.event.settings.format(stage).knockout().is_some();
        let lines: Vec<Line> =
            tournament.published_of(stage).iter().flat_map(|round| self.lines(round, is_knockout)).collect();
        for group in tournament.stage_standings(stage).groups() {
            let mut keys: Vec<Vec<f64>> = Vec::new();
            for (entrant, row) in group {
                let penalty = self.penalties.get(&entrant.id).filter(|_| stage == 1).unwrap_or(&0);
                let mut key = vec![figure(&lines, entrant.id, "points") + *penalty as f64];
                // A knockout places by the round reached.
                let tiebreaks = self.tiebreaks.iter().filter(|_| !is_knockout);
                key.extend(tiebreaks.map(|tiebreak| figure(&lines, entrant.id, tiebreak)));
                let shown =
                    [row.points as f64].into_iter().chain(row.tiebreaks.iter().map(|one| one.rounded(6)));
                assert_eq!(
                    Vec::from_iter(shown),
                    key,
                    "{} in stage {stage}, by {:?}",
                    entrant.name(),
                    self.tiebreaks
                );
                keys.push(key);
            }
            assert!(is_knockout || keys.is_sorted_by(|one, next| one >= next), "{keys:?}");
        }
    }

    fn check_players(&self, tournament: &Tournament) {
        let mut points: HashMap<EntryId, i64> = HashMap::new();
        for round in tournament.published() {
            for teams in round.team_matches() {
                for (player, sum) in
                    Seat::BOTH.into_iter().flat_map(|seat| self.games_of(teams, seat)).flatten()
                {
                    *points.entry(player).or_default() += sum.points;
                }
            }
            for player in round.byes().flat_map(|team| squad_of(round, team).unwrap()) {
                *points.entry(*player).or_default() += BYE.points;
            }
        }
        for (player, row) in tournament.player_standings().rows() {
            assert_eq!(row.points, points.remove(&player.id).unwrap_or(0), "{}", player.name());
        }
        assert_eq!(points, HashMap::new());
    }

    fn game(&self, id: GameId, seat: Seat) -> Option<Sum> {
        let [a, b] = *self.scores.get(&id)?;
        let (own, other) = seat.pick((a, b), (b, a));
        Some(Sum { wins: (own > other).into(), points: own.min(10), vp: own, margin: own - other })
    }

    /// For each player who is there. `None` while their game has no result.
    fn games_of(&self, teams: &TeamMatch, seat: Seat) -> Vec<Option<(EntryId, Sum)>> {
        let mut all = Vec::new();
        for board in &teams.state.boards {
            let Spot::Plays(own) = teams.spot(seat, board.position(seat)) else { continue };
            let game = teams.games.iter().find(|game| game.player(seat) == own);
            all.push(game.map_or(Some(BYE), |game| self.game(game.id, seat)).map(|sum| (own, sum)));
        }
        all
    }

    /// `None` until all its games are over.
    fn sums(&self, met: &Match) -> Option<[Sum; 2]> {
        let [a, b] = Seat::BOTH.map(|seat| match met {
            Match::OneGame(game) => self.game(game.id, seat),
            Match::Teams(teams) if teams.state.boards.len() < self.rules?.size => None,
            Match::Teams(teams) => {
                let games: Vec<(EntryId, Sum)> =
                    self.games_of(teams, seat).into_iter().collect::<Option<_>>()?;
                Some(total(games.into_iter().map(|(_, sum)| sum)))
            }
        });
        Some([a?, b?])
    }

    fn beats(&self, own: Sum, other: Sum) -> bool {
        match self.rules {
            Some(rules) if rules.by_points => own.points - other.points >= rules.lead,
            rules => own.wins - other.wins >= rules.map_or(1, |rules| rules.lead),
        }
    }

    pub fn is_level(&self, met: &Match) -> bool {
        self.sums(met).is_some_and(|[a, b]| !self.beats(a, b) && !self.beats(b, a))
    }

    /// `result` is 0 for a loss, 1 for a draw and 2 for a win.
    fn earned(&self, result: usize, points: i64) -> i64 {
        let Some(Rules { earns, limits: [min, max], .. }) = self.rules else { return points };
        earns.map_or(points.clamp(min, max), |earns| earns[result])
    }

    fn line(&self, met: &Match, seat: Seat, is_knockout: bool) -> Option<Line> {
        let ([a, b], entrant) = (self.sums(met)?, met.entrant(seat));
        let (own, other) = seat.pick((a, b), (b, a));
        let result = match self.is_level(met) {
            true if is_knockout => 2 * usize::from(*self.named_winners.get(&met.id())? == entrant),
            true => 1,
            false => 2 * usize::from(self.beats(own, other)),
        };
        let (opponent, points) = (Some(met.entrant(seat.other())), self.earned(result, own.points));
        Some(Line { entrant, opponent, has_won: result == 2, points, games: own })
    }

    fn lines(&self, round: &Round, is_knockout: bool) -> Vec<Line> {
        let seats = round.matches.iter().flat_map(|met| Seat::BOTH.map(|seat| (met, seat)));
        let mut lines: Vec<Line> =
            seats.filter_map(|(met, seat)| self.line(met, seat, is_knockout)).collect();
        for entrant in round.byes() {
            let opponent = round.walkovers().find(|(winner, _)| *winner == entrant).map(|(_, loser)| loser);
            let games = total((0..squad_of(round, entrant).map_or(1, Vec::len)).map(|_| BYE));
            let points = self.earned(2, BYE.points * self.rules.map_or(1, |rules| rules.size as i64));
            lines.push(Line { entrant, opponent, has_won: true, points, games });
        }
        for (winner, entrant) in round.walkovers() {
            lines.push(Line {
                entrant,
                opponent: Some(winner),
                has_won: false,
                points: 0,
                games: Sum::default(),
            });
        }
        lines
    }
}

/// To six decimal places.
fn figure(lines: &[Line], entrant: EntryId, tiebreak: &str) -> f64 {
    let of = |entrant: EntryId| lines.iter().filter(move |line| line.entrant == entrant);
    let points = |entrant: EntryId| of(entrant).map(|line| line.points).sum::<i64>();
    let (games, opponents) =
        (total(of(entrant).map(|line| line.games)), of(entrant).filter_map(|line| line.opponent));
    let whole = match tiebreak {
        "points" => points(entrant),
        "wins" => of(entrant).filter(|line| line.has_won).count() as i64,
        "vp" => games.vp,
        "margin" => games.margin,
        "games-won" => games.wins,
        "game-points" => games.points,
        "sos-sum" => opponents.map(points).sum(),
        _ => {
            let each: Vec<f64> = opponents.map(|one| points(one) as f64 / of(one).count() as f64).collect();
            return (each.iter().sum::<f64>() / each.len().max(1) as f64 * 1e6).round() / 1e6;
        }
    };
    whole as f64
}
