mod driver;
mod keys;
mod pictures;
mod robustness;
mod screens;
mod secrets;
mod themes;
mod timing;
