//! The campaign's sea chart: a route between two coasts, with a marker and the stars of each mission.

use std::f32::consts::TAU;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{StatefulWidget, Widget};

use super::grid::{GRASS, SAND, noise};
use super::pixels::Pixels;
use super::stars::out_of_three;
use crate::analysis::CampaignProgress;
use crate::engine::Marks;
use crate::session::campaign::MISSION_COUNT;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::Command;
use crate::tui::theme::{Role, Shade, Theme};

const FIREWORK_COUNT: usize = 24;
const FIREWORK_GAP: Duration = Duration::from_millis(250);
const FIREWORK_LENGTH: Duration = Duration::from_millis(1200);
/// How long all the fireworks take.
pub(in crate::tui) const CELEBRATION: Duration =
    FIREWORK_GAP.saturating_mul(FIREWORK_COUNT as u32).saturating_add(FIREWORK_LENGTH);

/// The widget for the chart, which stretches to fill its area.
pub(in crate::tui) struct SeaChart<'a> {
    pub progress: &'a CampaignProgress,
    /// The number of the mission that is chosen.
    pub chosen: Option<usize>,
    /// The time since the fireworks began, if there are any.
    pub celebration: Option<Duration>,
    pub theme: &'a Theme,
}

/// How far down the chart the route is, when it is `across` of the way over. Both run from 0 to 1.
fn route(across: f32) -> f32 {
    0.45 + 0.2 * (across * 13.0 + 0.8).sin() + 0.08 * (across * 29.0).sin()
}

/// The height of the ground at a point, which is land above 0. It rises away from the route, and most in the middle
/// chapter.
fn ground(across: f32, down: f32) -> f32 {
    let channel = 0.36 + 0.3 * (across - 0.45).powi(2) + 0.2 * (across - 0.66).max(0.0);
    let hills = 0.07 * (across * 47.0 + down * 5.0).sin() + 0.05 * (across * 83.0 - down * 9.0).sin();
    (down - route(across) - 0.05).abs() - channel + hills
}

impl SeaChart<'_> {
    fn paint_sea(&self, pixels: &mut Pixels) {
        let (width, height) = (pixels.width(), pixels.height());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let ground = ground(x as f32 / width as f32, (y as f32 + 0.5) / height as f32);
            let grain = noise((y * width + x) as usize);
            if self.theme.shows_art() {
                let shade: Shade = match ground {
                    ..-0.05 => Role::Water.into(),
                    ..0.0 => Role::Water.mixed(Role::Foam, 50),
                    ..0.06 => SAND.into(),
                    _ if grain < 0.3 => GRASS.mixed(Role::Shadow, 25),
                    _ => GRASS.into(),
                };
                pixels.set((x, y), shade);
            } else if y % 2 == 0 {
                pixels.fill((x, y), (1, 2), Role::Water);
                if ground > 0.0 {
                    pixels.write((x, y), Marks::LAND, GRASS);
                }
            }
        }
    }

    /// Paints the route, which is bright as far as it is open.
    fn paint_route(&self, pixels: &mut Pixels) {
        let open = (1..=MISSION_COUNT).rfind(|&number| self.progress.is_open(number)).unwrap_or(1);
        let [first, reached, last] = [1, open, MISSION_COUNT].map(|number| marker_column(number, pixels));
        for x in first..last {
            let role = if x < reached { Role::Highlight } else { Role::Ripple };
            pixels.write((x, route_row(x, pixels)), '·', role.bold());
        }
    }

    /// Paints a mission's number, with its stars under it once it is open.
    fn paint_marker(&self, pixels: &mut Pixels, number: usize, (x, y): (i32, i32)) {
        let stars = self.progress.stars(number);
        let is_open = self.progress.is_open(number);
        let is_chosen = self.chosen == Some(number);
        let label = if is_chosen { format!("[{number}]") } else { format!(" {number} ") };
        let role = match stars {
            _ if is_chosen => Role::Accent,
            1.. => Role::Good,
            0 if is_open => Role::Highlight,
            0 => Role::Shadow,
        };
        pixels.write_text((x - 1, y), &label, role.fill().bold());
        if is_open {
            pixels.write_text(
                (x - 1, y + 2),
                &out_of_three(stars),
                Role::Highlight.bold().bg(Role::Water.into()),
            );
        }
    }
}

fn marker_column(number: usize, pixels: &Pixels) -> i32 {
    (2 * number as i32 - 1) * (pixels.width() - 1) / (2 * MISSION_COUNT as i32)
}

/// The upper pixel of the row that the route is on in column `x`. It leaves a row below for the stars.
fn route_row(x: i32, pixels: &Pixels) -> i32 {
    let rows = pixels.height() / 2;
    2 * ((route(x as f32 / pixels.width() as f32) * rows as f32) as i32).min(rows - 2)
}

/// Paints the fireworks that are bursting at `time`.
fn paint_fireworks(pixels: &mut Pixels, time: Duration) {
    for number in 0..FIREWORK_COUNT {
        let age = time.checked_sub(FIREWORK_GAP * number as u32).filter(|&age| age < FIREWORK_LENGTH);
        let Some(progress) = age.map(|age| age.div_duration_f32(FIREWORK_LENGTH)) else { continue };
        let (width, height) = (pixels.width() as f32, pixels.height() as f32);
        let centre = (noise(2 * number) * width, (0.2 + 0.6 * noise(2 * number + 1)) * height);
        let role = [Role::Flame, Role::Spray, Role::Bad, Role::Accent][number % 4];
        let radius = progress.sqrt() * height / 2.5;
        for (sin, cos) in (0..12).map(|spark| (spark as f32 * TAU / 12.0).sin_cos()) {
            let at = ((centre.0 + radius * cos) as i32, (centre.1 + radius * sin) as i32);
            pixels.write(at, if progress < 0.7 { '*' } else { '·' }, role.bold());
        }
    }
}

impl StatefulWidget for SeaChart<'_> {
    type State = Hotspots;

    fn render(self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots) {
        let mut pixels = Pixels::new(area);
        self.paint_sea(&mut pixels);
        self.paint_route(&mut pixels);
        if let Some(time) = self.celebration {
            paint_fireworks(&mut pixels, time);
        }
        for number in 1..=MISSION_COUNT {
            let x = marker_column(number, &pixels);
            let y = route_row(x, &pixels).max(0);
            self.paint_marker(&mut pixels, number, (x, y));
            let place = Rect::new(area.x + (x - 1).max(0) as u16, area.y + y as u16 / 2, 4, 2);
            if self.chosen.is_some() {
                hotspots.on_hover_and_click(place, Command::Select(number), Command::Choose(number));
            }
            if self.chosen == Some(number) {
                hotspots.focus = Some(place.as_position());
            }
        }
        pixels.render(area, buf);
    }
}
