//! The captains' exchange, in positions.

use adjutant_domain::refusal::Kind;
use adjutant_domain::scoring::Seat;
use adjutant_domain::teams::{Choice, Exchange, Step};
use fastrand::Rng;

const SEEDS: u64 = 40;

fn both(exchange: &mut Exchange, size: usize, of_a: &[usize], of_b: &[usize]) {
    exchange.choose(size, Seat::A, of_a.to_vec()).unwrap();
    exchange.choose(size, Seat::B, of_b.to_vec()).unwrap();
}

fn any_choice(exchange: &Exchange, size: usize, seat: Seat, rng: &mut Rng) -> Choice {
    let progress = exchange.progress(size);
    let mut choice = rng.choose_multiple(progress.options(seat), progress.step.unwrap().count());
    choice.sort_unstable();
    choice
}

/// The exchange before its first step, and after each.
fn play(size: usize, rng: &mut Rng) -> Vec<Exchange> {
    let mut states = vec![Exchange::default()];
    let mut exchange = Exchange::default();
    while exchange.progress(size).step.is_some() {
        let first = if rng.bool() { Seat::A } else { Seat::B };
        for seat in [first, first.other()] {
            exchange.choose(size, seat, any_choice(&exchange, size, seat, rng)).unwrap();
        }
        states.push(exchange.clone());
    }
    states
}

fn for_every_size(check: impl Fn(usize, Vec<Exchange>, &mut Rng)) {
    for size in 3..=12 {
        for seed in 0..SEEDS {
            let mut rng = Rng::with_seed(seed);
            check(size, play(size, &mut rng), &mut rng);
        }
    }
}

#[test]
fn two_a_side_have_nothing_to_choose() {
    let mut exchange = Exchange::default();
    assert_eq!((exchange.progress(2).step, exchange.progress(2).games), (None, vec![]));
    assert_eq!(exchange.choose(2, Seat::A, vec![0]).unwrap_err().kind, Kind::Conflict);
    assert!(!exchange.take_back());
}

#[test]
fn with_four_the_refused_attackers_meet_and_so_do_the_last_two() {
    let mut exchange = Exchange::default();
    both(&mut exchange, 4, &[0], &[3]);
    both(&mut exchange, 4, &[1, 3], &[0, 1]);
    both(&mut exchange, 4, &[1], &[1]);
    assert_eq!(exchange.progress(4).games, [[0, 1], [1, 3], [3, 0], [2, 2]]);
}

#[test]
fn every_player_gets_exactly_one_game() {
    for_every_size(|size, states, _| {
        let games = states.last().unwrap().progress(size).games;
        for side in 0..2 {
            let mut positions: Vec<usize> = games.iter().map(|game| game[side]).collect();
            positions.sort_unstable();
            assert_eq!(positions, Vec::from_iter(0..size));
        }
        // Three steps for every two games, but for the last one or two games, and a step that has no choice.
        assert_eq!(states.len() - 1, (size - 1) / 2 * 3 - size % 2);
    });
}

#[test]
fn each_defender_plays_the_attacker_whom_their_captain_picked() {
    for_every_size(|size, states, _| {
        for pair in states.windows(2) {
            let (before, after) = (pair[0].progress(size), pair[1].progress(size));
            let new = after.games.strip_prefix(before.games.as_slice()).unwrap();
            let Some(Step::Pick { defenders, attackers }) = before.step else {
                assert!(new.is_empty());
                continue;
            };
            for side in 0..2 {
                let taken: Vec<usize> = before.games.iter().map(|game| game[side]).collect();
                assert_eq!(attackers[side].len(), 2);
                assert!(attackers[side].iter().all(|one| *one != defenders[side] && !taken.contains(one)));
                assert_eq!(new[side][side], defenders[side]);
                assert!(attackers[1 - side].contains(&new[side][1 - side]));
                assert!(pair[1].was_last_choice(Seat::BOTH[side], &vec![new[side][1 - side]]));
            }
            let left = size - before.games.len();
            assert_eq!(new.len(), if left >= 5 { 2 } else { left });
            assert!(left >= 5 || (0..2).all(|side| attackers[side].contains(&new[2][side])));
        }
    });
}

#[test]
fn a_choice_shows_nothing_and_can_be_changed_until_the_other_is_in() {
    for_every_size(|size, states, rng| {
        for before in &states[..states.len() - 1] {
            let (mut exchange, seat) = (before.clone(), Seat::BOTH[rng.usize(..2)]);
            for _ in 0..3 {
                let choice = any_choice(before, size, seat, rng);
                exchange.choose(size, seat, choice.clone()).unwrap();
                assert_eq!(
                    (exchange.sealed_by(seat), exchange.sealed_by(seat.other())),
                    (Some(&choice), None)
                );
                assert_eq!(
                    (&exchange.without_seal(), exchange.progress(size)),
                    (before, before.progress(size))
                );
            }
            assert!(exchange.take_back());
            assert_eq!(exchange, *before);
        }
    });
}

#[test]
fn each_step_back_restores_the_step_before() {
    for_every_size(|_, mut states, _| {
        let mut exchange = states.pop().unwrap();
        for earlier in states.iter().rev() {
            assert!(exchange.take_back());
            assert_eq!(exchange, *earlier);
        }
        assert!(!exchange.take_back());
    });
}

#[test]
fn a_choice_that_does_not_fit_is_refused_and_changes_nothing() {
    for_every_size(|size, states, rng| {
        for before in &states {
            let (progress, seat) = (before.progress(size), Seat::BOTH[rng.usize(..2)]);
            let choice: Choice = (0..rng.usize(..4)).map(|_| rng.usize(..=size)).collect();
            let fits = progress.step.as_ref().is_some_and(|step| step.count() == choice.len())
                && choice.iter().all(|one| progress.options(seat).contains(one))
                && choice.windows(2).all(|two| two[0] < two[1]);
            let mut exchange = before.clone();
            assert_eq!(exchange.choose(size, seat, choice).is_ok(), fits);
            assert_eq!(exchange != *before, fits);
        }
    });
}
