//! The way in from the menu, which asks for the size of the board where the rules allow several.

use ratatui::buffer::Buffer;
use ratatui::layout::{self, Rect};
use ratatui::text::Line;
use ratatui::widgets::StatefulWidget;

use super::AssistScreen;
use crate::analysis::Assistant;
use crate::engine::{Chart, Rules, Size, Skill};
use crate::text::counted;
use crate::tui::context::Context;
use crate::tui::hotspots::Hotspots;
use crate::tui::keys::{Command, Keymap, bind};
use crate::tui::popup::Briefing;
use crate::tui::screens::{Next, Screen};
use crate::tui::widgets::list::{Caption, Picker};
use crate::tui::widgets::page::Page;

const QUESTION: &str = "How large is the board?";
const WIDTH: u16 = 40;

pub(in crate::tui::screens) fn begin(rules: Rules, context: &mut Context) -> Next {
    match rules.sizes() {
        &[only] => start(&rules, only, context),
        several => Next::Open(Box::new(SizeScreen { sizes: Picker::new(several.to_vec()), rules })),
    }
}

fn start(rules: &Rules, size: Size, context: &mut Context) -> Next {
    let assistant = Assistant::new(Chart::blank(rules, size), Skill::Admiral, context.next_seed().value);
    context.menu.forget_seed();
    Next::Become(Box::new(AssistScreen::new(assistant, context)))
}

struct SizeScreen {
    rules: Rules,
    sizes: Picker<Size>,
}

impl Screen for SizeScreen {
    fn keymap(&self) -> Keymap {
        Keymap::new([bind::BROWSE, bind::SELECT, bind::BACK, bind::HELP, bind::QUIT])
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Next {
        match self.sizes.run(command) {
            Some(&size) => start(&self.rules, size, context),
            None if command == Command::Back => Next::Back,
            None => Next::Stay,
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

    fn briefing(&self) -> Briefing {
        Briefing::new(QUESTION, &["Pick the size of the board that your opponent has hidden their fleet on."])
    }
}
