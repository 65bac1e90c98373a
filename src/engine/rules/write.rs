//! Writes a rule set as a commented file, ready to edit.

use serde::Serialize;

use super::Rules;

/// Formats the line `key = value`, or nothing for an absent value.
fn line(key: &str, value: impl Serialize) -> String {
    toml::Value::try_from(value).map(|value| format!("{key} = {value}\n")).unwrap_or_default()
}

fn with_comment(comment: &str, setting: &str) -> String {
    let comment: String = comment.lines().map(|text| format!("# {text}\n")).collect();
    format!("{comment}{setting}\n")
}

impl Rules {
    /// The rule set as a TOML file, with a comment on each key.
    pub(crate) fn to_toml(&self) -> String {
        let file = self.file();
        let marks = file.marks;
        let missiles = file.missiles.map_or("# missiles = 50\n".into(), |count| line("missiles", count));
        let salvo = file.salvo.map_or("# salvo = 3\n".into(), |shots| line("salvo", shots));
        let sinkings = if file.announce_sinkings {
            "# announce_sinkings = false\n".into()
        } else {
            line("announce_sinkings", false)
        };
        let sections = [
            (
                "A Battleship rule set. Edit it, then: battleship play FILE.toml\n\
                 Records go by the name, and the menu shows the title and the summary.",
                line("name", &file.name) + &line("title", &file.title) + &line("summary", &file.summary),
            ),
            (
                "\"hunt\": you fire at a hidden fleet. \"defend\": the computer fires at yours.\n\"duel\": both.",
                line("play", file.play),
            ),
            (
                "Rows x columns, each from 2 to 26. With several, the player picks one.",
                line("sizes", &file.sizes),
            ),
            (
                "With one size: a map of the board, where # is land. No ship or shot goes there.",
                self.land_map(),
            ),
            ("Ask for the size even if there is only one.", line("ask_size", file.ask_size)),
            (
                "\"cell-and-direction\", or \"start-cell\" to have the direction picked at random.",
                line("placing", file.placing),
            ),
            ("If false, ships may not touch, even at corners.", line("touching", file.touching)),
            (
                "\"single\": one shot. \"salvo\": one for each ship afloat. \"hit-again\": a hit earns another.",
                line("turn", file.turn),
            ),
            ("With turn = \"salvo\": this many shots in every salvo, however many ships are afloat.", salvo),
            ("Shots for each side in a round. Leave it out for no limit.", missiles),
            ("Offer \"1. Fire Shot, 2. Quit\" on each turn.", line("turn_menu", file.turn_menu)),
            (
                "\"none\", \"new-board\": a fresh game follows each end, or\n\
                 \"same-board\": a shooter who runs out of missiles may reload (not in a duel).",
                line("rematch", file.rematch),
            ),
            (
                "If true, every hit names its ship, not only a sinking.",
                line("hits_name_ship", file.hits_name_ship),
            ),
            ("If false, only hit or miss is told, and never that a ship has sunk.", sinkings),
            (
                "One character each, all different.",
                format!("[marks]\n{}", line("unplayed", marks.unplayed))
                    + &line("hit", marks.hit)
                    + &line("miss", marks.miss),
            ),
            (
                "Up to 20 ships. Each has a length, or a drawn shape such as [\"###\", \".#.\"].\n\
                 It is drawn with its initial, unless it has a mark such as \"R\".",
                self.fleet_tables(),
            ),
            (
                "Up to 5 weapons, paid for with the charges that misses earn. Each has a cost from 1 to 6, and\n\
                 a shape about the aimed cell @, or runs = true to run along a line. It is lost with its ship.",
                self.weapon_tables(),
            ),
            (
                "Levels are optional: without them the computer plays as Cadet, Captain, Admiral or Nemesis.",
                self.level_tables(),
            ),
        ];
        let text: String = sections.iter().map(|(comment, setting)| with_comment(comment, setting)).collect();
        format!("{}\n", text.trim_end())
    }

    fn fleet_tables(&self) -> String {
        let tables = self.file().fleet.iter().map(|ship| {
            format!("[[fleet]]\n{}", line("name", &ship.name))
                + &line("count", ship.count)
                + &line("length", ship.length)
                + &line("shape", &ship.shape)
                + &line("mark", ship.mark)
        });
        tables.collect::<Vec<_>>().join("\n")
    }

    fn land_map(&self) -> String {
        if self.file().land.is_empty() {
            return "# land = [\"....\", \".##.\", \"....\"]\n".into();
        }
        let rows: String = self.file().land.iter().map(|row| format!("    \"{row}\",\n")).collect();
        format!("land = [\n{rows}]\n")
    }

    fn weapon_tables(&self) -> String {
        if !self.has_weapons() {
            return "# [[weapons]]\n# name = \"Depth charge\"\n# cost = 2\n# shape = [\"@#\"]\n".into();
        }
        let tables = self.file().weapons.iter().map(|weapon| {
            format!("[[weapons]]\n{}", line("name", &weapon.name))
                + &line("ship", &weapon.ship)
                + &line("cost", weapon.cost)
                + &line("shape", &weapon.shape)
                + &line("runs", weapon.runs.then_some(true))
        });
        tables.collect::<Vec<_>>().join("\n")
    }

    fn level_tables(&self) -> String {
        if !self.has_own_levels() {
            return "# [[levels]]\n# name = \"Hard\"\n# missiles = 40\n# certain_hit_every = 6\n\
                    # computer = \"captain\"\n"
                .into();
        }
        let tables = self.file().levels.iter().map(|level| {
            format!("[[levels]]\n{}", line("name", &level.name))
                + &line("missiles", level.missiles)
                + &line("certain_hit_every", level.certain_hit_every)
                + &line("computer", level.computer)
        });
        tables.collect::<Vec<_>>().join("\n")
    }
}
