fn main() -> std::process::ExitCode {
    adjutant::run()
}
