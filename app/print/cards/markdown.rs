//! A mission's Markdown on paper. The fonts have no italics, so all emphasis is bold.

use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};

use crate::mission_text;
use crate::print::layout::{Area, Canvas, Cell, Column, Flow, Grid, Span, Stroke, Style, Text};
use crate::print::rules::Type;

/// Of a list or a quotation, over the type size.
const INDENT: f32 = 1.8;
/// Any that are nested deeper go no further in, so that there is always room for words.
const DEEPEST: usize = 5;

struct Setter<'a> {
    flow: &'a mut Flow,
    size: Type,
    /// Of the paragraph, heading or cell in hand.
    spans: Vec<Span>,
    /// The bullet or number that it begins with.
    label: String,
    /// The lists and quotations around it, each with its next number if it has numbers.
    nesting: Vec<Option<u64>>,
    emphases: usize,
    strikes: usize,
    /// The address of the link in hand.
    address: String,
    /// Of the table in hand.
    rows: Vec<Vec<String>>,
}

pub fn set(flow: &mut Flow, markdown: &str, size: Type) {
    let mut setter: Setter<'_> = Setter {
        flow,
        size,
        spans: Vec::new(),
        label: String::new(),
        nesting: Vec::new(),
        emphases: 0,
        strikes: 0,
        address: String::new(),
        rows: Vec::new(),
    };
    for event in mission_text::read(markdown) {
        match event {
            Event::Start(tag) => setter.start(tag),
            Event::End(tag) => setter.end(tag),
            Event::Text(text) | Event::Code(text) => setter.write(&text),
            Event::HardBreak => setter.end_line(),
            Event::Rule => setter.rule(),
            _ => {}
        }
    }
}

impl Setter<'_> {
    fn start(&mut self, tag: Tag<'_>) {
        match tag {
            Tag::Emphasis | Tag::Strong => self.emphases += 1,
            Tag::Strikethrough => self.strikes += 1,
            Tag::Link { dest_url, .. } => {
                dest_url.trim_start_matches("mailto:").clone_into(&mut self.address)
            }
            Tag::List(first) => self.nest(first),
            Tag::BlockQuote(_) => self.nest(None),
            Tag::Item => {
                self.label = "•".to_owned();
                if let Some(Some(number)) = self.nesting.last_mut() {
                    self.label = format!("{number}.");
                    *number += 1;
                }
            }
            Tag::TableHead | Tag::TableRow => self.rows.push(Vec::new()),
            _ => self.end_line(),
        }
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong => self.emphases -= 1,
            TagEnd::Strikethrough => self.strikes -= 1,
            TagEnd::Link => self.write_address(),
            TagEnd::Heading(level) => self.heading(level),
            TagEnd::TableCell => {
                let cell: String = self.take_text();
                if let Some(row) = self.rows.last_mut() {
                    row.push(cell);
                }
            }
            TagEnd::Table => self.table(),
            TagEnd::List(_) | TagEnd::BlockQuote(_) => {
                self.nesting.pop();
                self.flow.gap(self.size.gap() * 1.5);
            }
            TagEnd::Item => {
                self.end_line();
                self.label.clear();
                self.flow.gap(self.size.gap() / 2.0);
            }
            _ => {
                self.end_line();
                self.flow.gap(self.size.gap() * 1.5);
            }
        }
    }

    fn nest(&mut self, first: Option<u64>) {
        self.end_line();
        self.nesting.push(first);
    }

    /// Only a block of code has line ends in its text.
    fn write(&mut self, text: &str) {
        let style: Style = if self.emphases > 0 { self.size.strong() } else { self.size.plain() };
        for line in text.split_inclusive('\n') {
            self.spans.push(Span { text: line.to_owned(), style, is_struck: self.strikes > 0 });
            if line.ends_with('\n') {
                self.end_line();
            }
        }
    }

    /// Paper cannot be clicked.
    fn write_address(&mut self) {
        let address: String = std::mem::take(&mut self.address);
        if self.spans.last().is_none_or(|words| !words.text.ends_with(&address)) {
            self.write(&format!(" ({address})"));
        }
    }

    fn end_line(&mut self) {
        if self.spans.is_empty() {
            return;
        }
        let indent: f32 = self.nesting.len().min(DEEPEST) as f32 * INDENT * self.size.0;
        let label: Text = Text::new(&std::mem::take(&mut self.label), self.size.plain());
        self.flow.spans(label, indent, &std::mem::take(&mut self.spans));
    }

    fn take_text(&mut self) -> String {
        self.spans.drain(..).map(|span| span.text).collect()
    }

    fn heading(&mut self, level: HeadingLevel) {
        let text: String = self.take_text();
        if level == HeadingLevel::H2 {
            return self.flow.heading(&text, self.size.heading());
        }
        self.flow.gap(self.size.gap() * 2.0);
        self.flow.paragraph(&text, self.size.strong());
        self.flow.hold();
    }

    fn table(&mut self) {
        let mut rows = std::mem::take(&mut self.rows).into_iter();
        let headings: Vec<String> = rows.next().unwrap_or_default();
        let column = |heading: &String| Column::prose(Text::new(heading, self.size.strong()));
        let mut grid: Grid = Grid::compact(headings.iter().map(column).collect());
        for row in rows {
            grid.push(row.iter().map(|cell| Cell::from(Text::new(cell, self.size.plain()))).collect());
        }
        grid.set(self.flow);
        self.flow.gap(self.size.gap() * 2.0);
    }

    fn rule(&mut self) {
        self.end_line();
        let mut canvas: Canvas = Canvas::default();
        canvas.underline(Area::sized(self.flow.width(), self.size.gap()), Stroke::FAINT);
        self.flow.push(canvas, self.size.gap() * 3.0);
    }
}
