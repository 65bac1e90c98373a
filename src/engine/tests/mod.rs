mod crowded;
mod house_rules;
mod placing;
mod rounds;
mod rule_files;
mod shots;
mod weapons;
mod whole_games;
