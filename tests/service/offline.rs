//! Forms on a bad network, in a real browser.
