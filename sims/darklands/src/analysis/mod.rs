//! What the commands compute.
