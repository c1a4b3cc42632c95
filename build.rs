//! Migrations are compiled in by a macro, which cannot tell cargo that a new one has been added.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
}
