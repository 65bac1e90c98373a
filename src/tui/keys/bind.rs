//! The one table of key bindings.

use super::Listed::{FooterAndMenu, HelpOnly, Menu};
use super::{Binding, Command as C};
use crate::analysis::Reply;
use crate::session::Aid;
use crate::tui::terminal::Direction::{Down, Left, Right, Up};
use crate::tui::terminal::Key::{self, Arrow, BackTab, Backspace, Char, Delete, End, Enter, Esc, F1, Home, PageDown, PageUp, Tab};

const ARROWS: &[(Key, C)] = &[
    (Arrow(Up), C::Move(Up)), (Arrow(Down), C::Move(Down)), (Arrow(Left), C::Move(Left)), (Arrow(Right), C::Move(Right)),
];
const ACCEPT: &[(Key, C)] = &[(Enter, C::Accept), (Char(' '), C::Accept)];

/// A binding that both the footer and the pause menu list.
const fn action(keys: &'static [(Key, C)], label: &'static str, help: &'static str) -> Binding {
    Binding::new(keys, label, help).listed(FooterAndMenu)
}

pub const AIM: Binding = Binding::new(ARROWS, "aim", "Aim; so does the mouse").group("Arrows");
pub const BROWSE: Binding = AIM.worded("choose", "Choose; so does the mouse");
pub const LIST_ENDS: Binding = TO_EITHER_END.worded("jump", "Go to the first, or the last").listed(HelpOnly);
pub const PAGES: Binding = Binding::new(&[(PageUp, C::Page(Up)), (PageDown, C::Page(Down))], "page", "Go up or down ten rows").listed(HelpOnly);
pub const FIRE: Binding = Binding::new(ACCEPT, "fire", "Fire at the cursor; so does a click");
pub const SELECT: Binding = Binding::new(ACCEPT, "select", "Select");
pub const SUBMIT: Binding = Binding::new(&[(Enter, C::Accept)], "accept", "Accept");
pub const TYPE: Binding = Binding::new(&[(Char('/'), C::StartTyping)], "type", "Type a cell (b7) or a row (b), and Enter").listed(HelpOnly);
pub const ERASE: Binding = Binding::new(&[(Backspace, C::Erase)], "erase", "Erase a character");
pub const CARET: Binding = Binding::new(
    &[(Arrow(Left), C::Move(Left)), (Arrow(Right), C::Move(Right)), (Home, C::ToStart), (End, C::ToEnd), (Delete, C::Delete)],
    "edit", "Move within the text; erase under the caret",
).listed(HelpOnly);
pub const SEED: Binding = Binding::new(&[(Char('#'), C::Seed)], "seed", "Give this game a seed, to repeat it");
pub const BACK: Binding = Binding::new(&[(Esc, C::Back)], "back", "Go back");
pub const STOP_TYPING: Binding = BACK.worded("cancel", "Stop typing");
pub const PAUSE: Binding = Binding::new(&[(Esc, C::Pause)], "menu", "Pause, and list every action");
pub const HELP: Binding = action(&[(Char('?'), C::Help), (F1, C::Help)], "help", "Help");
pub const QUIT: Binding = action(&[(Char('q'), C::Quit)], "quit", "Quit");
pub const ESCAPE: Binding = Binding::new(&[(Esc, C::AskToQuit)], "quit", "Quit, asking first").listed(HelpOnly);
pub const YES: Binding = Binding::new(&[(Char('y'), C::Yes)], "yes", "Yes");
pub const MENU_YES: Binding = Binding::new(&[(Char('1'), C::Yes)], "fire", "Fire Shot").unlisted();
pub const NO: Binding = Binding::new(&[(Char('n'), C::Back), (Esc, C::Back)], "no", "No");
pub const STOP_ASKING: Binding = Binding::new(&[(Char('s'), C::FireAndStopAsking)], "stop asking", "Fire, and stop asking");
pub const STOP_ASKING_ON_TALL_BOARD: Binding = Binding::new(&[(Char('!'), C::FireAndStopAsking)], "stop asking", "Fire, and stop asking");
pub const CLOSE: Binding = Binding::new(&[(Esc, C::Back), (Enter, C::Back), (Char('?'), C::Back), (F1, C::Back)], "close", "Close");

