//! Cautions before round 1.

use adjutant_domain::pairing::{Caution, Request, draw, forecast};

use crate::simulation::play;
use crate::small::{field, player, warnings, with_sides};

fn cautions(request: Request, rounds: u32) -> Vec<String> {
    forecast(&Request { rounds, ..request }).iter().map(|caution| caution.describe("players")).collect()
}

#[test]
fn a_round_robin_needs_no_caution() {
    assert!(cautions(field(6), 5).is_empty());
    assert!(cautions(field(5), 5).is_empty());
}

#[test]
fn too_many_rounds_say_when_rematches_start() {
    assert_eq!(
        cautions(field(5), 6),
        ["6 rounds are too many for 5 players: everyone will have met after 5 rounds, so there will be \
          rematches and second byes from round 6."]
    );
}

#[test]
fn uneven_sides_say_how_many_same_side_games_follow() {
    assert_eq!(
        cautions(with_sides("r r r r r r r b rb"), 3),
        [
            "The sides are uneven: 7 players can field only Red, and 2 can oppose them. Every round will have at \
          least 2 same-side games, shared out among them."
        ]
    );
    assert!(cautions(Request { opposite_sides: false, ..with_sides("r r r r") }, 3).is_empty());
    assert!(cautions(with_sides("r r r b rb -"), 3).is_empty());
}

#[test]
fn the_spare_counts_only_when_they_will_play() {
    let mut request = field(3);
    player(&mut request, 'C').spare = true;
    assert_eq!(
        forecast(&Request { rounds: 2, ..request }),
        [Caution::TooManyRounds { players: 2, rounds: 2, from_round: 2 }]
    );
}

#[test]
fn too_few_players_or_tables_are_cautioned() {
    assert_eq!(forecast(&field(1)), [Caution::TooFewPlayers]);
    assert_eq!(
        forecast(&Request { table_count: Some(2), ..field(7) }),
        [Caution::TooFewTables { games: 3, open: 2 }]
    );
}

#[test]
fn what_is_forecast_comes_true() {
    for sides in ["r r b b", "r r r b b", "r r r r b b b b", "r r r r b b", "r r r r r b b"] {
        let mut request = Request { rounds: 8, ..with_sides(sides) };
        let cautions = forecast(&request);
        let mut rounds = Vec::new();
        while request.round <= request.rounds {
            let drawn = draw(&request).unwrap();
            rounds.push(warnings(&request, &drawn));
            play(&mut request, &drawn, || 1);
        }
        let first = |fault| rounds.iter().position(|round| round.contains(fault)).unwrap() as u32 + 1;
        assert_eq!(cautions.len(), 2, "{sides}");
        for caution in cautions {
            match caution {
                Caution::TooManyRounds { from_round, .. } => assert_eq!(first("rematch"), from_round),
                Caution::OpponentsRunOut { by_round, .. } => assert!(first("same side") <= by_round),
                Caution::UnevenSides { same_side_games, .. } => {
                    assert!(rounds.iter().all(|round| round.matches("same side").count() >= same_side_games));
                }
                other => panic!("{other:?}"),
            }
        }
    }
}
