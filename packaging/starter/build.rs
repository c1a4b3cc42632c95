//! Gives the Windows program its icon and its name.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=icons/adjutant.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("icons/adjutant.ico").set("ProductName", "Adjutant").set("FileDescription", "Adjutant");
    resource.compile()
}
