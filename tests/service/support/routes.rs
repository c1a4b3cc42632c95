//! Every route that the program declares, read from its source.

use std::collections::BTreeSet;
use std::path::Path;

/// Each that `adjutant serve` has, as "GET /e/{slug}/desk".
pub fn routes() -> BTreeSet<String> {
    declared().into_iter().filter(|route| !route.contains(" /computer")).collect()
}

/// Those that only the launcher has.
pub fn computer_routes() -> BTreeSet<String> {
    &declared() - &routes()
}

fn declared() -> BTreeSet<String> {
    let app = Path::new(env!("CARGO_MANIFEST_DIR")).join("app");
    let mut routes = BTreeSet::new();
    for (part, prefix) in [("web", ""), ("api", "/api/v1"), ("server.rs", "")] {
        collect(&app.join(part), prefix, &mut routes);
    }
    assert!(
        routes.iter().filter(|route| route.contains("/api/v1")).count() > 50,
        "the routes are declared in a new way"
    );
    routes
}

fn collect(path: &Path, prefix: &str, routes: &mut BTreeSet<String>) {
    if path.is_dir() {
        return path.read_dir().unwrap().for_each(|entry| collect(&entry.unwrap().path(), prefix, routes));
    }
    let source: String = std::fs::read_to_string(path).unwrap().split_whitespace().collect();
    if path.parent().is_some_and(|folder| folder.ends_with("api/routes")) {
        for entry in source.split("route(\"").skip(1) {
            let literals: Vec<&str> = entry.splitn(4, '"').collect();
            routes.insert(format!("{} {prefix}{}", literals[0], literals[2]));
        }
    }
    for declaration in source.split(".route(\"").skip(1) {
        let (path, rest) = declaration.split_once("\",").unwrap();
        let method = rest.split_once('(').unwrap().0.trim_start_matches("web::");
        routes.insert(format!("{} {prefix}{path}", method.to_uppercase()));
    }
}
