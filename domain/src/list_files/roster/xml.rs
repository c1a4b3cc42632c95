//! BattleScribe's XML.

use quick_xml::errors::Error;
use quick_xml::escape::{EscapeError, resolve_predefined_entity};
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::tree::{Category, Entry, Price};
use crate::list_files::{ReadError, bounds};

pub(super) fn parse(text: &str) -> Result<Option<Entry>, ReadError> {
    let mut parser: Parser<'_> = Parser { text, reader: Reader::from_str(text), parts: 0 };
    parser.reader.config_mut().expand_empty_elements = true;
    let root: BytesStart<'_> = match parser.root() {
        Ok(Some(root)) if root.local_name().as_ref() == "roster" => root,
        Ok(_) => return Ok(None),
        Err(error) if error == ReadError::Entities || text.contains("<roster") => return Err(error),
        Err(_) => return Ok(None),
    };
    bounds::file_size(text)?;
    let roster: Entry = parser.entry(&root, 0)?;
    parser.end()?;
    Ok(Some(roster))
}

struct Parser<'a> {
    text: &'a str,
    reader: Reader<&'a [u8]>,
    parts: usize,
}

impl<'a> Parser<'a> {
    /// The first element, unless words come before it.
    fn root(&mut self) -> Result<Option<BytesStart<'a>>, ReadError> {
        loop {
            match self.event()? {
                Event::Start(root) => return Ok(Some(root)),
                Event::Eof => return Ok(None),
                event if is_padding(&event) => {}
                _ => return Ok(None),
            }
        }
    }

    /// Anything after the roster could be a second list, which would go unseen.
    fn end(&mut self) -> Result<(), ReadError> {
        loop {
            match self.event()? {
                Event::Eof => return Ok(()),
                event if is_padding(&event) => {}
                _ => return Err(self.broken()),
            }
        }
    }

    fn entry(&mut self, tag: &BytesStart<'_>, depth: usize) -> Result<Entry, ReadError> {
        if depth > bounds::DEPTH {
            return Err(ReadError::TooDeep);
        }
        let [name, kind, number, catalogue_name, catalogue_revision] =
            self.attributes(tag, ["name", "type", "number", "catalogueName", "catalogueRevision"])?;
        let mut entry: Entry =
            Entry { name, kind, number, catalogue_name, catalogue_revision, ..Entry::default() };
        while let Some(list) = self.child()? {
            while let Some(item) = self.child()? {
                match (list.local_name().as_ref(), item.local_name().as_ref()) {
                    ("selections", "selection") => entry.selections.push(self.entry(&item, depth + 1)?),
                    ("forces", "force") => entry.forces.push(self.entry(&item, depth + 1)?),
                    ("costs", "cost") => entry.costs.push(self.price(&item)?),
                    ("categories", "category") => entry.categories.push(self.category(&item)?),
                    _ => self.skip()?,
                }
            }
        }
        Ok(entry)
    }

    fn price(&mut self, tag: &BytesStart<'_>) -> Result<Price, ReadError> {
        let [name, type_id, value] = self.attributes(tag, ["name", "typeId", "value"])?;
        self.skip()?;
        Ok(Price { name, type_id, value })
    }

    fn category(&mut self, tag: &BytesStart<'_>) -> Result<Category, ReadError> {
        let [name, primary] = self.attributes(tag, ["name", "primary"])?;
        self.skip()?;
        Ok(Category { name, primary })
    }

    /// The values of the attributes that are `wanted`. A missing one is blank.
    fn attributes<const N: usize>(
        &self,
        tag: &BytesStart<'_>,
        wanted: [&str; N],
    ) -> Result<[String; N], ReadError> {
        let mut values: [String; N] = [const { String::new() }; N];
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|_| self.broken())?;
            if let Some(place) = wanted.iter().position(|name| *name == attribute.key.into_inner()) {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                values[place] = value.map_err(|error| self.explain(&error))?.into_owned();
            }
        }
        Ok(values)
    }

    /// The next element inside the open one, or `None` when that one closes.
    fn child(&mut self) -> Result<Option<BytesStart<'a>>, ReadError> {
        loop {
            match self.event()? {
                Event::Start(tag) => {
                    self.parts += 1;
                    bounds::at_most("entries", self.parts, bounds::PARTS)?;
                    return Ok(Some(tag));
                }
                Event::End(_) => return Ok(None),
                Event::Eof => return Err(ReadError::CutShort),
                _ => {}
            }
        }
    }

    /// Passes over the rest of the open element.
    fn skip(&mut self) -> Result<(), ReadError> {
        let mut open: usize = 1;
        while open > 0 {
            open = if self.child()?.is_some() { open + 1 } else { open - 1 };
            if open > bounds::DEPTH {
                return Err(ReadError::TooDeep);
            }
        }
        Ok(())
    }

    fn event(&mut self) -> Result<Event<'a>, ReadError> {
        match self.reader.read_event() {
            Ok(Event::DocType(_)) => Err(ReadError::Entities),
            Ok(Event::GeneralRef(reference)) if !is_built_in(&reference) => Err(ReadError::Entities),
            Ok(event) => Ok(event),
            Err(error) => Err(self.explain(&error)),
        }
    }

    fn explain(&self, error: &Error) -> ReadError {
        let rest: &str = self.text.get(self.reader.error_position() as usize..).unwrap_or_default();
        match error {
            Error::Escape(EscapeError::UnrecognizedEntity(..)) => ReadError::Entities,
            _ if rest.starts_with("<!DOCTYPE") || rest.starts_with("<!ENTITY") => ReadError::Entities,
            _ if !self.text.ends_with("roster>") && !rest.contains('>') => ReadError::CutShort,
            _ => self.broken(),
        }
    }

    fn broken(&self) -> ReadError {
        let read = self.text.bytes().take(self.reader.buffer_position() as usize);
        ReadError::Broken { line: 1 + read.filter(|byte| *byte == b'\n').count() }
    }
}

fn is_built_in(reference: &BytesRef<'_>) -> bool {
    reference.is_char_ref() || resolve_predefined_entity(reference).is_some()
}

fn is_padding(event: &Event<'_>) -> bool {
    match event {
        Event::Text(text) => text.trim().is_empty(),
        other => matches!(other, Event::Decl(_) | Event::Comment(_) | Event::PI(_)),
    }
}
