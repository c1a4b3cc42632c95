//! The cheapest pairing of whole classes, if halves of games are allowed.
//!
//! That is a transportation problem, in which every player is both sent and received once. It is solved by
//! shortest augmenting paths, which look beyond a sender's few cheapest receivers only when they must.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::classes::{Classes, least};
use super::paths::{Paths, Step};
use crate::pairing::shuffle::shuffle;

const SHORTLISTED: usize = 32;

pub(super) struct Plan {
    /// No game weighs less than its two classes' prices, and each game of the plan weighs just that.
    pub prices: Vec<i128>,
    /// Two classes, the lower first, and how many halves of a game they play.
    pub halves: Vec<(usize, usize, usize)>,
}

/// Some players, who are all taken to be of this class.
#[derive(Clone, Copy)]
struct Lot {
    class: usize,
    size: usize,
}

struct Transport<'a> {
    classes: &'a Classes<'a>,
    lots: Vec<Lot>,
    sender_prices: Vec<i128>,
    receiver_prices: Vec<i128>,
    /// How many more each class can receive.
    room: Vec<usize>,
    /// For each receiver, its senders and how many each has sent.
    received: Vec<Vec<(usize, usize)>>,
    shortlists: Vec<Shortlist>,
}

/// A sender's cheapest receivers, each with its weight.
struct Shortlist {
    receivers: Vec<(usize, i128)>,
    /// For no other is the weight, less its price, below this. Receivers' prices only fall, so that stays true.
    bound: Option<i128>,
}

impl Plan {
    pub(super) fn cheapest(classes: &Classes) -> Self {
        let lots: Vec<Lot> = classes
            .members
            .iter()
            .enumerate()
            .map(|(class, members)| Lot { class, size: members.len() })
            .collect();
        Transport::solved(classes, lots).into_plan()
    }
}

impl<'a> Transport<'a> {
    fn solved(classes: &'a Classes<'a>, lots: Vec<Lot>) -> Self {
        let mut transport: Self = Self {
            classes,
            sender_prices: vec![0; lots.len()],
            receiver_prices: guess_prices(classes, &lots),
            room: lots.iter().map(|lot| lot.size).collect(),
            received: vec![Vec::new(); lots.len()],
            shortlists: Vec::new(),
            lots,
        };
        transport.shortlists = (0..transport.lots.len())
            .map(|sender| transport.shortlist(transport.costs_from(sender)))
            .collect();
        // In order of score, each lot would displace all those before it.
        let mut senders: Vec<usize> = (0..transport.lots.len()).collect();
        shuffle(&mut senders, 0, 0);
        for sender in senders {
            let mut left: usize = transport.lots[sender].size;
            while left > 0 {
                let paths: Paths = transport.search(sender);
                left -= transport.send(&paths, left);
            }
        }
        transport
    }

    /// Dijkstra's method. It leaves the prices so that the path which it finds costs nothing more.
    fn search(&mut self, start: usize) -> Paths {
        let mut paths: Paths = Paths::new(self.lots.len());
        let (mut senders, mut receivers): (Vec<(usize, i128)>, Vec<usize>) = (vec![(start, 0)], Vec::new());
        self.follow_shortlist(start, 0, &mut paths);
        while let Some((distance, step)) = paths.next_step() {
            match step {
                Step::Receive { is_full: false, receiver } => {
                    paths.end = receiver;
                    break;
                }
                Step::Receive { receiver, .. } => {
                    receivers.push(receiver);
                    for &(next, _) in &self.received[receiver] {
                        if next != start && paths.receiver_before[next].is_none() {
                            paths.receiver_before[next] = Some(receiver);
                            senders.push((next, distance));
                            self.follow_shortlist(next, distance, &mut paths);
                        }
                    }
                }
                Step::LookFurther { sender, head_start } => {
                    let costs = self.costs_from(sender).inspect(|&(cost, receiver)| {
                        paths.offer(sender, receiver, head_start + cost, self.room[receiver] == 0);
                    });
                    self.shortlists[sender] = self.shortlist(costs);
                }
            }
        }
        let length: i128 = paths.distances[paths.end];
        senders.into_iter().for_each(|(sender, distance)| self.sender_prices[sender] += length - distance);
        receivers
            .into_iter()
            .for_each(|receiver| self.receiver_prices[receiver] -= length - paths.distances[receiver]);
        paths
    }

