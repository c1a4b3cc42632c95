//! Which players the desk's table shows, in which order, and with which columns.

use adjutant_domain::lists::Status;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Details, Entry};
use adjutant_domain::tournament::lists::States;
use adjutant_domain::tournament::questions::{Question, QuestionKind, TICKED};

use crate::files::spreadsheet::shortened;
use crate::http::Fields;
use crate::web::forms::Choice;

/// The fields of a query that say what the table shows.
const VIEW: [&str; 4] = ["q", "show", "answer", "sort"];
/// With fewer players, they can all be seen at once.
const FEWEST_TO_SEARCH: usize = 9;

pub struct PlayersTable<'a> {
    tournament: &'a Tournament,
    lists: States,
    view: Fields,
    pub rows: Vec<&'a Entry>,
    pub has_paid: bool,
    pub has_check_in: bool,
}

/// Keeps only what says which rows are shown.
pub fn view_of(query: &Fields) -> Fields {
    let mut view: Fields = Fields::default();
    for name in VIEW {
        query.filled(name).into_iter().for_each(|value| view.set(name, value));
    }
    view
}

impl<'a> PlayersTable<'a> {
    pub fn new(tournament: &'a Tournament, lists: States, view: Fields) -> Self {
        let (settings, entries) = (&tournament.event.settings, tournament.roster.all());
        let mut table: Self = Self {
            tournament,
            lists,
            view,
            rows: Vec::new(),
            has_paid: tournament.tracks_payment(),
            has_check_in: settings.check_in || entries.iter().any(|entry| entry.details.checked_in),
        };
        let mut rows: Vec<&Entry> = tournament.roster.players_by_name();
        rows.retain(|player| table.is_found(player) && table.is_shown(player) && table.has_answer(player));
        let sort: &str = table.view.text("sort");
        rows.sort_by_cached_key(|player| table.sort_key(player, sort.trim_start_matches('-')));
        if sort.starts_with('-') {
            rows.reverse();
        }
        table.rows = rows;
        table
    }

    pub fn questions(&self) -> &'a [Question] {
        &self.tournament.event.settings.questions
    }

    pub fn has_lists(&self) -> bool {
        self.lists.in_use
    }

    /// Whether it needs the whole width of the page.
    pub fn is_wide(&self) -> bool {
        !self.questions().is_empty()
    }

    pub fn is_narrowed(&self) -> bool {
        ["q", "show", "answer"].iter().any(|name| self.view.has(name))
    }

    pub fn needs_filters(&self) -> bool {
        let has_columns: bool = self.has_paid || self.has_check_in || self.has_lists() || self.is_wide();
        has_columns || self.is_narrowed() || self.rows.len() >= FEWEST_TO_SEARCH
    }

    pub fn query(&self) -> String {
        self.view.encode()
    }

    /// The query that sorts by a column, or the other way if it does so already.
    pub fn sorting(&self, column: &str) -> String {
        let mut view: Fields = self.view.clone();
        view.set(
            "sort",
            if self.order(column) == Some("ascending") { format!("-{column}") } else { column.to_owned() },
        );
        view.encode()
    }

    /// As `aria-sort` has it.
    pub fn order(&self, column: &str) -> Option<&'static str> {
        let sort: &str = self.view.filled("sort").unwrap_or("name");
        (sort.trim_start_matches('-') == column).then_some(if sort.starts_with('-') {
            "descending"
        } else {
            "ascending"
        })
    }

    pub fn shows(&self) -> Vec<Choice> {
        let all: [(&str, &str, bool); 11] = [
            ("", "Everyone", true),
            ("placed", "With a place", true),
            ("waiting", "On the waiting list", true),
            ("left", "Dropped or withdrawn", true),
            ("unpaid", "Unpaid", self.has_paid),
            ("paid", "Paid", self.has_paid),
            ("without-list", "Without a list", self.has_lists()),
            ("submitted", "List to be checked", self.has_lists()),
            ("approved", "List approved", self.has_lists()),
            ("absent", "Not checked in", self.has_check_in),
            ("here", "Checked in", self.has_check_in),
        ];
        all.into_iter()
            .filter(|(.., is_used)| *is_used)
            .map(|(value, label, _)| Choice::new(value, label))
            .collect()
    }

    /// Each value is a question's id, a colon, and an answer. `*` is any answer.
    pub fn answers(&self) -> Vec<Choice> {
        let mut choices: Vec<Choice> = vec![Choice::new("", "Any")];
        for Question { id, label, kind, choices: own, .. } in self.questions() {
            let answers: Vec<(&str, &str)> = match kind {
                QuestionKind::Text => vec![("*", "answered"), ("", "no answer")],
                QuestionKind::Tick => vec![(TICKED, "ticked"), ("", "not ticked")],
                QuestionKind::Choice => {
                    own.iter().map(|one| (one.as_str(), one.as_str())).chain([("", "no answer")]).collect()
                }
            };
            let choice = |(answer, words): (&str, &str)| {
                Choice::new(format!("{id}:{answer}"), format!("{} · {words}", shortened(label)))
            };
            choices.extend(answers.into_iter().map(choice));
        }
        choices
    }

    pub fn is_here(&self, player: &Entry) -> bool {
        self.tournament.roster.entrant_of(player).details.checked_in
    }

    /// `None` for a captain who does not play.
    pub fn list(&self, player: &Entry) -> Option<Status> {
        player.plays().then(|| self.lists.least_of(player))
    }

    fn is_found(&self, player: &Entry) -> bool {
        let Some(typed) = self.view.filled("q") else { return true };
        let Details { name, club, email, note, answers, .. } = &player.details;
        let armies: String = self.tournament.army_names(player);
        let mut texts: Vec<&str> = vec![name, &armies, self.tournament.roster.affiliation(player)];
        texts.extend([club, email, note].into_iter().flatten().chain(answers.values()).map(String::as_str));
        text::has_words(&texts, typed)
    }

    fn is_shown(&self, player: &Entry) -> bool {
        let has_place: bool = self.tournament.is_guest(player);
        match self.view.text("show") {
            "placed" => has_place,
            "waiting" => self.tournament.is_waiting(player),
            "left" => !has_place && !self.tournament.is_waiting(player),
            "unpaid" => self.tournament.is_unpaid(player),
            "paid" => self.tournament.is_paid(player),
            "without-list" => has_place && player.plays() && self.lists.lacks_one(player),
            "submitted" => self.list(player) == Some(Status::Submitted),
            "approved" => self.list(player) == Some(Status::Approved),
            "absent" => has_place && !self.is_here(player),
            "here" => self.is_here(player),
            _ => true,
        }
    }

    fn has_answer(&self, player: &Entry) -> bool {
        let Some((id, wanted)) = self.view.text("answer").split_once(':') else { return true };
        let given: &str = player.details.answers.get(id).map_or("", String::as_str);
        given == wanted || (wanted == "*" && !given.is_empty())
    }

    /// Those who are equal stay in the order of their names.
    fn sort_key(&self, player: &Entry, column: &str) -> (u8, String) {
        match column {
            "paid" => (
                u8::from(self.tournament.is_paid(player)) * 2 + u8::from(!self.tournament.is_unpaid(player)),
                String::new(),
            ),
            "list" => (self.list(player).map_or(u8::MAX, States::progress), String::new()),
            "here" => (self.is_here(player).into(), String::new()),
            _ => match column.strip_prefix("answers.").and_then(|id| player.details.answers.get(id)) {
                Some(answer) => (0, text::plain(answer)),
                None => (1, String::new()),
            },
        }
    }
}
