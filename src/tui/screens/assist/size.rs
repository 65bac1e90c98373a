//! Choosing the size of the board before the assistant starts.

use ratatui::buffer::Buffer;
use ratatui::layout::{self, Rect};
use ratatui::text::Line;
use ratatui::widgets::StatefulWidget;

use crate::engine::{Rules, Size};
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::effect::{Effect, Effects};
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::HelpText;
use crate::tui::screen::Screen;
use crate::tui::screens::new_game;
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::Page;

const QUESTION: &str = "How large is the board?";
const WIDTH: u16 = 40;

/// The screen that asks for the size of the board, where the rules allow several.
pub(in crate::tui::screens) struct SizeScreen {
    rules: Rules,
    sizes: Picker<Size>,
}

impl SizeScreen {
    pub(in crate::tui::screens) fn new(rules: Rules) -> Self {
        Self { sizes: Picker::new(rules.sizes().to_vec()), rules }
    }
}

impl Screen for SizeScreen {
    fn keymap(&self) -> Keymap {
        Keymap::new([bind::BROWSE, bind::SELECT, bind::BACK, bind::HELP, bind::QUIT])
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Effects {
        match self.sizes.run(command) {
            Some(&size) => new_game::assist(&self.rules, size, context).into(),
            None if command == Command::Back => Effect::Back.into(),
            None => Effects::none(),
        }
    }

    fn render(&self, area: Rect, buf: &mut Buffer, hotspots: &mut Hotspots, context: &Context) {
        let size = layout::Size::new(WIDTH, self.sizes.height());
        let inside =
            Page { title: QUESTION, size, hint: Line::default(), theme: &context.theme }.render(area, buf);
        let caption = |size: &Size| {
            let sides = format!("{}, {}", counted(size.rows(), "row"), counted(size.columns(), "column"));
            Caption::new(size.to_string(), sides)
        };
        self.sizes.list(caption).render(inside, buf, hotspots);
    }

    fn help_text(&self) -> HelpText {
        HelpText::new(QUESTION, &["Pick the size of the board that your opponent has hidden their fleet on."])
    }
}
