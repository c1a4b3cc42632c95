//! The table from above. A label goes beside its mark if there is room, and otherwise into the key.

use adjutant_domain::rulesets::{Diagram, Mark, MarkKind};

use crate::print::layout::{Align, Area, Canvas, Flow, Ink, Point, Stroke, Style, Text, fitted, height};
use crate::print::rules::Type;

/// The height of the deepest drawing, in sizes of type.
const DEEPEST: f32 = 18.0;
/// Between a line and its label, and round the table for its thickest marks.
const CLEARANCE: f32 = 3.5;
const SAMPLE: f32 = 24.0;
const ZONE_NUMBER: Style = Style::bold(15.0).ink(Ink::FAINT);

/// Fills an empty flow with the drawing, its key and its caption.
pub fn set(mut flow: Flow, diagram: &Diagram, size: Type) -> Flow {
    let heading = format!("The table: {} × {} {}", diagram.width, diagram.depth, diagram.unit);
    flow.heading(&heading, size.heading());
    let mut plan = Plan::new(diagram, flow.width(), size);
    plan.zones();
    plan.marks();
    let unexplained: Vec<&Mark> = diagram.marks.iter().filter(|mark| !plan.label(mark)).collect();
    flow.push(plan.canvas, plan.frame.height);
    for (kind, text) in key(&unexplained) {
        key_line(&mut flow, kind, &text, size);
    }
    if !diagram.caption.is_empty() {
        flow.gap(size.gap());
        flow.paragraph(&diagram.caption, size.small());
    }
    if flow.height() < flow.tallest() {
        flow.keep_together();
    }
    flow
}

/// How each kind of mark is drawn, and what it is called if it has no label.
fn look(kind: MarkKind) -> (Stroke, &'static str) {
    match kind {
        MarkKind::Edge => (Stroke::solid(2.5), "A player’s edge"),
        MarkKind::Limit => (Stroke::solid(1.2).dashed(5.0, 3.0), "Deployment limit"),
        MarkKind::Flank => (Stroke::solid(6.0), "Flank entry"),
        MarkKind::DeepFlank => (Stroke::solid(6.0).dashed(1.5, 2.0), "Deep flank entry"),
        MarkKind::Area => (Stroke::LIGHT, "Marked area"),
        _ => (Stroke::LIGHT, "Marked line"),
    }
}

struct Plan<'a> {
    diagram: &'a Diagram,
    size: Type,
    canvas: Canvas,
    /// The table, and a line above and below it for labels.
    frame: Area,
    table: Area,
    /// Where there is writing already.
    written: Vec<Area>,
}

impl<'a> Plan<'a> {
    fn new(diagram: &'a Diagram, width: f32, size: Type) -> Self {
        let (across, deep) = (diagram.width.max(1) as f32, diagram.depth.max(1) as f32);
        let scale = ((width - 2.0 * CLEARANCE) / across).min(size.0 * DEEPEST / deep);
        let border = Text::new("", size.strong()).height() + CLEARANCE;
        let frame = Area::sized(width, deep * scale + 2.0 * border);
        let table = frame.inset((width - across * scale) / 2.0, border);
        Self { diagram, size, canvas: Canvas::default(), frame, table, written: Vec::new() }
    }

    fn point(&self, [x, y]: [u32; 2]) -> Point {
        let scale = self.table.width / self.diagram.width.max(1) as f32;
        (self.table.left + x as f32 * scale, self.table.top + y as f32 * scale)
    }

    fn between(&self, from: [u32; 2], to: [u32; 2]) -> Area {
        let ((x1, y1), (x2, y2)) = (self.point(from), self.point(to));
        Area { left: x1.min(x2), top: y1.min(y2), width: (x1 - x2).abs(), height: (y1 - y2).abs() }
    }

