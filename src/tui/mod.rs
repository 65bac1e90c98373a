//! The full-screen front end: an event loop that sleeps until there is input, a result or a deadline.

mod app;
mod context;
mod effect;
mod hotspots;
mod inbox;
mod input;
mod keys;
mod playback;
mod popup;
mod route;
mod scene;
mod screen;
mod screens;
mod tasks;
mod terminal;
mod theme;
mod widgets;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};

use self::app::App;
use self::context::Context;
use self::inbox::LoopEvent;
pub(crate) use self::route::{HostPlan, Opening};
use self::terminal::{Capabilities, Input, Signals, Terminal};
use crate::storage::Storage;
use crate::system;

/// Runs the full screen until the player quits or the terminal closes. The first screen shows the `notice`.
pub(crate) fn run(storage: Storage, opening: Opening, notice: Option<String>) -> io::Result<()> {
    let signals = Signals::catch()?;
    let (sender, inbox) = mpsc::channel();
    let capabilities = Capabilities::detect();
    let (context, warning) = Context::new(storage, capabilities, sender.clone(), system::now());
    let mut app = App::new(context, opening.into(), warning.or(notice));
    let outcome = Terminal::open(capabilities).and_then(|mut terminal| {
        draw(&mut app, &mut terminal)?;
        // The threads start after the first frame, so that it does not wait for them.
        terminal::listen(signals, sender);
        event_loop(&mut app, &mut terminal, &inbox)
    });
    if let Some(farewell) = app.close(system::now()) {
        // An error is ignored, as the terminal may be gone.
        let _ = writeln!(io::stdout(), "{farewell}");
    }
    outcome
}

fn event_loop(app: &mut App, terminal: &mut Terminal, inbox: &Receiver<LoopEvent>) -> io::Result<()> {
    while !app.is_quitting() {
        let event = match app.deadline() {
            Some(deadline) => inbox.recv_timeout(deadline.saturating_sub(system::now().running)).ok(),
            None => Some(inbox.recv().map_err(io::Error::other)?),
        };
        match event {
            Some(event) => handle_event(event, app, terminal)?,
            None => app.wake(system::now()),
        }
        // All waiting events are handled first, so that a burst of keys makes one frame.
        while !app.is_quitting()
            && let Ok(event) = inbox.try_recv()
        {
            handle_event(event, app, terminal)?;
        }
        if !app.is_quitting() {
            draw(app, terminal)?;
        }
    }
    Ok(())
}

/// Does what `event` needs of the terminal, and then passes it to the app.
fn handle_event(event: LoopEvent, app: &mut App, terminal: &mut Terminal) -> io::Result<()> {
    match event {
        LoopEvent::Input(Input::Repaint) => terminal.repaint(),
        // A click means what is on the screen, so that has to be up to date.
        LoopEvent::Input(
            Input::Click(_) | Input::RightClick(_) | Input::Release(_) | Input::Hover(_) | Input::Drag(_),
        ) => draw(app, terminal)?,
        #[cfg(unix)]
        LoopEvent::Input(Input::Suspend) if system::has_job_control() => {
            app.save(system::now());
            terminal.suspend()?;
        }
        #[cfg(unix)]
        LoopEvent::Continued => terminal.take_over()?,
        _ => {}
    }
    app.receive(event, system::now());
    Ok(())
}

/// Draws a frame if the last one is out of date, and sends any bell or copied text with it.
fn draw(app: &mut App, terminal: &mut Terminal) -> io::Result<()> {
    if app.needs_frame() {
        terminal.capture_mouse(app.wants_mouse());
        if app.take_bell() {
            terminal.ring();
        }
        if let Some(text) = app.take_clipboard() {
            terminal.copy(&text);
        }
        terminal.draw(|buffer| app.render(buffer))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests;
