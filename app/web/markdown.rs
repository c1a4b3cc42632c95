//! An organiser's Markdown, made safe.

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// HTML in it is shown as text, a link goes only to the web or to mail, and a picture becomes a link,
/// since pages load nothing from elsewhere.
pub fn to_html(markdown: &str) -> String {
    let events =
        Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH).map(made_safe);
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}

/// The same for a short text, in which a web address is a link without being marked as one.
pub fn with_bare_links(markdown: &str) -> String {
    let mut marked: String = String::new();
    for word in markdown.split_inclusive(char::is_whitespace) {
        let address: &str = word.trim_end().trim_end_matches(['.', ',', ';', '!', '?', ')']);
        if address.starts_with("https://") || address.starts_with("http://") {
            marked += &format!("<{address}>{}", &word[address.len()..]);
        } else {
            marked += word;
        }
    }
    to_html(&marked)
}

fn made_safe(event: Event<'_>) -> Event<'_> {
    match event {
        Event::Html(html) | Event::InlineHtml(html) => Event::Text(html),
        Event::SoftBreak => Event::HardBreak,
        Event::Start(
            Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id },
        ) => {
            let address = dest_url.to_ascii_lowercase();
            let is_safe = ["https://", "http://", "mailto:"].iter().any(|scheme| address.starts_with(scheme))
                || !address.contains(':');
            Event::Start(Tag::Link {
                link_type,
                dest_url: if is_safe { dest_url } else { "#".into() },
                title,
                id,
            })
        }
        Event::End(TagEnd::Image) => Event::End(TagEnd::Link),
        // The page has its own main heading.
        Event::Start(Tag::Heading { level: HeadingLevel::H1, id, classes, attrs }) => {
            Event::Start(Tag::Heading { level: HeadingLevel::H2, id, classes, attrs })
        }
        Event::End(TagEnd::Heading(HeadingLevel::H1)) => Event::End(TagEnd::Heading(HeadingLevel::H2)),
        other => other,
    }
}
