/// glibc's allocator needs far more memory for a hall's connections. No other system has been measured.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// By default mimalloc keeps freed memory for seconds, so an archive's would add to that of the rush after it.
#[cfg(target_os = "linux")]
const MILLISECONDS_TO_KEEP_FREED_MEMORY: std::ffi::c_long = 25;

fn main() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, MILLISECONDS_TO_KEEP_FREED_MEMORY);
    adjutant::run()
}
