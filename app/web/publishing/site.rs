//! An event or a season as files for any web space. They are made from the public's view, and have no script.

use actix_web::{HttpRequest, HttpResponse};
use adjutant_domain::ids::EntryId;
use adjutant_domain::seasons::Row;
use adjutant_domain::tournament::awards::Award;
use adjutant_domain::tournament::handouts::Handout;
use adjutant_domain::tournament::review::Review;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::standings::{Figures, Standings};
use adjutant_domain::tournament::tree::Part;
use askama::Template;

use crate::actions::access::{Caller, Staff, Visit};
use crate::actions::lists::{self, ListPart, Revealed};
use crate::actions::seasons::{self, CountedEvent, SeasonTable, Steward, documents};
use crate::actions::{App, handouts, off_thread, publishing};
use crate::error::{Error, Result};
use crate::files::bundle;
use crate::http::downloads;
use crate::web::chart::Chart;
use crate::web::lists::looks;
use crate::web::matches::view::MatchView;
use crate::web::page::{EventPage, Page};
use crate::web::standings_tables::StandingsTables;
use crate::web::views::GameView;
use crate::web::{assets, markdown};

/// Past this, attached lists are only named.
const MOST_ATTACHED_BYTES: usize = 50 << 20;
/// How each kind of attached list begins. Any other kind could carry a script.
const SAFE_KINDS: [(&[u8], &str); 3] = [(b"%PDF-", "pdf"), (b"\x89PNG", "png"), (b"\xff\xd8\xff", "jpg")];

/// The files so far, each with its path.
#[derive(Default)]
struct Files {
    all: Vec<(String, Vec<u8>)>,
    /// Where the next ones go. It is empty, or ends in a slash.
    folder: String,
    attached_bytes: usize,
}

/// What every page of an event's site has.
struct Frame<'a> {
    page: &'a EventPage,
    /// Each with its file.
    tabs: Vec<(&'static str, String)>,
    /// The season whose site this one is within.
    season: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "site/standings.html")]
struct StandingsFile<'a> {
    frame: &'a Frame<'a>,
    shown: StandingsTables<'a>,
    awards: Vec<Award>,
    about: Option<String>,
}

#[derive(Template)]
#[template(path = "site/round.html")]
struct RoundFile<'a> {
    frame: &'a Frame<'a>,
    round: &'a Round,
    games: Vec<GameView<'a>>,
    matches: Vec<MatchView<'a>>,
    without_game: Vec<(EntryId, String)>,
}

#[derive(Template)]
#[template(path = "site/bracket.html")]
struct BracketFile<'a> {
    frame: &'a Frame<'a>,
    parts: Vec<Part>,
}

#[derive(Template)]
#[template(path = "site/lists.html")]
struct ListsFile<'a> {
    frame: &'a Frame<'a>,
    all: &'a [Revealed],
}

#[derive(Template)]
#[template(path = "site/list.html")]
struct ListFile<'a> {
    frame: &'a Frame<'a>,
    revealed: &'a Revealed,
    /// The names of the attached files that the site has, with their paths.
    attached: Vec<(&'a str, String)>,
}

#[derive(Template)]
#[template(path = "site/season.html")]
struct SeasonFile<'a> {
    table: &'a SeasonTable,
    rows: &'a [Row],
    chart: Chart,
}

impl ListFile<'_> {
    fn path_of(&self, name: &str) -> Option<&String> {
        self.attached.iter().find(|(own, _)| *own == name).map(|(_, path)| path)
    }
}

impl SeasonFile<'_> {
    fn link_to(&self, counted: &CountedEvent) -> Option<String> {
        counted.field().and(counted.public_slug()).map(|slug| format!("{slug}/index.html"))
    }
}

pub async fn of_event(staff: Staff, request: HttpRequest) -> Result<HttpResponse> {
    let mut files: Files = Files::default();
    files.add_event(&publishing::as_public(&staff).await?, &request, None).await?;
    files.send(staff.event().slug.clone()).await
}

/// With a site for each of its closed events, unless that is unlisted.
pub async fn of_season(steward: Steward, app: App, request: HttpRequest) -> Result<HttpResponse> {
    let table: SeasonTable = seasons::table(&app, &steward.season().slug).await?;
    let mut files: Files = Files::default();
    files.add_page(
        "index.html",
        &SeasonFile { table: &table, rows: &table.rows, chart: Chart::of_season(&table) },
    )?;
    files.add("style.css", assets::STYLES.into());
    files.add("results.png", publishing::season_picture(&app, &table).await?);
    for slug in table.events.iter().filter_map(CountedEvent::public_slug) {
        files.folder = format!("{slug}/");
        files
            .add_event(
                &Caller::default().visit(&app, slug).await?,
                &request,
                Some(&table.season.settings.name),
            )
            .await?;
    }
    files.send(table.season.slug).await
}