    /// The shaded areas go first, so that they hide no line.
    fn zones(&mut self) {
        for mark in self.diagram.marks.iter().filter(|mark| mark.kind == MarkKind::Area) {
            self.canvas.fill(self.between(mark.from, mark.to), Ink::TINT);
        }
        for zone in &self.diagram.zones {
            let mut area = self.between(zone.from, zone.to);
            self.canvas.outline(area, Stroke::FAINT);
            // In the upper part, which leaves room below for a line and its label.
            let upper = area.cut_top(area.height * 0.6);
            let lines = fitted([Text::new(&zone.number.to_string(), ZONE_NUMBER)], upper.width, upper.height);
            let width = lines.iter().map(|line| line.width).fold(0.0, f32::max);
            self.written
                .push(upper.inset((upper.width - width) / 2.0, (upper.height - height(&lines)) / 2.0));
            self.canvas.fit(lines, upper, Align::Centre);
        }
    }

    fn marks(&mut self) {
        self.canvas.outline(self.table, Stroke::solid(0.8));
        for mark in &self.diagram.marks {
            let (stroke, _) = look(mark.kind);
            if mark.kind == MarkKind::Area {
                self.canvas.outline(self.between(mark.from, mark.to), stroke);
            } else {
                self.canvas.line(self.point(mark.from), self.point(mark.to), stroke);
            }
        }
    }

    /// Writes the label inside an area or along a level line, and returns whether there was room.
    fn label(&mut self, mark: &Mark) -> bool {
        let style =
            if mark.kind == MarkKind::Edge { self.size.strong() } else { self.size.small().ink(Ink::BLACK) };
        let text = Text::new(&mark.label, style);
        let span = self.between(mark.from, mark.to);
        let (width, height) = (text.width, text.height());
        let (above, below) = (span.top - height - CLEARANCE / 2.0, span.top + CLEARANCE / 2.0);
        let tops = match mark.kind {
            _ if text.is_empty() || width > span.width - CLEARANCE => Vec::new(),
            MarkKind::Area if span.height > height + CLEARANCE => {
                vec![span.top + (span.height - height) / 2.0, below]
            }
            MarkKind::Area => Vec::new(),
            _ if span.height > 0.0 => Vec::new(),
            _ if span.top > self.frame.height / 2.0 + 1.0 => vec![below, above],
            _ => vec![above, below],
        };
        let left = span.left + (span.width - width) / 2.0;
        let mut places = tops.into_iter().map(|top| Area { left, top, width, height });
        let Some(place) = places.find(|place| self.is_clear(*place)) else { return false };
        if mark.kind != MarkKind::Area {
            self.canvas.fill(place, Ink::WHITE);
        }
        self.canvas.write([text], place, Align::Left);
        self.written.push(place);
        true
    }

    fn is_clear(&self, place: Area) -> bool {
        let lines = self.diagram.marks.iter().filter(|mark| mark.kind != MarkKind::Area);
        let lines = lines.map(|mark| self.between(mark.from, mark.to));
        !self.written.iter().copied().chain(lines).any(|taken| taken.overlaps(place))
    }
}

/// A line for each kind and label. Where one kind has several labels, each says where its marks are.
fn key(marks: &[&Mark]) -> Vec<(MarkKind, String)> {
    let mut key = Vec::new();
    for mark in marks {
        let name = if mark.label.is_empty() { look(mark.kind).1 } else { &mark.label };
        let is_ambiguous = marks.iter().any(|other| other.kind == mark.kind && other.label != mark.label);
        let ([x1, y1], [x2, y2]) = (mark.from, mark.to);
        let place = format!(" ({x1} across and {y1} down, to {x2} across and {y2} down)");
        let line = (mark.kind, format!("{name}{}", if is_ambiguous { &place } else { "" }));
        if !key.contains(&line) {
            key.push(line);
        }
    }
    key
}

fn key_line(flow: &mut Flow, kind: MarkKind, text: &str, size: Type) {
    let text = Text::new(text, size.small().ink(Ink::BLACK));
    let mut area = Area::sized(flow.width(), text.height());
    let sample = area.cut_left(SAMPLE + 2.0 * CLEARANCE).inset(CLEARANCE, 1.5);
    let (mut canvas, (stroke, _)) = (Canvas::default(), look(kind));
    if kind == MarkKind::Area {
        canvas.fill(sample, Ink::TINT);
        canvas.outline(sample, stroke);
    } else {
        canvas.underline(Area { height: sample.height / 2.0, ..sample }, stroke);
    }
    let bottom = canvas.write(fitted([text], area.width, flow.tallest()), area, Align::Left);
    flow.push(canvas, bottom);
}
