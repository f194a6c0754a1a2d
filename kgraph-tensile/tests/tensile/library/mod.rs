//! Solution libraries.

mod files;
mod rules;
mod short_cuts;
