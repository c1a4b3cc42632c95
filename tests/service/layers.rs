//! Calls go one way, and the core knows no game. The compiler cannot hold modules to that, so this reads the program's sources.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Each module at the top of `app/`, with those that it may name. All of them come before it.
const LAYERS: [(&str, &[&str]); 23] = [
    ("error", &[]),
    ("ids", &[]),
    ("zones", &[]),
    ("wording", &[]),
    ("site", &[]),
    ("disk", &[]),
    ("database", &["disk"]),
    ("mission_text", &[]),
    ("print", &["mission_text"]),
    ("mail", &["site"]),
    ("patch", &["error"]),
    ("files", &["error", "wording", "disk"]),
    ("store", &["error", "ids", "wording", "database"]),
    (
        "actions",
        &["error", "ids", "wording", "site", "disk", "database", "print", "mail", "patch", "files", "store"],
    ),
    ("startup", &["database", "actions"]),
    ("demo", &["error", "patch", "actions"]),
    ("computer", &["error", "site", "disk", "database", "mail", "files", "actions"]),
    ("http", &["error", "site", "files", "actions"]),
    ("api", &["error", "ids", "site", "patch", "files", "actions", "http"]),
    // One page is the API's reference.
    (
        "web",
        &[
            "error",
            "ids",
            "wording",
            "mission_text",
            "site",
            "patch",
            "files",
            "actions",
            "demo",
            "computer",
            "http",
            "api",
        ],
    ),
    ("server", &["error", "site", "actions", "computer", "http", "api", "web"]),
    ("launcher", &["site", "database", "actions", "startup", "demo", "computer", "server"]),
    (
        "cli",
        &[
            "zones", "site", "disk", "database", "mail", "files", "actions", "startup", "demo", "computer",
            "server", "launcher",
        ],
    ),
];

/// Libraries that belong to a few layers.
const LIBRARIES: [(&str, &[&str]); 4] = [
    ("diesel", &["database", "store"]),
    ("printpdf", &["print"]),
    ("askama", &["web"]),
    ("actix_web", &["http", "api", "web", "server", "launcher", "cli"]),
];

/// The only places whose code may name a game. Each holds the games' own code, and a file that lists them.
const GAME_FOLDERS: [&str; 3] = ["domain/src/games", "app/api/lists/games", "app/web/lists/builder/games"];

/// Help that gives a game as an example. Nothing depends on it.
const EXAMPLES: [&str; 2] = ["Such as `spearhead`", "For Spearhead that is"];

#[test]
fn no_layer_names_one_that_it_must_not() {
    let mut faults = Vec::new();
    for (layer, depth, path) in sources() {
        let known = LAYERS.iter().find(|(name, _)| *name == layer);
        let (_, allowed) = known.unwrap_or_else(|| panic!("`{layer}` needs a line in LAYERS"));
        let source = std::fs::read_to_string(&path).unwrap();
        let modules = modules_named(&source, "crate::", depth)
            .into_iter()
            .filter(|name| LAYERS.iter().any(|(layer, _)| layer == name));
        let libraries = LIBRARIES.iter().filter(|(name, _)| source.contains(&format!("{name}::")));
        let forbidden = (modules.filter(|name| *name != layer && !allowed.contains(name)))
            .chain(libraries.filter(|(_, users)| !users.contains(&layer.as_str())).map(|(name, _)| *name));
        faults.extend(forbidden.map(|name| format!("{} names `{name}`", path.display())));
    }
    assert!(faults.is_empty(), "see docs/architecture.md:\n{}", faults.join("\n"));
}

#[test]
fn the_layers_have_no_cycle() {
    for (index, (layer, allowed)) in LAYERS.iter().enumerate() {
        for name in *allowed {
            assert!(
                LAYERS[..index].iter().any(|(lower, _)| lower == name),
                "`{name}` is not below `{layer}`"
            );
        }
    }
}

#[test]
fn the_actions_have_no_cycle() {
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (_, depth, path) in sources().into_iter().filter(|(layer, depth, _)| layer == "actions" && *depth > 1)
    {
        let below = path.iter().skip_while(|part| *part != "actions").nth(1).unwrap();
        let module = below.to_str().unwrap().trim_end_matches(".rs");
        let source = std::fs::read_to_string(&path).unwrap();
        for name in modules_named(&source, "crate::actions::", depth - 1) {
            // `actions` itself passes these on.
            let home = match name {
                "App" | "off_thread" => "app",
                "random_token" | "same_secret" => "secrets",
                other => other,
            };
            if home != module {
                imports.entry(module.to_owned()).or_default().insert(home.to_owned());
            }
        }
    }
    assert!(imports["rounds"].contains("lock") && imports["archives"].contains("access"));
    while let Some(leaf) =
        imports.keys().find(|module| imports[*module].iter().all(|other| !imports.contains_key(other)))
    {
        imports.remove(&leaf.clone());
    }
    assert!(imports.is_empty(), "these are in a circle, or import one that is: {imports:#?}");
}

