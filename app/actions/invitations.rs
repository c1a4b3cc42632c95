//! Invitations to join an event's staff.
