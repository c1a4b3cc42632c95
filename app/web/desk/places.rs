//! The desk's six places, in the order of the organiser's day, and the pages that this event uses in each.

use adjutant_domain::text;
use adjutant_domain::tournament::event::Settings;

use crate::web::page::EventPage;

pub struct Place {
    name: &'static str,
    /// Never empty. The place leads to the first.
    pub pages: Vec<Link>,
    /// Further paths that count as this place.
    also: &'static [&'static str],
    /// Whether it has its own name even for staff who have only one of its pages.
    keeps_name: bool,
    /// Whether its one page is a menu of further pages, which then link back to it.
    pub has_menu: bool,
    pub is_current: bool,
}

pub struct Link {
    pub label: String,
    pub path: String,
    pub is_current: bool,
}

impl Place {
    fn new(name: &'static str, pages: Vec<Link>, also: &'static [&'static str]) -> Self {
        Self { name, pages, also, keeps_name: false, has_menu: false, is_current: false }
    }

    /// Staff who have only one of its pages see that page's name.
    pub fn label(&self) -> &str {
        match self.pages.as_slice() {
            [only] if !self.keeps_name => &only.label,
            _ => self.name,
        }
    }

    /// How closely it fits the page that is being shown. The longest path wins, since all begin with `/desk`.
    fn fit(&self, page: &EventPage) -> usize {
        let paths = self.pages.iter().map(|link| link.path.as_str()).chain(self.also.iter().copied());
        paths.filter(|path| page.is_under(path)).map(str::len).max().unwrap_or(0)
    }
}

pub fn places(page: &EventPage) -> Vec<Place> {
    let mut places: Vec<Place> = vec![
        Place { keeps_name: true, ..Place::new("Now", now(page), &[]) },
        Place::new("Players", players(page), &["/desk/teams", "/desk/lists"]),
        Place::new(
            "Rounds",
            rounds(page),
            &["/desk/rounds", "/desk/games", "/desk/matches", "/desk/league", "/desk/terrain"],
        ),
        Place::new("Hall", vec![link("Hall", "/desk/hall")], &[]),
        Place::new("Results", results(page), &[]),
        Place {
            has_menu: page.visit.is_organiser(),
            ..Place::new("Settings", settings(page), &["/desk/format", "/desk/staff", "/desk/delete"])
        },
    ];
    places.retain(|place| !place.pages.is_empty());
    if let Some(current) = places.iter_mut().max_by_key(|place| place.fit(page)) {
        current.is_current = true;
        let shown = current.pages.iter_mut().filter(|link| is_shown(page, &link.path));
        if let Some(closest) = shown.max_by_key(|link| link.path.len()) {
            closest.is_current = true;
        }
    }
    places
}

/// Round 1 is not above round 10, and the desk itself is above nothing.
fn is_shown(page: &EventPage, path: &str) -> bool {
    page.is_at(path) || (path != "/desk" && page.is_under(&format!("{path}/")))
}

fn link(label: impl ToString, path: impl ToString) -> Link {
    Link { label: label.to_string(), path: path.to_string(), is_current: false }
}

fn now(page: &EventPage) -> Vec<Link> {
    let mut pages: Vec<Link> = vec![link("Next", "/desk")];
    if page.is_referee() {
        pages.push(link("Announcements", "/desk/announcements"));
    }
    if page.visit.is_organiser() {
        pages.extend([link("Penalties", "/desk/penalties"), link("History", "/desk/history")]);
    }
    pages
}

fn players(page: &EventPage) -> Vec<Link> {
    let (settings, lists): (&Settings, Link) = (&page.event().settings, link("Lists", "/desk/lists"));
    if !page.visit.is_organiser() {
        return vec![lists];
    }
    let mut pages: Vec<Link> = Vec::new();
    if !page.is_singles() {
        pages.push(link(text::capitalised(page.entrants().many()), "/desk/teams"));
    }
    pages.extend([link("Everyone", "/desk/players"), lists, link("Check-in", "/desk/check-in")]);
    if settings.fee.is_some() {
        pages.push(link("Money", "/desk/players/money"));
    }
    if !settings.questions.is_empty() {
        pages.push(link("Answers", "/desk/players/answers"));
    }
    if page.tournament.roster.players().next().is_some() {
        pages.push(link("Messages", "/desk/players/messages"));
    }
    pages
}

fn rounds(page: &EventPage) -> Vec<Link> {
    let mut pages: Vec<Link> = Vec::new();
    if !page.visit.is_organiser() {
        return pages;
    }
    if page.event().settings.has_league() {
        pages.push(link("League dates", "/desk/league"));
    } else if let Some(round) = page.tournament.rounds.last() {
        pages.push(link(page.tournament.round_title(round.number), format!("/desk/rounds/{}", round.number)));
    }
    pages.push(link(
        if page.tournament.pack.scenarios().is_empty() { "Missions" } else { "Scenarios" },
        "/desk/scenarios",
    ));
    if page.tournament.can_have_maps() {
        pages.push(link("Terrain", "/desk/terrain"));
    }
    pages.push(link("Tables and byes", "/desk/planning"));
    pages
}

fn results(page: &EventPage) -> Vec<Link> {
    if !page.visit.is_organiser() {
        return Vec::new();
    }
    vec![
        link("Standings", "/desk/standings"),
        link("Prizes", "/desk/prizes"),
        link("Files", "/desk/files"),
        link("Archive", "/desk/archive"),
    ]
}

/// The first of these lists the rest, which are too many for a row.
fn settings(page: &EventPage) -> Vec<Link> {
    vec![if page.visit.is_organiser() {
        link("Settings", "/desk/settings")
    } else {
        link("Staff", "/desk/staff")
    }]
}