pub const FIRE_SHOT: Binding = Binding::new(&[(Char('1'), C::FireShot)], "fire", "Fire Shot: asks for the row, and then the column").listed(HelpOnly);
pub const MENU_QUIT: Binding = Binding::new(&[(Char('2'), C::AskToQuit)], "quit", "Quit, asking first").listed(HelpOnly);
pub const KEY: Binding = action(&[(Char('k'), C::Aid(Aid::Key)), (Tab, C::Aid(Aid::Key))], "key", "Key: show or hide the ships");
pub const HEAT_MAP: Binding = action(&[(Char('m'), C::Aid(Aid::HeatMap))], "odds", "Heat map of the odds");
pub const TIP: Binding = action(&[(Char('t'), C::Aid(Aid::Tip))], "tip", "Tip from the Admiral");
pub const WEAPON: Binding = action(&[(Char('w'), C::NextWeapon)], "weapon", "Take the next weapon that is ready");
pub const WEAPON_ON_TALL_BOARD: Binding = action(&[(Char('*'), C::NextWeapon)], WEAPON.label, WEAPON.help);
pub const ROTATE_WEAPON: Binding = ROTATE.worded("rotate", "Rotate the weapon (right click, wheel)");
pub const ROTATE_ON_TALL_BOARD: Binding = action(&[(Char('>'), C::Rotate)], ROTATE_WEAPON.label, ROTATE_WEAPON.help);
pub const PUT_AWAY: Binding = BACK.worded("put away", "Put the weapon away");

pub const MISS: Binding = action(&[(Char('m'), C::Reply(Reply::Miss))], "miss", "The answer is: miss");
pub const HIT: Binding = action(&[(Char('h'), C::Reply(Reply::Hit)), (Char('x'), C::Reply(Reply::Hit))], "hit", "The answer is: hit");
pub const SUNK: Binding = action(&[(Char('s'), C::Reply(Reply::Sunk))], "sunk", "The answer is: sunk");
pub const NEW_GAME: Binding = action(&[(Char('n'), C::Restart)], "new game", "Start a new game");

pub const ROTATE: Binding = action(&[(Char('r'), C::Rotate)], "rotate", "Rotate the ship (right click, wheel)");
pub const SCATTER: Binding = action(&[(Char('s'), C::Scatter)], "scatter", "Scatter the rest at random");
pub const UNDO: Binding = action(&[(Char('u'), C::Undo)], "undo", "Undo the last change");
pub const NEXT_SHIP: Binding = action(&[(Tab, C::NextShip), (Char('n'), C::NextShip)], "next ship", "Go on to another ship");
pub const LAST_FLEET: Binding = action(&[(Char('l'), C::LastFleet)], "last fleet", "Reuse the fleet of your last game");
pub const RESIGN: Binding = Binding::in_menu(C::Resign, "Resign");
pub const CHAT: Binding = action(&[(Char('@'), C::Chat)], "chat", "Say something to your friend");
pub const NEW_ADDRESS: Binding = Binding::in_menu(C::NewAddress, "Give a new address");
pub const ABANDON: Binding = Binding::in_menu(C::Abandon, "Close the game, with no result");
pub const MAIN_MENU: Binding = Binding::new(&[(Esc, C::MainMenu)], "main menu", "Go to the main menu");
pub const RESTART: Binding = Binding::in_menu(C::Restart, "Restart");

