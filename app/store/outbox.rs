//! Mail that is yet to be sent.
