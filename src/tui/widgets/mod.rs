//! The pieces that screens are drawn from: ratatui widgets, each a cheap value that draws in [`Role`]s.
//!
//! One that takes the mouse is a `StatefulWidget`, whose state is the frame's [`Hotspots`].
//!
//! [`Role`]: super::theme::Role
//! [`Hotspots`]: super::hotspots::Hotspots

pub(super) mod battle;
pub(super) mod board;
mod buttons;
pub(super) mod dialog;
pub(super) mod field;
pub(super) mod fleet;
pub(super) mod footer;
pub(super) mod form;
pub(super) mod grid;
pub(super) mod input_line;
pub(super) mod list;
pub(super) mod page;
pub(super) mod panel;
mod pixels;
pub(super) mod sea_chart;
pub(super) mod stars;
pub(super) mod text;
mod title;
