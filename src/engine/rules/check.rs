//! The checks that turn a written rule set into a playable one.

use std::fmt::Display;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use unicode_width::UnicodeWidthChar;

use super::check_weapons::checked_weapons;
use super::file::LevelEntry;
use super::{
    CheckedRules, Level, Marks, Play, Rematch, RuleFile, Rules, RulesError, ShipEntry, ShipKind, ShipType,
    Skill, Turn,
};
use crate::engine::layout::{self, NoLayout};
use crate::engine::shape::drawn_cells;
use crate::engine::{CellSet, SeededRng, Shape, Size, Stream};
use crate::text::{check_name, check_text, counted, is_control, quoted, slug};

const MAX_SUMMARY: usize = 120;
const MAX_SIZES: usize = 8;
const MAX_LEVELS: usize = 9;
const MAX_SHOTS: usize = 999;

/// An error that names the key of the rule file which caused it.
pub(super) fn key_error(key: impl Display, cause: impl Display) -> RulesError {
    RulesError(format!("{key}: {cause:#}"))
}

/// Runs every check but [`check_room`], and fills in the file's defaults.
pub(super) fn check(mut file: RuleFile) -> Result<Rules, RulesError> {
    if file.title.is_empty() {
        file.title = file.name.clone();
    }
    check_name(&file.name).map_err(|cause| key_error("name", cause))?;
    check_name(&file.title).map_err(|cause| key_error("title", cause))?;
    check_text(&file.summary, MAX_SUMMARY).map_err(|cause| key_error("summary", cause))?;
    file.name = slug(&file.name);
    check_marks(file.marks).map_err(|cause| key_error("marks", cause))?;
    check_shot_count(file.missiles).map_err(|cause| key_error("missiles", cause))?;
    if file.play == Play::Duel && file.rematch == Rematch::SameBoard {
        return Err(key_error("rematch", "\"same-board\" needs one shooter, and a duel has two"));
    }
    (file.turn, file.salvo) = turn_and_salvo(&file).map_err(|cause| key_error("salvo", cause))?;
    check_secrecy(&file).map_err(|cause| key_error("announce_sinkings", cause))?;
    let sizes = checked_sizes(&file.sizes).map_err(|cause| key_error("sizes", cause))?;
    let ships = checked_ships(&file, &sizes)?;
    let land = checked_land(&file, &sizes, &ships).map_err(|cause| key_error("land", cause))?;
    let weapons = checked_weapons(&file, &ships, &sizes)?;
    let levels = checked_levels(&file)?;
    Ok(Rules(Arc::new(CheckedRules { file, sizes, land, ships, weapons, levels, packed: Vec::new() })))
}

/// Refuses a fleet for which no layout is found on some size. Returns a layout for each size that is crowded.
pub(super) fn check_room(rules: &Rules) -> Result<Vec<(Size, Vec<CellSet>)>, RulesError> {
    let ships: Vec<ShipKind> = rules.fleet().collect();
    let apart = if rules.touching() { "" } else { " without touching" };
    let packed = |&size: &Size| {
        let mut rng = SeededRng::new(0, Stream::Sampling, 0);
        let problem = match layout::find_crowded_layout(rules, &ships, rules.water(size), &mut rng) {
            Ok(layout) => return Ok((size, layout)),
            Err(NoLayout::Impossible) => "the ships cannot fit",
            Err(NoLayout::OutOfBudget) => "no way was found to fit the ships",
        };
        Err(key_error("fleet", format!("{problem} on {size}{apart}; use fewer or a larger board")))
    };
    rules.sizes().iter().filter(|&&size| !layout::is_roomy(rules, size)).map(packed).collect()
}

fn is_drawable(mark: char) -> bool {
    mark.width() == Some(1) && !mark.is_whitespace() && !is_control(mark)
}

fn check_mark(mark: char) -> anyhow::Result<()> {
    ensure!(is_drawable(mark), "{} is not a visible character one column wide", quoted(&mark.to_string()));
    Ok(())
}

