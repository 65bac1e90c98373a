//! Draws frames of the screen as an SVG picture, which moves if there are several.

use std::collections::BTreeMap;
use std::time::Duration;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use crate::text::joined;

const CELL_WIDTH: usize = 10;
const CELL_HEIGHT: usize = 20;
pub const FRAME_TIME: Duration = Duration::from_millis(80);

/// The order of painting, from the back.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Background,
    Block,
    Text,
}

/// The parts of its cell that a block or line fills: left, top, width and height. A font would leave seams.
fn blocks(symbol: &str) -> &'static [[usize; 4]] {
    match symbol {
        "█" => &[[0, 0, 10, 20]],
        "▀" => &[[0, 0, 10, 10]],
        "▄" => &[[0, 10, 10, 10]],
        "─" => &[[0, 9, 10, 2]],
        "━" => &[[0, 8, 10, 4]],
        "│" => &[[4, 0, 2, 20]],
        "▌" => &[[0, 0, 5, 20]],
        "▐" => &[[5, 0, 5, 20]],
        "■" => &[[1, 6, 8, 9]],
        "▪" => &[[2, 8, 6, 6]],
        "╭" => &[[5, 9, 5, 2], [4, 10, 2, 10]],
        "╮" => &[[0, 9, 5, 2], [4, 10, 2, 10]],
        "╰" => &[[5, 9, 5, 2], [4, 0, 2, 10]],
        "╯" => &[[0, 9, 5, 2], [4, 0, 2, 10]],
        _ => &[],
    }
}

fn rectangle(x: usize, y: usize, [left, top, width, height]: [usize; 4], fill: Color) -> String {
    format!(r#"<path d="M{} {}h{width}v{height}h-{width}z" fill="{fill}"/>"#, x + left, y + top)
}

fn text(x: usize, y: usize, run: &[Cell]) -> String {
    let places = joined((0..run.len()).map(|index| x + index * CELL_WIDTH), " ");
    let words = run.iter().map(Cell::symbol).collect::<String>().replace('&', "&amp;").replace('<', "&lt;");
    let weight = if run[0].modifier.contains(Modifier::BOLD) { r#" font-weight="bold""# } else { "" };
    format!(r#"<text x="{places}" y="{}" fill="{}"{weight}>{words}</text>"#, y + 15, run[0].fg)
}

fn elements(frame: &Buffer, paper: Color) -> Vec<(Layer, String)> {
    let is_text = |cell: &Cell| cell.symbol() != " " && blocks(cell.symbol()).is_empty();
    let fills_width = |cell: &Cell| blocks(cell.symbol()).iter().all(|&[_, _, width, _]| width == CELL_WIDTH);
    let mut elements = Vec::new();
    for (cells, y) in frame.content.chunks(frame.area.width.into()).zip((0..).step_by(CELL_HEIGHT)) {
        let mut x = 0;
        for run in cells.chunk_by(|a, b| {
            a.style() == b.style() && (a.symbol() == b.symbol() && fills_width(a) || is_text(a) && is_text(b))
        }) {
            let (cell, span) = (&run[0], run.len() * CELL_WIDTH);
            if cell.bg != paper {
                elements.push((Layer::Background, rectangle(x, y, [0, 0, span, CELL_HEIGHT], cell.bg)));
            }
            for &[left, top, width, height] in blocks(cell.symbol()) {
                let area = [left, top, width * run.len(), height];
                elements.push((Layer::Block, rectangle(x, y, area, cell.fg)));
            }
            if is_text(cell) {
                elements.push((Layer::Text, text(x, y, run)));
            }
            x += span;
        }
    }
    elements
}

/// Wraps elements so that they show in just the frames that `shown` says, over and over.
fn timed(elements: &str, shown: &[bool]) -> String {
    let visibility = |frame: usize| if shown[frame] { "visible" } else { "hidden" };
    let changes: Vec<usize> = (0..shown.len()).filter(|&i| i == 0 || shown[i] != shown[i - 1]).collect();
    if changes.len() == 1 {
        return format!("{elements}\n");
    }
    format!(
        "<g visibility=\"{}\"><animate attributeName=\"visibility\" values=\"{}\" keyTimes=\"{}\" dur=\"{}ms\" \
         calcMode=\"discrete\" repeatCount=\"indefinite\"/>{elements}</g>\n",
        visibility(0),
        joined(changes.iter().map(|&frame| visibility(frame)), ";"),
        joined(changes.iter().map(|&frame| format!("{:.3}", frame as f64 / shown.len() as f64)), ";"),
        FRAME_TIME.as_millis() * shown.len() as u128,
    )
}

/// Each element is written once, however many frames it is in.
pub fn svg(frames: &[Buffer]) -> String {
    let paper = frames[0].content.last().unwrap().bg;
    let mut frames_of = BTreeMap::<(Layer, String), Vec<bool>>::new();
    for (index, frame) in frames.iter().enumerate() {
        for element in elements(frame, paper) {
            frames_of.entry(element).or_insert_with(|| vec![false; frames.len()])[index] = true;
        }
    }
    let mut groups = BTreeMap::<(Layer, Vec<bool>), String>::new();
    for ((layer, element), shown) in frames_of {
        groups.entry((layer, shown)).or_default().push_str(&element);
    }
    let body: String = groups.iter().map(|((_, shown), elements)| timed(elements, shown)).collect();
    let width = usize::from(frames[0].area.width) * CELL_WIDTH + 24;
    let height = usize::from(frames[0].area.height) * CELL_HEIGHT + 24;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-12 -12 {width} {height}\" width=\"{width}\" height=\"{height}\">\n\
         <rect x=\"-12\" y=\"-12\" width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{paper}\"/>\n\
         <g shape-rendering=\"crispEdges\" font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"16\">\n\
         {body}</g>\n</svg>\n"
    )
}
