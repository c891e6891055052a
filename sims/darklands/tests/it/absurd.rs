//! Well-formed nonsense is run or refused, and a stop changes nothing.

use proptest::prelude::*;
use sametick_core::{Options, Value, Wanted};
use sametick_darklands::{Fighter, SIMS, files};
use serde_json::{Value as Json, json};

use crate::support::{SELECTORS, config, noise};

struct Nonsense<F>(F);

impl<F: FnMut() -> u32> Nonsense<F> {
    fn below(&mut self, bound: u32) -> u32 {
        self.0() % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn word(&mut self) -> i16 {
        let (any, near) = (self.0() as i16, 280 + self.below(360) as i16);
        self.pick(&[i16::MIN, i16::MAX, -1, 0, 1, any, near, near, near])
    }

    fn byte(&mut self) -> i8 {
        let (any, small) = (self.0() as i8, self.below(8) as i8);
        self.pick(&[i8::MIN, i8::MAX, -1, any, small])
    }

    fn setup(&mut self) -> Json {
        let row = |it: &mut Self| {
            json!({"category": it.below(20), "speed": it.byte() as u8, "grip": it.byte() as u8,
                "damage": it.byte(), "min_skill": it.byte(), "min_str": it.byte(), "full_str": it.byte()})
        };
        let mut setup = json!({"rng": {"state": self.0()}, "invented": true, "maps": {},
            "assume": {"clip_point": [self.word(), self.word()], "last_furniture": 2, "keep_relaxation": true}});
        if self.below(2) == 0 {
            let mut enm: Vec<u8> = (0..16452).map(|_| self.byte() as u8).collect();
            for template in enm[..14484].chunks_mut(204) {
                template[..4].copy_from_slice(b"MAN\0");
                (template[0x0E], template[0x0F]) =
                    (self.pick(&[1, 3, 0xFF]), 1 + self.below(127) as u8);
                (template[0x10], template[0x12]) = (self.below(4) as u8, self.below(3) as u8);
            }
            for descriptor in enm[14484..].chunks_mut(24) {
                descriptor[..2].copy_from_slice(&[self.below(71) as u8, 0]);
            }
            setup["enm"] = hex::encode(enm).into();
            for key in (i8::MIN..=i8::MAX).map(|key| key.to_string()) {
                setup["weapons"][&key] = row(self);
                setup["armour"][&key] = self.byte().into();
                setup["weights"][&key] = (self.byte() as u8).into();
            }
        }
        for (number, map) in files::invented().maps {
            let mut image = files::write_map(&map).unwrap();
            for _ in 0..self.pick(&[0, 0, 40]) {
                let (start, length) = self.pick(&[(0, 0x1F52), (0x2186, 150), (0x3328, 20)]);
                image[start + self.below(length) as usize] = self.byte() as u8;
            }
            setup["maps"][format!("icity.{number}")] = hex::encode(image).into();
        }
        setup
    }

    fn fighter(&mut self) -> Json {
        let mut fighter = serde_json::to_value(Fighter::default()).unwrap();
        for (key, value) in fighter.as_object_mut().unwrap() {
            *value = match (key.as_str(), &*value) {
                ("status", _) => self.pick(&[1, 1, 1, 0, 2, 3, 5]).into(),
                ("floor", _) => self.pick(&[0, 0, 0, 1, -99, 32767]).into(),
                ("x" | "y", _) => self.word().into(),
                ("orders", _) => self.below(512).into(),
                ("shield_type", _) => (94 + self.below(5)).into(),
                ("weapon_bonus" | "protection" | "rate" | "speed" | "grip" | "full_str", _)
                | ("melee" | "aim" | "used", _) => (self.byte() as u8).into(),
                (_, Json::Bool(_)) => (self.below(2) == 0).into(),
                (_, Json::Array(all)) => all.iter().map(|_| self.byte()).collect(),
                _ => self.byte().into(),
            };
        }
        fighter
    }

    fn operation(&mut self) -> Json {
        let (slot, other, flag) = (self.below(13), self.below(13), self.below(2) == 0);
        let [a, b, c, d] = [(); 4].map(|()| self.word());
        match self.below(24) {
            0..=4 => json!({"op": "set", "fighters": {slot.to_string(): self.fighter()}}),
            5 => json!({"op": "set", "battle": {"order": [0, 3], "real": flag, "clock": a as u16,
                "result": self.pick(&[0, 3, 7, 65535]), "location": b, "party_seed": c, "level": other % 3}}),
            6 => {
                json!({"op": "set", "fill": self.0() >> 1, "shapes": vec![json!([a, b, vec![c; 4], vec![d; 4]]); 16]})
            }
            7 | 8 => {
                let [one, two, three] = [(); 3].map(|()| self.below(83));
                let words =
                    json!([self.pick(&SELECTORS), a, one, b, c, two, d, 2, three, 1, self.byte()]);
                json!({"op": "enter", "words": words})
            }
            9 | 10 => json!({"op": "begin"}),
            11 => json!({"op": "place_party", "x": a, "y": b, "facing": other}),
            12 => json!({"op": "probe", "slot": slot, "x": a, "y": b, "strict": flag}),
            13 => json!({"op": "sight", "line": [a, b, c, d]}),
            14 => json!({"op": "distance", "dx": a, "dy": b}),
            15 => json!({"op": "ready", "slot": slot, "missile": flag}),
            16 | 17 => {
                json!({"op": "swing", "attacker": slot, "target": other, "adjacent": [5, 13], "cloud": flag})
            }
            18 => {
                json!({"op": "damage", "attacker": slot, "target": other, "hit": 3, "location": 1})
            }
            19 => json!({"op": "wound", "target": slot, "level": a, "penetration": b, "armour": c}),
            20 => json!({"op": "brawl", "rounds": 30}),
            21 => json!({"op": "improve", "slot": slot, "skill": self.below(21), "success": flag}),
            22 => {
                json!({"op": "draw", "kind": self.pick(&["below", "roll", "scaled", "die"]), "n": a})
            }
            _ => json!({"op": self.pick(&["scan", "end_test", "end_test", "leave", "report"])}),
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn every_operation_runs_or_stops_without_a_trace(seed: u64) {
        let mut nonsense = Nonsense(noise(seed));
        let mut session = SIMS[0].start(&Value::of(&nonsense.setup())?, Options::default())?;
        let members = json!({"0": {"status": 1, "half_w": 5, "skills": vec![127; 19]}});
        let party = json!({"op": "set", "battle": {"order": [0]}, "fighters": members});
        session.step(0, &Value::of(&party)?, Wanted::Keys(&[]), 0)?;
        let mut stops_to_check = 3;
        for _ in 0..80 {
            let (operation, before) = (Value::of(&nonsense.operation())?, session.clone());
            let outcome = session.step(0, &operation, Wanted::Keys(&[]), 1)?;
            if outcome.out.get("stop") != Some(&Value::Null) {
                prop_assert!(outcome.draw_count == 0 && outcome.draws.is_empty());
                // A snapshot is slow, so only some stops are compared in full.
                if stops_to_check > 0 && nonsense.below(4) == 0 {
                    stops_to_check -= 1;
                    prop_assert!(session.snapshot()? == before.snapshot()?, "{operation}");
                }
            }
        }
    }
}

#[test]
fn a_malformed_operation_is_refused_with_its_place() {
    let setup = r#"{"rng": {"state": 1}}"#.parse().unwrap();
    let session = SIMS[0].start(&setup, Options::default()).unwrap();
    for (operation, message) in [
        (r#"{"op": "rate", "slot": 13}"#, "a slot is 0 to 12, not 13"),
        (r#"{"op": "set", "fighters": {"13": {}}}"#, "a slot is 0 to 12"),
        (r#"{"op": "set", "fighters": {"1": {"status": 4}}}"#, "a status is 0, 1, 2, 3 or 5"),
        (r#"{"op": "set", "cells": [[40, 0, 0]]}"#, "in.cells[0]: column 40"),
        (r#"{"op": "set", "battle": {"difficulty": 3}}"#, "in.battle.difficulty"),
        (r#"{"op": "draw", "kind": "roll"}"#, "`n` is missing"),
        (r#"{"op": "to_hit", "attacker": 0, "target": 5, "adjacent": [14]}"#, "in.adjacent[0]"),
    ] {
        let error = session.clone().step(0, &operation.parse().unwrap(), Wanted::All, 0);
        let error = error.unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
