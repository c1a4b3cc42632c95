//! A browser with cookies and forms, and no JavaScript.

use reqwest::header::HeaderMap;
use reqwest::multipart::{Form, Part};
use scraper::{ElementRef, Html, Selector};

use super::squeeze;

#[derive(Clone)]
pub struct Visitor {
    origin: String,
    pub http: reqwest::Client,
}

pub struct Page {
    visitor: Visitor,
    pub status: u16,
    /// After any redirects.
    pub path: String,
    pub url: reqwest::Url,
    pub headers: HeaderMap,
    pub html: String,
    /// What the main part says, with single spaces.
    pub text: String,
}

fn select<'a>(within: ElementRef<'a>, selector: &str) -> Vec<ElementRef<'a>> {
    within.select(&Selector::parse(selector).unwrap()).collect()
}

fn words(element: ElementRef) -> String {
    squeeze(&element.text().collect::<String>())
}

/// What a browser would send for a field, if anything.
fn value(field: ElementRef) -> Option<String> {
    match (field.value().name(), field.attr("type")) {
        ("textarea", _) => Some(field.text().collect()),
        ("select", _) => {
            let chosen = select(field, "option[selected]").into_iter().chain(select(field, "option")).next();
            Some(chosen?.attr("value")?.to_owned())
        }
        (_, Some("checkbox" | "radio")) if field.attr("checked").is_none() => None,
        _ => Some(field.attr("value").unwrap_or_default().to_owned()),
    }
}

impl Visitor {
    pub fn new(origin: &str) -> Self {
        Self { origin: origin.to_owned(), http: super::client().cookie_store(true).build().unwrap() }
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    pub async fn get(&self, path: &str) -> Page {
        self.load(self.http.get(self.url(path))).await
    }

    pub async fn load(&self, request: reqwest::RequestBuilder) -> Page {
        let response = request.send().await.unwrap();
        let (status, url, headers) =
            (response.status().as_u16(), response.url().clone(), response.headers().clone());
        let html = response.text().await.unwrap();
        let text =
            select(Html::parse_document(&html).root_element(), "main").into_iter().map(words).collect();
        Page { visitor: self.clone(), status, path: url.path().to_owned(), url, headers, html, text }
    }
}

impl Page {
    pub async fn follow(&self, label: &str) -> Page {
        let href = {
            let document = Html::parse_document(&self.html);
            let is_it = |link: &ElementRef| words(*link) == label || link.attr("aria-label") == Some(label);
            let link = select(document.root_element(), "a").into_iter().find(is_it);
            link.unwrap_or_else(|| panic!("no link {label:?} in: {}", self.text))
                .attr("href")
                .unwrap()
                .to_owned()
        };
        self.visitor.get(&href).await
    }

    /// Types into the form of the first button with this label, and presses it. A field is known by
    /// its name or by its label.
    pub async fn submit(&self, button: &str, typed: &[(&str, &str)]) -> Page {
        let (action, fields) = self.form(button, typed);
        self.visitor.load(self.visitor.http.post(self.visitor.url(&action)).form(&fields)).await
    }

    /// As [`submit`](Self::submit), with a file in the field of that name.
    pub async fn upload(
        &self,
        button: &str,
        typed: &[(&str, &str)],
        field: &str,
        name: &str,
        content: &[u8],
    ) -> Page {
        let (action, fields) = self.form(button, typed);
        let form = fields.into_iter().fold(Form::new(), |form, (name, text)| form.text(name, text));
        let form = form.part(field.to_owned(), Part::bytes(content.to_vec()).file_name(name.to_owned()));
        self.visitor.load(self.visitor.http.post(self.visitor.url(&action)).multipart(form)).await
    }

    /// Where a form goes, and what it would send.
    pub fn form(&self, button: &str, typed: &[(&str, &str)]) -> (String, Vec<(String, String)>) {
        let document = Html::parse_document(&self.html);
        let is_it = |one: &ElementRef| {
            words(*one) == button || [one.attr("aria-label"), one.attr("title")].contains(&Some(button))
        };
        let forms = select(document.root_element(), "form").into_iter();
        let (form, button) = forms
            .filter_map(|form| Some((form, select(form, "button").into_iter().find(is_it)?)))
            .next()
            .unwrap_or_else(|| panic!("no button {button:?} in: {}", self.text));

        let mut controls = select(form, "input, select, textarea");
        let sent = controls
            .iter()
            .chain([&button])
            .filter_map(|field| Some((field.attr("name")?.to_owned(), value(*field)?)));
        let mut fields: Vec<(String, String)> = sent.collect();
        controls.retain(|field| field.attr("type") != Some("hidden"));
        for (known_as, text) in typed {
            let label = |field: &ElementRef| {
                select(ElementRef::wrap(field.parent().unwrap()).unwrap(), "span").pop().map(words)
            };
            let field = controls.iter().find(|field| {
                field.attr("name") == Some(known_as) || label(field).as_deref() == Some(known_as)
            });
            let field = field.unwrap_or_else(|| panic!("no field {known_as:?} in: {}", words(form)));
            let option = select(*field, "option")
                .into_iter()
                .find(|option| option.attr("value") != Some("") && words(*option).starts_with(text));
            let text = option.and_then(|option| option.attr("value")).unwrap_or(text);
            fields.push((field.attr("name").unwrap().to_owned(), text.to_owned()));
        }
        (button.attr("formaction").or(form.attr("action")).unwrap_or(&self.path).to_owned(), fields)
    }

    /// What a field holds.
    pub fn value(&self, name: &str) -> String {
        let document = Html::parse_document(&self.html);
        select(document.root_element(), &format!("[name='{name}']"))
            .into_iter()
            .filter_map(value)
            .next_back()
            .unwrap()
    }

    /// The text of each element that matches.
    pub fn all(&self, selector: &str) -> Vec<String> {
        select(Html::parse_document(&self.html).root_element(), selector).into_iter().map(words).collect()
    }

    #[track_caller]
    pub fn says(&self, wanted: &str) -> &Self {
        super::assert_has(&self.text, wanted);
        self
    }
}
