//! Results for other sites.