/// Enter does not pause, as it may have been meant to start the fire that has just started by itself.
pub const PAUSE_PLAY: Binding = action(&[(Char(' '), C::TogglePlay)], "pause", "Pause or go on");
pub const RESUME_PLAY: Binding = action(&[(Char(' '), C::TogglePlay), (Enter, C::TogglePlay)], "play", "Go on, or pause");
pub const STEP: Binding = action(&[(Arrow(Right), C::Step)], "step", "Next shot");
pub const STEP_EITHER_WAY: Binding = Binding::new(&[(Arrow(Left), C::StepBack), (Arrow(Right), C::Step)], "step", "Previous shot, next shot").group("Left/Right");
pub const SPEED: Binding = Binding::new(&[(Char('+'), C::Faster), (Char('='), C::Faster), (Char('-'), C::Slower)], "speed", "Faster, slower").group("+/-");
pub const FASTER: Binding = Binding::new(&[(Char('+'), C::Faster)], "faster", "Faster").listed(Menu);
pub const SLOWER: Binding = Binding::new(&[(Char('-'), C::Slower)], "slower", "Slower").listed(Menu);
pub const TO_END: Binding = action(&[(End, C::ToEnd)], "skip", "Skip to the end");
pub const TO_EITHER_END: Binding = Binding::new(&[(Home, C::ToStart), (End, C::ToEnd)], "jump", "Go to the start, or the end").group("Home/End");

pub const PLAY_ON: Binding = action(&[(Char('y'), C::Accept), (Enter, C::Accept), (Char(' '), C::Accept)], "play on", "Play on, on the same board");
pub const START_OVER: Binding = action(&[(Char('w'), C::StartOver)], "clear marks", "Clear the marks and start over");
pub const LEAVE: Binding = action(&[(Char('n'), C::Leave)], "leave", "Leave, and finish the game");
pub const AGAIN: Binding = action(ACCEPT, "play again", "Play again");
pub const NEXT_LEVEL: Binding = action(&[(Char('n'), C::NextLevel)], "next level", "Play the next level");
pub const GO_ON: Binding = action(&[(Enter, C::Campaign), (Char(' '), C::Campaign)], "go on", "Go on to the next mission");
pub const AGAIN_AFTER_WIN: Binding = action(&[(Char('a'), C::Accept)], "try again", "Try this mission again");
pub const AGAIN_AFTER_LOSS: Binding = action(&[(Enter, C::Accept), (Char(' '), C::Accept), (Char('a'), C::Accept)], AGAIN_AFTER_WIN.label, AGAIN_AFTER_WIN.help);
pub const TO_CHART: Binding = Binding::new(&[(Esc, C::Campaign)], "chart", "Go to the campaign's chart");
pub const COPY: Binding = action(&[(Char('c'), C::Copy)], "copy", "Copy the lines to share");
pub const REVIEW: Binding = action(&[(Char('v'), C::Review)], "review", "Review: was it skill or luck?");
pub const TRY_AGAIN: Binding = Binding::new(&[(Enter, C::TryAgain)], "try again from here", "Try again from here, as a practice game");
pub const NEXT_COSTLY: Binding = Binding::new(&[(Char('c'), C::NextCostly)], "costly", "Go to the next costly choice");
pub const REPLAY: Binding = action(&[(Char('r'), C::Replay)], "replay", "Watch the replay");
pub const DISCARD: Binding = Binding::new(&[(Char('d'), C::Discard), (Delete, C::Discard)], "discard", "Delete this game, asking first");
pub const NEXT_FIELD: Binding = Binding::new(&[(Tab, C::NextField), (BackTab, C::NextField)], "next", "Next field").listed(HelpOnly);
pub const NEXT_ROW: Binding = Binding::new(&[(Tab, C::Move(Down)), (BackTab, C::Move(Up))], "next", "Next field").listed(HelpOnly);
pub const OTHER_SIDE: Binding = Binding::new(&[(Tab, C::OtherSide)], "other side", "Review the other side's shots");
pub const NEXT_RULES: Binding = Binding::new(&[(Tab, C::NextRules)], "next rules", "Show the next rule set");
pub const REPEAT: Binding = Binding::new(&[(Char('r'), C::Restart)], "repeat", "Run this step again");
pub const PREVIOUS_STEP: Binding = Binding::new(&[(Backspace, C::StepBack)], "previous", "Go to the previous step");
pub const FORGET: Binding = Binding::new(&[(Char('f'), C::Forget)], "forget", "Make Nemesis forget, asking first");
