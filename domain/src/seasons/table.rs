//! A season's table. It is ranked exactly, and rounded only for show.

use std::cmp::Reverse;
use std::fmt;

use num_bigint::BigUint;
use num_rational::Ratio;
use serde::{Serialize, Serializer};

use super::Settings;
use crate::Hundredths;

/// One of a season's events.
#[derive(Clone, Debug)]
pub struct Counted {
    pub weight: Hundredths,
    /// How many entrants had a place.
    pub field: u32,
    /// People, by their positions from 0, with their places.
    pub places: Vec<(usize, u32)>,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Best first. Those who share a place are in the order of their positions.
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub person: usize,
    pub place: u32,
    pub shares_place: bool,
    /// Of the results that count.
    pub points: Tenths,
    /// Of them all.
    pub total: Tenths,
    /// In the order of the events.
    pub scores: Vec<Score>,
}

/// What one event gave one person.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    /// Its position, from 0.
    pub event: usize,
    pub place: u32,
    pub points: Tenths,
    pub counts: bool,
}

/// A figure that is rounded to one decimal place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline, with = "f64"))]
pub struct Tenths(pub u64);

/// A row's points and total, in parts of the season's common divisor.
type Merit = (BigUint, BigUint);

impl Table {
    /// Each of the `people` has at most one place in an event. Anyone with none gets no row.
    pub fn new(settings: &Settings, events: &[Counted], people: usize) -> Self {
        let divisor = |event: &Counted| settings.points.divisor(event.field) * 100;
        let mut common: BigUint = BigUint::from(1_u8);
        for event in events {
            common *= Ratio::new(common.clone(), BigUint::from(divisor(event))).denom();
        }
        let mut results: Vec<Vec<(BigUint, Score)>> = vec![Vec::new(); people];
        for (index, event) in events.iter().enumerate() {
            let unit: BigUint = &common / divisor(event);
            for &(person, place) in &event.places {
                let shares: u64 = settings.points.shares(place, event.field) * event.weight.count();
                let points: Tenths = Tenths((shares * 20 + divisor(event)) / (divisor(event) * 2));
                results[person].push((&unit * shares, Score { event: index, place, points, counts: false }));
            }
        }
        let mut ranked: Vec<(Merit, Row)> = Vec::with_capacity(people);
        for (person, own) in results.into_iter().enumerate().filter(|(_, own)| !own.is_empty()) {
            ranked.push(Row::new(person, own, settings.counted(), &common));
        }
        ranked.sort_by(|(one, _), (other, _)| other.cmp(one));
        let mut next_place: u32 = 1;
        for level in ranked.chunk_by_mut(|(one, _), (other, _)| one == other) {
            let (place, shared): (u32, bool) = (next_place, level.len() > 1);
            next_place += level.len() as u32;
            level.iter_mut().for_each(|(_, row)| (row.place, row.shares_place) = (place, shared));
        }
        Self { rows: ranked.into_iter().map(|(_, row)| row).collect() }
    }
}

impl Settings {
    fn counted(&self) -> usize {
        self.best.map_or(usize::MAX, |best| best as usize)
    }
}

impl Row {
    /// Of two equal results, the earlier counts.
    fn new(
        person: usize,
        mut results: Vec<(BigUint, Score)>,
        counted: usize,
        common: &BigUint,
    ) -> (Merit, Self) {
        results.sort_by(|(one, _), (other, _)| other.cmp(one));
        results.iter_mut().take(counted).for_each(|(_, score)| score.counts = true);
        let points: BigUint = results.iter().take(counted).map(|(exact, _)| exact).sum();
        let total: BigUint = results.iter().map(|(exact, _)| exact).sum();
        let mut scores: Vec<Score> = results.into_iter().map(|(_, score)| score).collect();
        scores.sort_by_key(|score| score.event);
        let rounded = |exact: &BigUint| {
            Tenths(((exact * 20_u8 + common) / (common * 2_u8)).try_into().unwrap_or(u64::MAX))
        };
        let row: Self = Self {
            person,
            place: 0,
            shares_place: false,
            points: rounded(&points),
            total: rounded(&total),
            scores,
        };
        ((points, total), row)
    }

    /// "3", or "=3" if it is shared.
    pub fn place_label(&self) -> String {
        format!("{}{}", if self.shares_place { "=" } else { "" }, self.place)
    }

    pub fn score_in(&self, event: usize) -> Option<&Score> {
        self.scores.iter().find(|score| score.event == event)
    }

    /// Their points after each of the first `events`, near enough for a chart.
    pub fn running(&self, settings: &Settings, events: usize) -> Vec<f64> {
        let (mut so_far, mut running): (Vec<Tenths>, Vec<f64>) = Default::default();
        for event in 0..events {
            so_far.extend(self.score_in(event).map(|score| score.points));
            so_far.sort_by_key(|points| Reverse(*points));
            running.push(
                so_far.iter().take(settings.counted()).map(|points| points.0).sum::<u64>() as f64 / 10.0,
            );
        }
        running
    }
}

impl fmt::Display for Tenths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 % 10 {
            0 => write!(f, "{}", self.0 / 10),
            tenth => write!(f, "{}.{tenth}", self.0 / 10),
        }
    }
}

/// A whole figure is written without a fraction.
impl Serialize for Tenths {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 10 {
            0 => serializer.serialize_u64(self.0 / 10),
            _ => serializer.serialize_f64(self.0 as f64 / 10.0),
        }
    }
}