impl Files {
    async fn add_event(&mut self, public: &Visit, request: &HttpRequest, season: Option<&str>) -> Result<()> {
        let mut page: EventPage = Page::new(request)?.within(public).await?;
        if page.event().holds_standings() {
            return Err(Error::conflict(
                "The standings are held back. Show them again, or close the event, to make its site.",
            ));
        }
        page.is_static = true;
        page.link_lists(None).await?;
        let revealed: Vec<Revealed> = lists::all_revealed(public).await?;
        let frame: Frame<'_> = Frame::new(&page, !revealed.is_empty(), season);
        self.add_results(&frame)?;
        if !revealed.is_empty() {
            self.add_page("lists.html", &ListsFile { frame: &frame, all: &revealed })?;
        }
        for one in &revealed {
            let attached: Vec<(&str, String)> = self.add_attached(public, one).await?;
            self.add_page(
                &format!("list-{}.html", one.army),
                &ListFile { frame: &frame, revealed: one, attached },
            )?;
        }
        self.add("style.css", assets::STYLES.into());
        self.add("results.png", publishing::event_picture(public).await?);
        if let Some(logo) = handouts::content(public, Handout::Logo).await? {
            self.add("logo.jpg", logo);
        }
        Ok(())
    }

    fn add_results(&mut self, frame: &Frame<'_>) -> Result<()> {
        let tournament = &frame.page.tournament;
        let (standings, of_players): (Standings<'_>, Standings<'_>) =
            (tournament.standings(), tournament.player_standings());
        let front: StandingsFile<'_> = StandingsFile {
            frame,
            shown: StandingsTables::new(&standings, Figures::Points, None),
            awards: if tournament.event.closed { tournament.awards() } else { Vec::new() },
            about: tournament.event.settings.about.as_deref().map(markdown::to_html),
        };
        self.add_page("index.html", &front)?;
        if of_players.are_of_members() {
            let shown: StandingsTables<'_> = StandingsTables::new(&of_players, Figures::Points, None);
            self.add_page("players.html", &StandingsFile { frame, shown, awards: Vec::new(), about: None })?;
        }
        for round in tournament.published() {
            let review: Review = tournament.review(round, false);
            let (games, matches) =
                (GameView::all(tournament, round, &review), MatchView::all(tournament, round, &review));
            let file: RoundFile<'_> =
                RoundFile { frame, round, games, matches, without_game: tournament.without_game(round) };
            self.add_page(&format!("round-{}.html", round.number), &file)?;
        }
        if tournament.has_bracket() {
            self.add_page("bracket.html", &BracketFile { frame, parts: tournament.tree() })?;
        }
        Ok(())
    }

    async fn add_attached<'a>(
        &mut self,
        public: &Visit,
        revealed: &'a Revealed,
    ) -> Result<Vec<(&'a str, String)>> {
        let mut attached: Vec<(&str, String)> = Vec::new();
        for (file, number) in revealed.files.iter().zip(1_usize..) {
            if self.attached_bytes >= MOST_ATTACHED_BYTES {
                break;
            }
            let content: Vec<u8> = revealed.content(public, file).await?;
            let Some((_, ending)) = SAFE_KINDS.iter().find(|(start, _)| content.starts_with(start)) else {
                continue;
            };
            let path: String = format!("list-{}-{number}.{ending}", revealed.army);
            self.attached_bytes += content.len();
            self.add(&path, content);
            attached.push((&file.name, path));
        }
        Ok(attached)
    }

    fn add_page(&mut self, name: &str, page: &impl Template) -> Result<()> {
        self.add(name, page.render().map_err(Error::internal)?.into_bytes());
        Ok(())
    }

    fn add(&mut self, name: &str, content: Vec<u8>) {
        self.all.push((format!("{}{name}", self.folder), content));
    }

    async fn send(self, slug: String) -> Result<HttpResponse> {
        let disposition: String = format!("attachment; filename=\"{slug}-site.zip\"");
        Ok(downloads::file(
            "application/zip",
            disposition,
            off_thread(move || bundle::zip(&slug, self.all)).await?,
        ))
    }
}

impl<'a> Frame<'a> {
    fn new(page: &'a EventPage, has_lists: bool, season: Option<&'a str>) -> Self {
        let all: [(&str, &str, bool); 5] = [
            ("Standings", "index", true),
            ("Players", "players", page.has_teams()),
            ("Rounds", "round-1", !page.tournament.published().is_empty()),
            ("Bracket", "bracket", page.tournament.has_bracket()),
            ("Lists", "lists", has_lists),
        ];
        let tabs = all
            .into_iter()
            .filter(|(.., is_used)| *is_used)
            .map(|(label, name, _)| (label, format!("{name}.html")));
        Self { page, tabs: tabs.collect(), season }
    }
}
