//! The whole front end on a buffer, with time that only the test moves.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use tempfile::TempDir;

use crate::engine::testing::{battle_with, cell};
use crate::engine::{Setup, Side};
use crate::live::testing::Disk;
use crate::net::testing::MemoryNetwork;
use crate::session::testing::{at, choices};
use crate::session::{Choices, Moment, Seed, Session};
use crate::storage::Storage;
use crate::tui::Opening;
use crate::tui::app::App;
use crate::tui::context::Context;
use crate::tui::inbox::LoopEvent;
use crate::tui::terminal::{Capabilities, ColourDepth, Direction, Input, Key};
use crate::tui::widgets::text::width;

pub struct Driver {
    pub app: App,
    pub buffer: Buffer,
    /// Where the last frame puts the terminal's own cursor.
    pub cursor: Position,
    pub now: Moment,
    inbox: Receiver<LoopEvent>,
    pub sandbox: Sandbox,
}

/// A player's files and terminal, before the program starts.
pub struct Sandbox {
    pub folder: TempDir,
    pub capabilities: Capabilities,
    pub network: Arc<MemoryNetwork>,
    pub disk: Arc<Disk>,
}

impl Sandbox {
    pub fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
            capabilities: Capabilities { depth: ColourDepth::Rgb, unicode: true, linux_console: false },
            network: Arc::default(),
            disk: Arc::default(),
        }
    }

    /// Without effects or colour, so that the characters tell all.
    pub fn still() -> Self {
        let capabilities = Capabilities { depth: ColourDepth::None, unicode: true, linux_console: false };
        Self { capabilities, ..Self::new() }.with_file("settings.toml", "motion = false")
    }

    pub fn with_file(self, name: &str, text: &str) -> Self {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
        self
    }

    pub fn with_game(self, session: &Session) -> Self {
        self.storage().games().new_save_file(session).save(session, at(0)).unwrap();
        self
    }

    pub fn storage(&self) -> Storage {
        Storage::at(self.folder.path().into())
    }

    pub fn open(self, opening: Opening) -> Driver {
        let (sender, inbox) = mpsc::channel();
        let (mut context, warning) = Context::new(self.storage(), self.capabilities, sender, at(0));
        context.dependencies.network = self.network.clone();
        self.disk.attach(&mut context.dependencies);
        context.admiral_mean = |_| Some(44.26);
        context.dependencies.clock = || at(0);
        context.dependencies.draw_seed = || Seed { value: 7, chosen: false };
        let (app, buffer) =
            (App::new(context, opening.into(), warning), Buffer::empty(Rect::new(0, 0, 80, 24)));
        let mut driver = Driver { app, buffer, cursor: Position::ORIGIN, now: at(0), inbox, sandbox: self };
        driver.settle();
        driver
    }

    pub fn play(self, name: &str) -> Driver {
        self.open(Opening::Play(choices(name, 7)))
    }

    pub fn resume(self, session: Session) -> Driver {
        let save_file = self.storage().games().new_save_file(&session);
        self.open(Opening::Resume(Box::new((session, save_file))))
    }
}

/// A game on seed 7 on a still sandbox, after these keys.
pub fn game(name: &str, keys: &str) -> Driver {
    Sandbox::still().play(name).after(keys)
}

/// Classic for two people at this keyboard, from the question for their names, after these keys.
pub fn two_people(keys: &str) -> Driver {
    let mut screen = Sandbox::still().open(Opening::Menu);
    screen.click("Play a friend").click("At this keyboard").click("Classic");
    screen.after(keys)
}

pub fn at_level(name: &str, level: &str) -> Choices {
    let choices = choices(name, 7);
    Choices { level: Some(choices.rules.level(level).unwrap().clone()), ..choices }
}

/// A duel between these fleets, ready for its first shot.
pub fn duel(choices: &Choices, first: Side, fleets: [&str; 2]) -> Session {
    let fresh = choices.start(at(0));
    let game = battle_with(Setup { first, ..choices.setup() }, &fleets);
    Session::restore(game, fresh.meta().clone(), Default::default())
}

impl Driver {
    /// Presses each word: a key's name, or else its characters. `pause` lets go of the keyboard for a second,
    /// and a word's last letter is given time to count as a hotkey.
    pub fn press(&mut self, words: &str) -> &mut Self {
        for word in words.split_whitespace() {
            let named = match word {
                "up" => Key::Arrow(Direction::Up),
                "down" => Key::Arrow(Direction::Down),
                "left" => Key::Arrow(Direction::Left),
                "right" => Key::Arrow(Direction::Right),
                "enter" => Key::Enter,
                "esc" => Key::Esc,
                "tab" => Key::Tab,
                "home" => Key::Home,
                "end" => Key::End,
                "space" => Key::Char(' '),
                "backspace" => Key::Backspace,
                "delete" => Key::Delete,
                "pause" => {
                    self.wait(1000);
                    continue;
                }
                _ => {
                    for typed in word.chars() {
                        self.send(Input::Key(Key::Char(typed)));
                    }
                    if let Some(deadline) = self.app.digit_deadline() {
                        self.wait((deadline - self.now.running).as_millis() as u64);
                    }
                    continue;
                }
            };
            self.send(Input::Key(named));
        }
        self
    }