    fn follow_shortlist(&self, sender: usize, reached_at: i128, paths: &mut Paths) {
        let (head_start, shortlist) = (reached_at - self.sender_prices[sender], &self.shortlists[sender]);
        for &(receiver, weight) in &shortlist.receivers {
            paths.offer(
                sender,
                receiver,
                head_start + weight - self.receiver_prices[receiver],
                self.room[receiver] == 0,
            );
        }
        if let Some(bound) = shortlist.bound {
            paths.steps.push(Reverse((head_start + bound, Step::LookFurther { sender, head_start })));
        }
    }

    /// For each receiver, its weight less its price.
    fn costs_from(&self, sender: usize) -> impl Iterator<Item = (i128, usize)> {
        let weight_to = self.classes.weights_from(self.lots[sender].class);
        let possible =
            (0..self.lots.len()).filter(move |&receiver| receiver != sender || self.lots[sender].size > 1);
        possible.map(move |receiver| {
            (weight_to(self.lots[receiver].class) - self.receiver_prices[receiver], receiver)
        })
    }

    fn shortlist(&self, costs: impl Iterator<Item = (i128, usize)>) -> Shortlist {
        let mut cheapest: Vec<(i128, usize)> = least(costs, SHORTLISTED + 1);
        let bound: Option<i128> = cheapest.get(SHORTLISTED).map(|&(cost, _)| cost);
        cheapest.truncate(SHORTLISTED);
        let receivers =
            cheapest.iter().map(|&(cost, receiver)| (receiver, cost + self.receiver_prices[receiver]));
        Shortlist { receivers: receivers.collect(), bound }
    }

    /// Sends as many as the path can take, and returns how many that is.
    fn send(&mut self, paths: &Paths, most: usize) -> usize {
        let steps = || {
            let step_to = |receiver: usize| Some((paths.sender_before[receiver]?, receiver));
            std::iter::successors(step_to(paths.end), move |&(sender, _)| {
                step_to(paths.receiver_before[sender]?)
            })
        };
        let mut amount: usize = most.min(self.room[paths.end]);
        for (sender, _) in steps() {
            if let Some(former) = paths.receiver_before[sender] {
                amount = amount.min(*self.sent(sender, former));
            }
        }
        for (sender, receiver) in steps() {
            *self.sent(sender, receiver) += amount;
            if let Some(former) = paths.receiver_before[sender] {
                *self.sent(sender, former) -= amount;
                self.received[former].retain(|&(_, count)| count > 0);
            }
        }
        self.room[paths.end] -= amount;
        amount
    }

    fn sent(&mut self, sender: usize, receiver: usize) -> &mut usize {
        let senders: &mut Vec<(usize, usize)> = &mut self.received[receiver];
        let index: usize = senders.iter().position(|&(known, _)| known == sender).unwrap_or_else(|| {
            senders.push((sender, 0));
            senders.len() - 1
        });
        &mut senders[index].1
    }

    /// A game is sent once in each direction, so its mirror image is as cheap, and the two are added.
    fn into_plan(self) -> Plan {
        let mut halves: BTreeMap<(usize, usize), usize> = BTreeMap::new();
        for (receiver, senders) in self.received.iter().enumerate() {
            for &(sender, count) in senders {
                *halves.entry((sender.min(receiver), sender.max(receiver))).or_default() += count;
            }
        }
        Plan {
            prices: self
                .sender_prices
                .iter()
                .zip(&self.receiver_prices)
                .map(|(one, other)| (one + other) / 2)
                .collect(),
            halves: halves.into_iter().map(|((one, other), count)| (one, other, count)).collect(),
        }
    }
}

/// Receivers' prices from the same problem with half as many lots. Any would do, but good ones make every path short.
fn guess_prices(classes: &Classes, lots: &[Lot]) -> Vec<i128> {
    let mut merged: Vec<Lot> = Vec::new();
    for neighbours in lots
        .chunk_by(|one, next| classes.differ_only_in_score(one.class, next.class))
        .flat_map(|run| run.chunks(2))
    {
        let larger: Lot = neighbours.iter().copied().max_by_key(|lot| lot.size).unwrap_or(lots[0]);
        merged.push(Lot { size: neighbours.iter().map(|lot| lot.size).sum(), ..larger });
    }
    if merged.len() * 4 > lots.len() * 3 {
        return vec![0; lots.len()];
    }
    let rough: Transport = Transport::solved(classes, merged);
    let price = |lot: &Lot| -> i128 {
        let weight_to = classes.weights_from(lot.class);
        let senders = rough.lots.iter().zip(&rough.sender_prices);
        senders.map(|(sender, price)| weight_to(sender.class) - price).min().unwrap_or(0)
    };
    lots.iter().map(price).collect()
}
