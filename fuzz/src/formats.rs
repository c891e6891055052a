//! sametick's own formats, as raw bytes.

use sametick::protocol::Server;
use sametick::scenario::Scenario;
use sametick::sweep::Plan;
use sametick_core::verify::{diff, verify};

use crate::options;

pub fn trace(data: &[u8]) {
    verify(sametick::sims(), data, options());
    if let Ok(same) = diff(data, data) {
        assert_eq!(same.divergence, None);
    }
}

pub fn scenario(data: &[u8]) {
    let Ok(text) = str::from_utf8(data) else { return };
    let Ok(scenario) = Scenario::parse(sametick::sims(), text) else { return };
    if let Ok(sweep) = Plan::new(&scenario).and_then(|plan| plan.into_sweep(options())) {
        let _ = sweep.row(1);
    }
}

pub fn protocol(data: &[u8]) {
    let mut replies = Vec::new();
    let mut server = Server::new(sametick::sims(), options()).with_questions(sametick::games());
    server.serve(data, &mut replies).unwrap();
    let lines = |bytes: &[u8]| bytes.split_inclusive(|&byte| byte == b'\n').count();
    assert_eq!(lines(&replies), lines(data));
}