    pub fn after(mut self, words: &str) -> Self {
        self.press(words);
        self
    }

    pub fn send(&mut self, input: Input) -> &mut Self {
        self.app.receive(LoopEvent::Input(input), self.now);
        self.settle()
    }

    /// Clicks the first character of `text`.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let at = self.shows(text).find(text).unwrap();
        self.send(Input::Click(at)).send(Input::Release(at))
    }

    /// Goes to the main menu, from a game or from its ending.
    pub fn leave(&mut self) -> &mut Self {
        if self.press("esc").find("Paused").is_some() { self.click("Main menu") } else { self }
    }

    /// Goes back to the main menu, and opens an entry of Your games.
    pub fn visit(&mut self, entry: &str) -> &mut Self {
        for _ in 0..10 {
            if self.find("More games").and(self.find("Your games")).is_none() {
                self.press("esc");
            }
        }
        self.click("Your games").click(entry)
    }

    /// Picks an entry of the pause menu.
    pub fn pick(&mut self, entry: &str) -> &mut Self {
        self.press("esc").click(entry)
    }

    /// Where a cell of the leftmost board is drawn.
    pub fn place_of(&self, name: &str) -> Position {
        let (cell, lines) = (cell(name), self.lines());
        let header = self.find(" 1 ").unwrap().y;
        let y = (header + 1..)
            .find(|&y| lines[usize::from(y)].trim_start_matches([' ', '│']).starts_with(cell.row_letter()));
        let numbers = &lines[usize::from(header)];
        let x = width(&numbers[..numbers.find(&format!(" {} ", cell.column() + 1)).unwrap()]) + 1;
        Position::new(x, y.unwrap())
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.buffer = Buffer::empty(Rect::new(0, 0, columns, rows));
        self.send(Input::Repaint)
    }

    /// Lets time pass, waking at each deadline as the event loop does.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now.running + Duration::from_millis(milliseconds);
        while let Some(deadline) = self.app.deadline().filter(|&deadline| deadline <= end) {
            assert!(deadline > self.now.running, "the loop would spin");
            self.now.running = deadline;
            self.app.wake(self.now);
            self.settle();
        }
        self.now.running = end;
        self
    }

    /// Delivers every background result, and draws.
    pub fn settle(&mut self) -> &mut Self {
        loop {
            if !self.sandbox.disk.is_stalled() {
                self.app.wait_for_screen();
            }
            self.app.context().workers.wait();
            let Ok(message) = self.inbox.try_recv() else { break };
            self.app.receive(message, self.now);
        }
        self.draw()
    }

    /// Waits for one background result, and delivers it.
    pub fn receive_one(&mut self) {
        let message = self.inbox.recv_timeout(Duration::from_secs(60)).unwrap();
        self.app.receive(message, self.now);
    }

    pub fn draw(&mut self) -> &mut Self {
        self.buffer.reset();
        self.cursor = self.app.render(&mut self.buffer);
        self
    }

    pub fn close(self) -> Sandbox {
        self.app.close(self.now);
        self.sandbox
    }

    pub fn lines(&self) -> Vec<String> {
        let line = |cells: &[ratatui::buffer::Cell]| {
            let mut hidden = 0;
            let shown = cells.iter().filter(|cell| {
                let is_shown = hidden == 0;
                hidden = if is_shown { width(cell.symbol()).max(1) } else { hidden } - 1;
                is_shown
            });
            shown.map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned()
        };
        self.buffer.content.chunks(usize::from(self.buffer.area.width).max(1)).map(line).collect()
    }

    pub fn text(&self) -> String {
        self.lines().join("\n")
    }

    pub fn find(&self, wanted: &str) -> Option<Position> {
        self.lines()
            .iter()
            .zip(0..)
            .find_map(|(line, y)| Some(Position::new(width(&line[..line.find(wanted)?]), y)))
    }

    #[track_caller]
    pub fn shows(&mut self, wanted: &str) -> &mut Self {
        assert!(self.find(wanted).is_some(), "{wanted:?} is not on the screen:\n{}", self.text());
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, unwanted: &str) -> &mut Self {
        assert!(self.find(unwanted).is_none(), "{unwanted:?} is on the screen:\n{}", self.text());
        self
    }

    /// Asserts the first word after `label` in the status panel.
    #[track_caller]
    pub fn reads(&mut self, label: &str, value: impl ToString) -> &mut Self {
        let text = self.text();
        let found = text.split_once(label).and_then(|(_, rest)| rest.split_whitespace().next());
        assert_eq!(found, Some(value.to_string().as_str()), "{label} on\n{text}");
        self
    }
}
