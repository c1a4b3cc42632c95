//! Every draw of many simulated events is as good as the best that other methods find.

use std::convert::Infallible;

use adjutant_domain::pairing::{Draw, Note, Origin, Request, draw, review};
use rustworkx_core::max_weight_matching::max_weight_matching;
use rustworkx_core::petgraph::graph::UnGraph;

use crate::brute_force::{BruteForce, possible_byes, priority};
use crate::events::Event;
use crate::rules::{Costs, field, must_share_a_side};
use crate::simulation::Dice;

#[derive(Debug, Default)]
struct Tally {
    rounds: usize,
    changed_by_look_ahead: usize,
    with_a_rematch: usize,
}

impl Tally {
    /// Checks what must hold of any draw, and counts it.
    fn check(&mut self, request: &Request, drawn: &Draw) {
        let mut placed: Vec<_> =
            drawn.games.iter().flat_map(|game| [game.a, game.b]).chain(drawn.bye).collect();
        let mut expected: Vec<_> = field(request).iter().map(|player| player.entry).collect();
        placed.sort();
        expected.sort();
        assert_eq!(placed, expected, "{request:?}");
        assert!(drawn.exact, "{request:?}");
        for pin in &request.pinned {
            assert!(
                drawn
                    .games
                    .iter()
                    .any(|game| (game.a, game.b, game.origin) == (pin.a, pin.b, Origin::ByHand))
            );
        }
        assert!(drawn.games.is_sorted_by(|one, next| one.table < next.table));
        assert!(drawn.games.iter().all(|game| !request.closed_tables.contains(&game.table)));

        let notes = review(request, &drawn.games, drawn.bye.as_slice()).games;
        let contender = |entry| request.contenders.iter().find(|contender| contender.entry == entry).unwrap();
        for (game, notes) in drawn.games.iter().zip(&notes) {
            let forced = request.opposite_sides && must_share_a_side(contender(game.a), contender(game.b));
            assert_eq!(notes.iter().any(|note| matches!(note, Note::SameSide { .. })), forced);
        }
        self.rounds += 1;
        self.changed_by_look_ahead +=
            usize::from(notes.iter().flatten().any(|note| *note == Note::LookAhead));
        self.with_a_rematch +=
            usize::from(notes.iter().flatten().any(|note| matches!(note, Note::Rematch { .. })));
    }
}

/// The graph on which the heaviest perfect matching is the cheapest by `weights`.
pub fn complete_graph(weights: &[i128]) -> UnGraph<(), i128> {
    let size: usize = weights.len().isqrt();
    let above: i128 = weights.iter().max().unwrap_or(&0) + 1;
    UnGraph::from_edges(
        (0..size)
            .flat_map(|i| (i + 1..size).map(move |j| (i as u32, j as u32, above - weights[i * size + j]))),
    )
}

pub fn rustworkx(graph: &UnGraph<(), i128>) -> Vec<(usize, usize)> {
    let Ok(pairs) = max_weight_matching(graph, true, |edge| Ok::<i128, Infallible>(*edge.weight()), false);
    pairs.into_iter().collect()
}

fn against_brute_force(rounds_wanted: usize) -> Tally {
    let (mut dice, mut tally) = (Dice::new(1), Tally::default());
    for seed in 0.. {
        let players = 2 + dice.below(13);
        // Beyond these lengths brute force cannot show that a look-ahead is the deepest.
        let (most_players, rounds) = match players {
            ..=10 => (10, 1 + players - dice.below(players / 2 + 1)),
            _ => (14, 3 + dice.below(7)),
        };
        Event::new(seed, players, most_players, rounds).run(|request, drawn| {
            tally.check(request, drawn);
            let mut brute_force = BruteForce::new(request);
            assert_eq!(brute_force.merit(drawn), brute_force.best(), "{request:?}");
        });
        if tally.rounds >= rounds_wanted {
            break;
        }
    }
    tally
}

fn against_rustworkx(rounds_wanted: usize, most_players: usize) -> Tally {
    let (mut dice, mut tally) = (Dice::new(2), Tally::default());
    for seed in 0.. {
        let players = 15 + dice.below(most_players - 14);
        // Few enough rounds that, even after drops, the look-ahead has no say.
        let rounds = 1 + dice.below((players / 3).min(12));
        Event::new(seed, players, most_players, rounds).run(|request, drawn| {
            tally.check(request, drawn);
            let best_priority = possible_byes(request).into_iter().map(|bye| priority(request, bye)).min();
            assert_eq!(Some(priority(request, drawn.bye)), best_priority, "{request:?}");
            let costs = Costs::new(request, drawn.bye);
            let cheapest = rustworkx(&complete_graph(&costs.weights()));
            assert_eq!(costs.of_pairs(costs.pairs(drawn)), costs.of_pairs(cheapest), "{request:?}");
        });
        if tally.rounds >= rounds_wanted {
            break;
        }
    }
    tally
}

#[test]
fn small_draws_are_as_good_as_brute_force() {
    let tally = against_brute_force(1000);
    assert!(tally.changed_by_look_ahead > 5 && tally.with_a_rematch > 5, "too easy a sample: {tally:?}");
}

#[test]
fn larger_draws_cost_what_rustworkx_finds() {
    against_rustworkx(600, 56);
}

#[test]
fn draws_of_up_to_two_hundred_cost_what_rustworkx_finds() {
    against_rustworkx(40, 200);
}

#[test]
#[ignore = "takes minutes, even when optimised"]
fn a_hundred_thousand_rounds_are_the_best_possible() {
    println!("brute force: {:?}", against_brute_force(60_000));
    println!("rustworkx-core: {:?}", against_rustworkx(40_000, 128));
    println!("rustworkx-core, larger fields: {:?}", against_rustworkx(1_000, 512));
}

#[test]
fn the_order_of_contenders_makes_no_difference() {
    for seed in 0..20 {
        Event::new(seed, 5 + seed as usize, 30, 5).run(|request, drawn| {
            let mut reordered = request.clone();
            reordered.contenders.reverse();
            reordered.keep_apart.reverse();
            reordered.history.iter_mut().for_each(|round| round.games.reverse());
            assert_eq!(&draw(&reordered).unwrap(), drawn);
        });
    }
}
