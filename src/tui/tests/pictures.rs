//! The README's pictures are real frames. `UPDATE_PICTURES=1 cargo test pictures` makes them afresh.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};

use super::driver::{Driver, Sandbox, at_level};
use crate::session::Session;
use crate::session::testing::{at, choices, next_action};
use crate::tui::Opening;

const CELL_WIDTH: usize = 10;
const CELL_HEIGHT: usize = 20;

fn svg(frame: &Buffer) -> String {
    let columns = usize::from(frame.area.width);
    let (width, height) = (columns * CELL_WIDTH, usize::from(frame.area.height) * CELL_HEIGHT);
    let paper: Color = frame.content.last().unwrap().bg;
    let (mut shapes, mut text) = (String::new(), String::new());
    for (row, cells) in frame.content.chunks(columns).enumerate() {
        let (mut x, y) = (0, row * CELL_HEIGHT);
        let is_text = |symbol: &str| !" ▀▄▌▐─━│■".contains(symbol);
        for run in cells.chunk_by(|a, b| {
            a.style() == b.style() && (a.symbol() == b.symbol() || is_text(a.symbol()) && is_text(b.symbol()))
        }) {
            let (cell, span) = (&run[0], run.len() * CELL_WIDTH);
            let mut rect = |[left, top, width, height]: [usize; 4], fill: Color| {
                write!(
                    shapes,
                    r#"<path d="M{} {}h{width}v{height}h-{width}z" fill="{fill}"/>"#,
                    x + left,
                    y + top
                )
                .unwrap();
            };
            if cell.bg != paper {
                rect([0, 0, span, CELL_HEIGHT], cell.bg);
            }
            let lefts = (0..span).step_by(CELL_WIDTH);
            match cell.symbol() {
                " " => {}
                "▀" => rect([0, 0, span, 10], cell.fg),
                "▄" => rect([0, 10, span, 10], cell.fg),
                "─" => rect([0, 10, span, 1], cell.fg),
                "━" => rect([0, 9, span, 3], cell.fg),
                "│" => lefts.for_each(|left| rect([left + 4, 0, 1, 20], cell.fg)),
                "▌" => lefts.for_each(|left| rect([left, 0, 5, 20], cell.fg)),
                "▐" => lefts.for_each(|left| rect([left + 5, 0, 5, 20], cell.fg)),
                "■" => lefts.for_each(|left| rect([left + 1, 6, 8, 9], cell.fg)),
                _ => {
                    let places = crate::text::joined(lefts.map(|left| x + left), " ");
                    let words = run
                        .iter()
                        .map(|cell| cell.symbol())
                        .collect::<String>()
                        .replace('&', "&amp;")
                        .replace('<', "&lt;");
                    let weight =
                        if cell.modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
                    write!(
                        text,
                        r#"<text x="{places}" y="{}" fill="{}"{weight}>{words}</text>"#,
                        y + 15,
                        cell.fg
                    )
                    .unwrap();
                }
            }
            x += span;
        }
        shapes.push('\n');
        text.push('\n');
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-12 -12 {0} {1}\" width=\"{0}\" height=\"{1}\">\n\
         <rect x=\"-12\" y=\"-12\" width=\"{0}\" height=\"{1}\" rx=\"8\" fill=\"{paper}\"/>\n\
         <g shape-rendering=\"crispEdges\">\n{shapes}</g>\n\
         <g font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"16\">\n{text}</g>\n</svg>\n",
        width + 24,
        height + 24
    )
}

fn advanced(mut session: Session, moves: usize) -> Driver {
    for _ in 0..moves {
        session.act(next_action(&session).unwrap(), at(0)).unwrap();
    }
    Sandbox::new().resume(session)
}

#[test]
fn the_pictures_show_todays_screens() {
    let frames = [
        ("menu", Sandbox::new().open(Opening::Menu).buffer),
        (
            "python",
            advanced(choices("python", 3).start(at(0)), 15).wait(78_000).press("g6 enter").buffer.clone(),
        ),
        ("matlab", advanced(at_level("matlab", "medium-sauce").start(at(0)), 26).buffer),
        (
            "duel",
            advanced(at_level("classic", "captain").start(at(0)), 40)
                .resize(120, 40)
                .wait(132_000)
                .press("e5 esc m y")
                .buffer
                .clone(),
        ),
    ];
    for (name, frame) in frames {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/pictures/{name}.svg"));
        if env::var_os("UPDATE_PICTURES").is_some() {
            fs::write(&path, svg(&frame)).unwrap();
        }
        assert!(fs::read_to_string(&path).unwrap() == svg(&frame), "{name}.svg is out of date");
    }
}
