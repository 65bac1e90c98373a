//! The screens, and the one place where they are built. No screen knows another.

mod assist;
mod campaign;
mod custom;
mod cycle;
mod games;
mod how_it_works;
mod lobby;
mod menu;
mod nemesis;
mod new_game;
mod odds_legend;
mod play;
mod preview;
mod records;
mod replay;
mod review;
mod rules_help;
mod settings;
mod setup;
mod typing;

use super::context::Context;
use super::route::{Menu, Route};
use super::screen::Screen;
use crate::live::LiveGame;
use crate::storage::FileError;

/// The screen that `route` names. Only resuming a game with a friend can fail.
pub(super) fn build(route: Route, context: &mut Context) -> Result<Box<dyn Screen>, FileError> {
    Ok(match route {
        Route::Menu(menu) => Box::new(menu::MenuScreen::new(menu, context)),
        Route::Games(list) => Box::new(games::GamesScreen::new(list, context)),
        Route::Campaign(number) => Box::new(campaign::CampaignScreen::new(number, context)),
        Route::Epilogue => Box::new(campaign::CampaignScreen::with_epilogue(context)),
        Route::Custom => Box::new(custom::CustomScreen::new(context)),
        Route::Records => Box::new(records::RecordsScreen::new(context)),
        Route::Nemesis => Box::new(nemesis::NemesisScreen::new(context)),
        Route::HowItWorks => Box::new(how_it_works::HowItWorksScreen::new(context)),
        Route::Settings => Box::new(settings::SettingsScreen::new()),
        Route::Setup(choices, goal) => match setup::SetupScreen::new(&choices, &goal, context.now) {
            Some(screen) => Box::new(screen),
            None => build(goal.route(&choices, context.now), context)?,
        },
        Route::Names(choices) => Box::new(setup::SetupScreen::with_names(*choices, context.now)),
        Route::Seed(choices, goal) => Box::new(setup::SetupScreen::with_seed(*choices, goal, context.now)),
        Route::Play(session) => {
            let game = LiveGame::start(context.dependencies.clone(), *session);
            Box::new(play::PlayScreen::new(game, false, context))
        }
        Route::Mission(session) => {
            let game = LiveGame::start(context.dependencies.clone(), *session);
            Box::new(play::PlayScreen::new(game, true, context))
        }
        Route::Resume(claimed) => {
            let game = LiveGame::resume(context.dependencies.clone(), claimed.0, claimed.1)?;
            Box::new(play::PlayScreen::new(game, false, context))
        }
        Route::Friend { game, shows_rules } => Box::new(play::PlayScreen::new(game, shows_rules, context)),
        Route::Relay => Box::new(lobby::RelayScreen::new(context)),
        Route::Host(setup, plan) => Box::new(lobby::HostScreen::new(*setup, plan, context)),
        Route::Join(name) => Box::new(lobby::JoinScreen::new(name, context)),
        Route::Code { target, at, name } => Box::new(lobby::CodeScreen::new(target, at, name, context)),
        Route::Replay(replay) => Box::new(replay::ReplayScreen::new(*replay, context)),
        Route::Review(review) => Box::new(review::ReviewScreen::new(*review)),
        Route::AssistSize(rules) => Box::new(assist::SizeScreen::new(rules)),
        Route::Assist(assistant) => Box::new(assist::AssistScreen::new(*assistant, context)),
    })
}

/// The screen to fall back on, which can always be built.
pub(super) fn main_menu(context: &Context) -> Box<dyn Screen> {
    Box::new(menu::MenuScreen::new(Menu::Main, context))
}