#[test]
fn a_module_is_found_however_it_is_named() {
    let source = "use crate::{\n    demo::{api, site},\n    server,\n};\n\
                  use super::super::store::Conn;\nuse super::files;\nfn f() { crate::web::g(print) }";
    assert_eq!(modules_named(source, "crate::", 2), ["demo", "server", "web", "store"]);
}

#[test]
fn the_core_names_no_game() {
    let root: &Path = Path::new(env!("CARGO_MANIFEST_DIR"));
    let games: Vec<String> = games(root);
    assert!(games.contains(&"spearhead".to_owned()) && games.contains(&"horizon".to_owned()), "{games:?}");
    let mut faults: Vec<String> = Vec::new();
    for path in ["domain/src", "app", "templates"].iter().flat_map(|folder| files_under(&root.join(folder))) {
        let within: &Path = path.strip_prefix(root).unwrap();
        let is_test: bool = within.iter().any(|part| part == "tests" || part == "tests.rs");
        // The traits are part of the core, though they are beside the games.
        let is_interface: bool = within == Path::new("domain/src/games/mod.rs");
        if is_test || (!is_interface && GAME_FOLDERS.iter().any(|folder| within.starts_with(folder))) {
            continue;
        }
        for (index, line) in std::fs::read_to_string(&path).unwrap().lines().enumerate() {
            for game in &games {
                let declares_it: bool =
                    is_interface && line.trim_start_matches("pub ") == format!("mod {game};");
                if names_game(line, game) && !declares_it {
                    faults.push(format!("{}:{} names `{game}`", within.display(), index + 1));
                }
            }
        }
    }
    assert!(faults.is_empty(), "see docs/architecture.md:\n{}", faults.join("\n"));
}

#[test]
fn a_game_is_found_however_it_is_named() {
    for line in [
        "use games::horizon::Force;",
        "Content::CommandHorizon(_)",
        "id == \"command-horizon\"",
        "HORIZON_CHECKS",
    ] {
        assert!(names_game(line, "horizon"), "{line}");
    }
    for line in ["    /// As in Command Horizon.", "let horizontal = true;"] {
        assert!(!names_game(line, "horizon"), "{line}");
    }
}

/// The names of the games' folders, so that a new game is looked for too.
fn games(root: &Path) -> Vec<String> {
    let mut games: Vec<String> = Vec::new();
    for entry in std::fs::read_dir(root.join("domain/src/games")).unwrap() {
        let path: PathBuf = entry.unwrap().path();
        if path.is_dir() {
            games.push(path.file_name().unwrap().to_str().unwrap().to_owned());
        }
    }
    games
}

/// A comment may give a game as an example, and a longer word may start with its name.
fn names_game(line: &str, game: &str) -> bool {
    if line.trim_start().starts_with("//") {
        return false;
    }
    let mut code: String = line.to_owned();
    for example in EXAMPLES {
        code = code.replace(example, "");
    }
    for (at, _) in code.to_ascii_lowercase().match_indices(game) {
        if !code[at + game.len()..].starts_with(|next: char| next.is_ascii_lowercase()) {
            return true;
        }
    }
    false
}

/// Each file with its layer, and how many modules deep it is. Templates are compiled into `web`.
fn sources() -> Vec<(String, usize, PathBuf)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let app = root.join("app");
    let code = files_under(&app).into_iter().filter_map(|path| {
        let module = path.strip_prefix(&app).ok()?.to_str()?.strip_suffix(".rs")?.trim_end_matches("/mod");
        let layer = module.split('/').next().filter(|name| !["lib", "main"].contains(name))?;
        Some((layer.to_owned(), module.split('/').count(), path.clone()))
    });
    let templates = files_under(&root.join("templates")).into_iter().map(|path| ("web".to_owned(), 2, path));
    code.chain(templates).collect()
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The modules that a file reaches from `root`, by that path or by climbing `depth` levels with `super::`.
fn modules_named<'a>(source: &'a str, root: &str, depth: usize) -> Vec<&'a str> {
    let climb = "super::".repeat(depth);
    let paths = source.split(root).skip(1).chain(source.split(&climb).skip(1));
    paths.flat_map(first_segments).filter(|name| !name.is_empty()).collect()
}

/// `a` from `a::b`, and both `a` and `c` from `{a::b, c}`.
fn first_segments(path: &str) -> Vec<&str> {
    let (mut starts, mut nesting) = (vec![path], 0);
    for (at, character) in path.char_indices() {
        match character {
            '{' => nesting += 1,
            '}' => nesting -= 1,
            _ => {}
        }
        match (nesting, character) {
            (..=0, _) => break,
            (1, '{' | ',') => starts.push(path[at + 1..].trim_start()),
            _ => {}
        }
    }
    starts.iter().filter_map(|start| start.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}
