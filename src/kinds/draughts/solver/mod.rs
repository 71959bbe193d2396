//! Solves a problem or a study by putting questions to the engine, and checks that it is sound.

#[cfg(test)]
mod agreement;
mod alternatives;
pub mod analysis;
mod analyst;
mod attempts;
mod cooks;
mod lines;
mod quickest;
pub mod study;
mod tree;
mod tries;
mod turns;
