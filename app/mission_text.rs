//! A mission's Markdown, read in one way for pages and for paper.
//!
//! Each line is a paragraph, as it was when the text was plain. HTML stays text, a link goes only to the web or
//! to mail, and an image becomes a link, since nothing is loaded from elsewhere.

use pulldown_cmark::{CodeBlockKind, CowStr, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

const SCHEMES: [&str; 3] = ["https://", "http://", "mailto:"];

#[derive(Default)]
struct Reader<'a> {
    events: Vec<Event<'a>>,
    /// What each tag around this point became. `None` for one that was left out.
    open: Vec<Option<TagEnd>>,
    /// Whether this is a block of HTML, or one that is only indented.
    is_in_plain_lines: bool,
}

pub fn read(markdown: &str) -> Vec<Event<'_>> {
    let mut reader: Reader<'_> = Reader::default();
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        match event {
            Event::Start(tag) => reader.start(tag),
            Event::End(_) => reader.end(),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => reader.text(text),
            Event::SoftBreak if reader.open == [Some(TagEnd::Paragraph)] => {
                reader.events.extend([Event::End(TagEnd::Paragraph), Event::Start(Tag::Paragraph)]);
            }
            Event::SoftBreak => reader.events.push(Event::HardBreak),
            other => reader.events.push(other),
        }
    }
    reader.events
}

impl<'a> Reader<'a> {
    fn start(&mut self, tag: Tag<'a>) {
        let kept: Option<Tag<'a>> = match tag {
            Tag::HtmlBlock | Tag::CodeBlock(CodeBlockKind::Indented) => {
                self.is_in_plain_lines = true;
                None
            }
            Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id } => {
                let address: String = dest_url.to_ascii_lowercase();
                let is_safe: bool =
                    link_type == LinkType::Email || SCHEMES.iter().any(|scheme| address.starts_with(scheme));
                let is_in_link: bool = self.open.contains(&Some(TagEnd::Link));
                (is_safe && !is_in_link).then_some(Tag::Link { link_type, dest_url, title, id })
            }
            // The mission's title is the main heading.
            Tag::Heading { level, id, classes, attrs } => Some(Tag::Heading {
                level: level.clamp(HeadingLevel::H2, HeadingLevel::H3),
                id,
                classes,
                attrs,
            }),
            other => Some(other),
        };
        self.open.push(kept.as_ref().map(Tag::to_end));
        self.events.extend(kept.map(Event::Start));
    }

    fn end(&mut self) {
        self.is_in_plain_lines = false;
        let Some(end) = self.open.pop().flatten() else { return };
        // A link with no words could not be seen.
        if let Some(Event::Start(Tag::Link { dest_url, .. })) = self.events.last() {
            self.events.push(Event::Text(dest_url.clone()));
        }
        self.events.push(Event::End(end));
    }

    fn text(&mut self, text: CowStr<'a>) {
        if !self.is_in_plain_lines {
            return self.events.push(Event::Text(text));
        }
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let line: Event<'a> = Event::Text(line.to_owned().into());
            self.events.extend([Event::Start(Tag::Paragraph), line, Event::End(TagEnd::Paragraph)]);
        }
    }
}

#[cfg(test)]
mod tests {
    fn html(markdown: &str) -> String {
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, super::read(markdown).into_iter());
        html.replace('\n', "")
    }

    #[test]
    fn plain_text_keeps_a_paragraph_to_a_line() {
        assert_eq!(
            html("Hold it.\nThen leave.\n\n    Indented."),
            "<p>Hold it.</p><p>Then leave.</p><p>Indented.</p>"
        );
        assert_eq!(html("# A\n- **b\nc**"), "<h2>A</h2><ul><li><strong>b<br />c</strong></li></ul>");
    }

    #[test]
    fn html_stays_text() {
        assert_eq!(html("<script>\nx()\n</script>"), "<p>&lt;script&gt;</p><p>x()</p><p>&lt;/script&gt;</p>");
        assert_eq!(html("a <img src=x> b"), "<p>a &lt;img src=x&gt; b</p>");
    }

    #[test]
    fn links_go_only_to_the_web_or_to_mail_and_images_load_nothing() {
        for address in
            ["javascript:x()", "JaVa&#x73;cript:x", "data:text/html,x", "/sign-out", "//a.example", "map.png"]
        {
            assert_eq!(html(&format!("[a]({address}) ![b]({address})")), "<p>a b</p>");
        }
        assert_eq!(html("<a@b.example>"), r#"<p><a href="mailto:a@b.example">a@b.example</a></p>"#);
        assert_eq!(
            html("![](http://a.example)"),
            r#"<p><a href="http://a.example">http://a.example</a></p>"#
        );
        assert_eq!(
            html("[![b](http://b.example)](HTTPS://a.example)"),
            r#"<p><a href="HTTPS://a.example">b</a></p>"#
        );
    }
}
