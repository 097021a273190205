//! The WebAssembly half of the JavaScript package. It converts values and holds no rule of its own.
//!
//! A board comes as text, and options and results as JSON, which `web/package` makes and reads.

#![cfg(target_arch = "wasm32")]
#![allow(unreachable_pub, reason = "wasm-bindgen exports only what is `pub`")]

#[cfg(feature = "whole")]
mod arrays;
mod boards;
mod errors;
#[cfg(feature = "whole")]
mod game;
#[cfg(feature = "whole")]
mod lists;
mod options;
#[cfg(feature = "whole")]
mod player;
#[cfg(feature = "whole")]
mod position;
mod solving;
mod values;
#[cfg(feature = "whole")]
mod writing;
