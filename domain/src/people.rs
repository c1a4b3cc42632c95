//! Telling which entries and placings, in different events, are one person's.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::text;

/// All that someone has been known by, as it is compared.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Identity {
    pub names: BTreeSet<String>,
    pub emails: BTreeSet<String>,
    clubs: BTreeSet<String>,
}

/// Someone whom a newcomer could be.
#[derive(Clone, Debug, Default)]
pub struct Known {
    pub identity: Identity,
    /// They may turn out to be someone else who is known, so a name alone is not enough to be them.
    pub is_in_doubt: bool,
}

/// Those who are known are given by their positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Match {
    Is(usize),
    /// The name fits, but not theirs alone.
    MayBe(usize),
    Nobody,
}

impl Identity {
    pub fn new(name: &str, email: Option<&str>, club: Option<&str>) -> Self {
        let mut identity: Self = Self::default();
        identity.add(name, email, club);
        identity
    }

    pub fn add(&mut self, name: &str, email: Option<&str>, club: Option<&str>) {
        self.names.insert(name_key(name));
        self.emails.extend(email.map(text::fold_case));
        self.clubs.extend(club.map(text::plain));
    }

    /// For an entry that has been edited: whether it still has its email or its name.
    pub fn is_continued_by(&self, edited: &Self) -> bool {
        !self.emails.is_disjoint(&edited.emails) || self.names == edited.names
    }

    fn has_other_emails(&self, other: &Self) -> bool {
        !self.emails.is_empty() && !other.emails.is_empty() && self.emails.is_disjoint(&other.emails)
    }
}

/// What two spellings of a name share, whatever their case, accents, spaces and apostrophes.
pub fn name_key(name: &str) -> String {
    text::plain(name).replace('’', "'")
}

/// Who each of one event's `newcomers` is: by email, or else by an equal name unless the emails differ. No two of
/// them are the same person. Namesakes are told apart by their clubs, if that is enough.
pub fn recognise(newcomers: &[Identity], known: &[Known]) -> Vec<Match> {
    let mut matches: Vec<Match> = match_by_email(newcomers, known);
    match_by_name(newcomers, known, &mut matches);
    matches
}

/// A newcomer who has the address of someone who is known. The better fit sorts first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct EmailFit {
    /// A family may share one address, so those whose names fit too are matched first.
    has_other_name: bool,
    is_in_doubt: bool,
    newcomer: usize,
    known: usize,
}

fn match_by_email(newcomers: &[Identity], known: &[Known]) -> Vec<Match> {
    let by_email: Index<'_> = Index::new(known.iter().map(|one| &one.identity.emails));
    let mut fits: Vec<EmailFit> = Vec::new();
    for (at, newcomer) in newcomers.iter().enumerate() {
        for index in by_email.find(&newcomer.emails) {
            fits.push(EmailFit {
                has_other_name: known[index].identity.names.is_disjoint(&newcomer.names),
                is_in_doubt: known[index].is_in_doubt,
                newcomer: at,
                known: index,
            });
        }
    }
    fits.sort_unstable();
    let mut matches: Vec<Match> = vec![Match::Nobody; newcomers.len()];
    let mut taken: HashSet<usize> = HashSet::new();
    for fit in fits {
        if matches[fit.newcomer] == Match::Nobody && taken.insert(fit.known) {
            matches[fit.newcomer] = Match::Is(fit.known);
        }
    }
    matches
}

/// For the newcomers whom `matches` still have as nobody.
fn match_by_name(newcomers: &[Identity], known: &[Known], matches: &mut [Match]) {
    let mut is_free: Vec<bool> = known.iter().map(|one| !one.is_in_doubt).collect();
    for found in matches.iter() {
        if let Match::Is(index) = *found {
            is_free[index] = false;
        }
    }
    let by_name: Index<'_> = Index::new(known.iter().map(|one| &one.identity.names));
    let mut candidates: Vec<Vec<usize>> = vec![Vec::new(); newcomers.len()];
    let mut claims: Vec<usize> = vec![0; known.len()];
    for (at, newcomer) in newcomers.iter().enumerate().filter(|(at, _)| matches[*at] == Match::Nobody) {
        let mut namesakes: Vec<usize> = by_name.find(&newcomer.names);
        namesakes.retain(|index| is_free[*index] && !known[*index].identity.has_other_emails(newcomer));
        let shares_club = |index: &usize| !known[*index].identity.clubs.is_disjoint(&newcomer.clubs);
        if namesakes.iter().any(shares_club) {
            namesakes.retain(shares_club);
        }
        namesakes.iter().for_each(|index| claims[*index] += 1);
        candidates[at] = namesakes;
    }
    for (found, namesakes) in matches.iter_mut().zip(candidates) {
        match namesakes[..] {
            [] => {}
            [only] if claims[only] == 1 => *found = Match::Is(only),
            [first, ..] => *found = Match::MayBe(first),
        }
    }
}

/// The positions of those who have each word.
struct Index<'a>(HashMap<&'a str, Vec<usize>>);

impl<'a> Index<'a> {
    fn new(all: impl Iterator<Item = &'a BTreeSet<String>>) -> Self {
        let mut positions: HashMap<&'a str, Vec<usize>> = HashMap::new();
        for (position, words) in all.enumerate() {
            words.iter().for_each(|word| positions.entry(word).or_default().push(position));
        }
        Self(positions)
    }

    fn find(&self, words: &BTreeSet<String>) -> Vec<usize> {
        let found = words.iter().filter_map(|word| self.0.get(word.as_str())).flatten().copied();
        found.collect::<BTreeSet<usize>>().into_iter().collect()
    }
}