fn named_marks(marks: Marks) -> [(&'static str, char); 3] {
    [("unplayed", marks.unplayed), ("hit", marks.hit), ("miss", marks.miss)]
}

fn check_marks(marks: Marks) -> anyhow::Result<()> {
    let named = named_marks(marks);
    for (index, (key, mark)) in named.into_iter().enumerate() {
        check_mark(mark)?;
        if let Some((other, _)) = named[..index].iter().find(|(_, earlier)| *earlier == mark) {
            bail!("{other} and {key} clash: both are \"{mark}\"");
        }
    }
    Ok(())
}

fn check_shot_count(count: Option<usize>) -> anyhow::Result<()> {
    if let Some(count) = count {
        ensure!((1..=MAX_SHOTS).contains(&count), "{count} is outside the limit of 1 to {MAX_SHOTS}");
    }
    Ok(())
}

/// The file's `turn` and `salvo` in canonical form: a salvo of one is a single shot, and a larger one sets the
/// turn.
fn turn_and_salvo(file: &RuleFile) -> anyhow::Result<(Option<Turn>, Option<usize>)> {
    check_shot_count(file.salvo)?;
    let clash = |shots: usize, turn: &str| {
        bail!("{shots} shots a turn clash with turn = \"{turn}\"; set turn = \"salvo\"")
    };
    match (file.turn, file.salvo) {
        (Some(Turn::Salvo), Some(1)) => Ok((Some(Turn::Single), None)),
        (turn, None | Some(1)) => Ok((Some(turn.unwrap_or_default()), None)),
        (None | Some(Turn::Salvo), shots) => Ok((Some(Turn::Salvo), shots)),
        (Some(Turn::Single), Some(shots)) => clash(shots, "single"),
        (Some(Turn::HitAgain), Some(shots)) => clash(shots, "hit-again"),
    }
}

/// Refuses a rule that would give away the sinkings which are not to be announced.
fn check_secrecy(file: &RuleFile) -> anyhow::Result<()> {
    if file.announce_sinkings {
        return Ok(());
    }
    ensure!(!file.hits_name_ship, "only hit or miss is told, so set hits_name_ship = false");
    let salvo_shrinks = file.play == Play::Duel && file.turn == Some(Turn::Salvo) && file.salvo.is_none();
    ensure!(!salvo_shrinks, "a shrinking salvo gives them away; fix its size: salvo = 3");
    Ok(())
}

fn checked_sizes(written: &[String]) -> anyhow::Result<Vec<Size>> {
    let count = written.len();
    ensure!((1..=MAX_SIZES).contains(&count), "{count} sizes are outside the limit of 1 to {MAX_SIZES}");
    let mut sizes = Vec::new();
    for text in written {
        let size = text.parse::<Size>()?;
        ensure!(!sizes.contains(&size), "{size} is listed twice");
        sizes.push(size);
    }
    Ok(sizes)
}

fn checked_land(file: &RuleFile, sizes: &[Size], ships: &[ShipType]) -> anyhow::Result<CellSet> {
    if file.land.is_empty() {
        return Ok(CellSet::EMPTY);
    }
    let &[size] = sizes else { bail!("a map needs exactly one size, and sizes has {}", sizes.len()) };
    let rows = file.land.len();
    ensure!(rows == size.rows(), "the map has {}, and the board is {size}", counted(rows, "row"));
    for (row, number) in file.land.iter().zip(1..) {
        let cells = row.chars().count();
        ensure!(
            cells == size.columns(),
            "row {number} has {}, and the board is {size}",
            counted(cells, "cell")
        );
    }
    let mut marks =
        named_marks(file.marks).map(|(_, mark)| mark).into_iter().chain(ships.iter().map(|ship| ship.mark));
    ensure!(marks.all(|mark| mark != Marks::LAND), "it is drawn as {}, so no mark may be", Marks::LAND);
    // A map may be copied from a board as the game prints it.
    let map: Vec<String> = file.land.iter().map(|row| row.replace(Marks::LAND, "#")).collect();
    drawn_cells(&map, "the map", "land")
}

fn checked_ships(file: &RuleFile, sizes: &[Size]) -> Result<Vec<ShipType>, RulesError> {
    let total = file.fleet.iter().fold(0_usize, |total, entry| total.saturating_add(entry.count));
    if !(1..=Rules::MAX_SHIPS).contains(&total) {
        return Err(key_error(
            "fleet",
            format!("{total} ships are outside the limit of 1 to {}", Rules::MAX_SHIPS),
        ));
    }
    let mut ships: Vec<ShipType> = Vec::new();
    for entry in &file.fleet {
        let key = format!("fleet {}", quoted(&entry.name));
        if ships.iter().any(|earlier| slug(&earlier.name) == slug(&entry.name)) {
            return Err(key_error(key, "the name is used twice; give one entry a count"));
        }
        let kind = ShipKind(ships.len() as u8);
        ships.push(checked_ship(entry, kind, file.marks, sizes).map_err(|cause| key_error(key, cause))?);
    }
    Ok(ships)
}

fn checked_ship(entry: &ShipEntry, kind: ShipKind, marks: Marks, sizes: &[Size]) -> anyhow::Result<ShipType> {
    check_name(&entry.name)?;
    ensure!(entry.count > 0, "count must be at least 1");
    let shape = match (entry.length, &entry.shape) {
        (Some(length), None) => Shape::straight(length)?,
        (None, Some(rows)) => Shape::drawn(rows)?,
        _ => bail!("give either a length or a shape"),
    };
    if let Some(size) = sizes.iter().find(|&&size| shape.placements(CellSet::full(size)).next().is_none()) {
        bail!("the ship is too long for a {size} board");
    }
    let name = entry.name.trim().to_owned();
    let initial = name.chars().flat_map(char::to_uppercase).next().filter(|&initial| is_drawable(initial));
    let mark = entry.mark.or(initial).unwrap_or('#');
    check_mark(mark)?;
    if let Some((key, _)) = named_marks(marks).iter().find(|(_, taken)| *taken == mark) {
        bail!("its mark \"{mark}\" clashes with marks.{key}; give the ship another mark");
    }
    Ok(ShipType { kind, name, count: entry.count, shape, mark })
}

/// One level for each of the computer's skills.
pub(super) fn skill_levels(file: &RuleFile) -> Vec<Level> {
    let level = |skill: Skill| Level {
        title: skill.title().into(),
        missiles: file.missiles,
        certain_hit_every: None,
        skill,
    };
    Skill::ALL.map(level).into()
}

fn checked_levels(file: &RuleFile) -> Result<Vec<Level>, RulesError> {
    if file.levels.is_empty() && file.play != Play::Hunt {
        return Ok(skill_levels(file));
    }
    if file.levels.len() > MAX_LEVELS {
        return Err(key_error(
            "levels",
            format!("{} levels pass the limit of {MAX_LEVELS}", file.levels.len()),
        ));
    }
    let mut levels: Vec<Level> = Vec::new();
    for entry in &file.levels {
        let key = format!("levels {}", quoted(&entry.name));
        if levels.iter().any(|earlier| earlier.name() == slug(&entry.name)) {
            return Err(key_error(key, "the name is used twice"));
        }
        levels.push(checked_level(entry, file).map_err(|cause| key_error(key, cause))?);
    }
    Ok(levels)
}

fn checked_level(entry: &LevelEntry, file: &RuleFile) -> anyhow::Result<Level> {
    check_name(&entry.name)?;
    check_shot_count(entry.missiles).context("missiles")?;
    check_shot_count(entry.certain_hit_every).context("certain_hit_every")?;
    if entry.certain_hit_every.is_some() && file.turn == Some(Turn::Salvo) {
        bail!("certain hits need single shots, and turn is \"salvo\"");
    }
    if entry.certain_hit_every == Some(1) && file.play == Play::Hunt {
        bail!("certain_hit_every: 1 would leave the player no shot");
    }
    Ok(Level {
        title: entry.name.trim().to_owned(),
        missiles: entry.missiles.or(file.missiles),
        certain_hit_every: entry.certain_hit_every,
        skill: entry.computer,
    })
}
