//! A mission on the projector: its text, a screenful at a time, and then its pictures.

use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::mission::Picture;
use adjutant_domain::tournament::scenario::Plan;
use pulldown_cmark::{Event, Tag, TagEnd};

use super::missions::{MissionView, to_html};
use crate::mission_text;

/// What can be read across a room. The page makes the type smaller for a slide that has more.
const LINES_TO_A_SLIDE: usize = 11;
const LETTERS_TO_A_LINE: usize = 75;
const PICTURES_TO_A_SLIDE: usize = 2;

/// It has either text or pictures.
pub struct MissionSlide {
    pub round: u32,
    pub title: String,
    pub html: String,
    pub pictures: Vec<Picture>,
}

pub fn slides(tournament: &Tournament) -> Vec<MissionSlide> {
    let Some(round) = tournament.mission_for_the_hall() else { return Vec::new() };
    let (plan, heading): (Plan, String) = (tournament.plan(round), tournament.mission_heading(round));
    let mission: MissionView = MissionView::whole(round, &plan);
    let mut contents: Vec<(String, &[Picture])> = Vec::new();
    contents.extend(screenfuls(&plan.scenario.text).into_iter().map(|html| (html, &[][..])));
    for pictures in
        mission.pictures.chunks(PICTURES_TO_A_SLIDE).chain(mission.layouts.chunks(PICTURES_TO_A_SLIDE))
    {
        contents.push((String::new(), pictures));
    }
    if contents.is_empty() {
        contents.push((String::new(), &[]));
    }
    let count: usize = contents.len();
    let mut slides: Vec<MissionSlide> = Vec::new();
    for ((html, pictures), number) in contents.into_iter().zip(1_usize..) {
        let title: String =
            if count > 1 { format!("{heading} ({number} of {count})") } else { heading.clone() };
        slides.push(MissionSlide { round, title, html, pictures: pictures.to_vec() });
    }
    slides
}

/// Breaks between blocks, and before a heading if what comes under it would not fit.
fn screenfuls(markdown: &str) -> Vec<String> {
    let (mut screens, mut used): (Vec<Vec<Event<'_>>>, usize) = Default::default();
    let blocks: Vec<Vec<Event<'_>>> = blocks(mission_text::read(markdown));
    for section in blocks.chunk_by(|_, next| !matches!(next.first(), Some(Event::Start(Tag::Heading { .. }))))
    {
        let whole: usize = section.iter().map(|block| lines_of(block)).sum();
        for (index, block) in section.iter().enumerate() {
            let lines: usize = lines_of(block);
            let needed: usize = if index == 0 && whole <= LINES_TO_A_SLIDE { whole } else { lines };
            match screens.last_mut() {
                Some(screen) if used + needed <= LINES_TO_A_SLIDE => screen.extend_from_slice(block),
                _ => {
                    screens.push(block.clone());
                    used = 0;
                }
            }
            used += lines;
        }
    }
    screens.into_iter().map(to_html).collect()
}

/// Each paragraph, table and the like, with any heading before it. Each item of a list becomes a list of its own.
fn blocks(events: Vec<Event<'_>>) -> Vec<Vec<Event<'_>>> {
    let (mut blocks, mut block): (Vec<Vec<Event<'_>>>, Vec<Event<'_>>) = Default::default();
    let (mut depth, mut number): (usize, Option<u64>) = (0, None);
    for event in events {
        depth += usize::from(matches!(event, Event::Start(_)));
        depth -= usize::from(matches!(event, Event::End(_)));
        match (depth, event) {
            (1, Event::Start(Tag::List(first))) => number = first,
            (0, Event::End(TagEnd::List(_))) => {}
            (2, item @ Event::Start(Tag::Item)) => block.extend([Event::Start(Tag::List(number)), item]),
            (1, item @ Event::End(TagEnd::Item)) => {
                block.extend([item, Event::End(TagEnd::List(number.is_some()))]);
                blocks.push(std::mem::take(&mut block));
                number = number.map(|number| number + 1);
            }
            (1.., inner) | (0, inner @ Event::End(TagEnd::Heading(_))) => block.push(inner),
            (0, last) => {
                block.push(last);
                blocks.push(std::mem::take(&mut block));
            }
        }
    }
    blocks.extend((!block.is_empty()).then_some(block));
    blocks
}

fn lines_of(block: &[Event<'_>]) -> usize {
    let (mut lines, mut letters): (usize, usize) = (0, 0);
    for event in block {
        match event {
            Event::Text(text) | Event::Code(text) => letters += text.chars().count(),
            Event::HardBreak
            | Event::Start(Tag::Item)
            | Event::End(
                TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_) | TagEnd::TableHead | TagEnd::TableRow,
            ) => {
                lines += std::mem::take(&mut letters).div_ceil(LETTERS_TO_A_LINE);
            }
            _ => {}
        }
    }
    lines + letters.div_ceil(LETTERS_TO_A_LINE)
}

#[cfg(test)]
mod tests {
    use super::screenfuls;

    #[test]
    fn a_long_list_goes_on_with_its_numbers_and_a_heading_stays_with_its_text() {
        let screens = screenfuls(&format!("{}\n# End\nGo home.\nSleep.", "1. Move\n".repeat(20)));
        let items: Vec<usize> = screens.iter().map(|html| html.matches("<li>Move</li>").count()).collect();
        assert_eq!(items, [11, 9, 0]);
        assert!(screens[1].starts_with(r#"<ol start="12">"#), "{}", screens[1]);
        assert_eq!(screens[2], "<h2>End</h2>\n<p>Go home.</p>\n<p>Sleep.</p>\n");
    }
}
