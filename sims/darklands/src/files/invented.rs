//! Made-up data for examples, tests and benchmarks. None of it is the game's.

use std::array::from_fn;

use crate::{
    Cell, Descriptor, EnemyTable, Map, Object, Piece, Rectangle, Shape, Side, Square, Start,
    Tables, Template, Throw, Weapon,
};

/// Plans of one character a cell; [`plan`] has the legend.
const PLANS: [(u16, &str); 5] = [
    (600, include_str!("../../data/invented/icity-600.txt")),
    (700, include_str!("../../data/invented/icity-700.txt")),
    (701, include_str!("../../data/invented/icity-701.txt")),
    (800, include_str!("../../data/invented/icity-800.txt")),
    (801, include_str!("../../data/invented/icity-801.txt")),
];

/// Tables that are **invented**, and complete enough for every modelled selector.
///
/// | key | enemy | variants |
/// | --- | --- | --- |
/// | 0 | Robber, with a sword or a club | 3 |
/// | 1 | Archer | 1 |
/// | 2 | Brute, with a flail | 1 |
/// | 3 and above | Captain, a leader in mail | 1 |
///
/// The weapon types are 1 sword, 2 club, 3 flail, 4 bow and 9 bare hands. The armour types are 68
/// leather and 70 mail.
pub fn invented() -> Tables {
    let weapon = |category, speed, grip, damage, min_skill, min_str, full_str| Weapon {
        category,
        speed,
        grip,
        damage,
        min_skill,
        min_str,
        full_str,
    };
    let shape = |number: usize| {
        let width = 8 + number as i16 / 2 * 2;
        let height = 4 + number as i16 / 4 * 2;
        Shape { width, height, x_offsets: [12, 20, 12, 20], y_offsets: [6, 6, 10, 10] }
    };
    Tables {
        enemies: Some(enemies()),
        maps: PLANS.map(|(number, rows)| (number, plan(rows))).into(),
        weapons: [
            (1, weapon(0, 42, 19, 11, 15, 18, 31)),
            (2, weapon(1, 36, 18, 9, 5, 14, 28)),
            (3, weapon(2, 58, 20, 13, 22, 24, 34)),
            (4, weapon(5, 50, 35, 10, 18, 20, 40)),
            (9, weapon(1, 25, 17, 3, 0, 0, 30)),
        ]
        .into(),
        armour: [(0, 0), (68, 2), (70, 3)].into(),
        weights: [(1, 5), (2, 4), (3, 8), (4, 3), (68, 7), (70, 14), (95, 4)].into(),
        sprites: [("MAN".to_owned(), [5, 2]), ("BIG".to_owned(), [7, 3])].into(),
        shapes: from_fn(shape),
    }
}

fn enemies() -> EnemyTable {
    let piece = |item_type| Piece { item_type, code: item_type, quality: 22, ..Piece::default() };
    let template = |name: &str, variants, prowess: i8, weapons: &[i8], armour: i8| Template {
        sprite: "MAN".to_owned(),
        name: name.to_owned(),
        variants,
        schemes: 3,
        palettes_per_scheme: 2,
        attributes: [prowess; 7],
        skills: [prowess; _],
        armour: [piece(armour), piece(-1)],
        weapons: from_fn(|slot| piece(weapons.get(slot).copied().unwrap_or(-1))),
        money: [0, 2, 12].map(|sides| Throw { sides, add: 0 }),
        ..Template::default()
    };
    let templates = vec![
        template("Robber", 3, 20, &[1, 2], -1),
        template("Robber 2", -1, 25, &[1, 2], 68),
        template("Robber 3", -1, 30, &[1, 2], 68),
        Template { missile_weapon: piece(4), ..template("Archer", 1, 24, &[2], 68) },
        Template { sprite: "BIG".to_owned(), ..template("Brute", 1, 34, &[3], -1) },
        Template {
            shield: piece(95),
            leader: [Throw { sides: 4, add: 0 }; 3],
            ..template("Captain", 1, 36, &[1], 70)
        },
    ];
    let descriptor = |key: usize| {
        let (template, flags) = [(0, 0b11), (3, 0x41), (4, 1), (5, 1)][key.min(3)];
        Descriptor { template, name: templates[template as usize].name.clone(), flags }
    };
    let descriptors = (0..EnemyTable::DESCRIPTORS).map(descriptor).collect();
    EnemyTable { templates, descriptors }
}

/// A walled map in the middle of the grid.
///
/// `|` is a west wall and `_` a south wall. `2` to `9` are those markers, and `U`, `V` and `W`
/// markers 21 to 23. `:` is a rectangle. The other marks but `.` are furniture.
fn plan(rows: &str) -> Map {
    const WALL: u8 = 4;
    let rows: Vec<&str> = rows.lines().collect();
    let width = rows[0].len() as i32;
    let height = rows.len() as i32;
    let left = 20 - width / 2;
    let top = 20 - height / 2;
    let mut map = Map::default();
    for (marks, row) in rows.iter().zip(0..) {
        for (mark, column) in marks.bytes().zip(0..) {
            let Some(square) = Square::new(left + column, top + row) else { continue };
            let walled = [
                row == 0,
                column == width - 1,
                row == height - 1 || mark == b'_',
                column == 0 || mark == b'|',
            ];
            let furniture = match mark {
                b'a'..=b'e' => [3, 4, 8, 10, 11][usize::from(mark - b'a')],
                b't' => 11,
                b'T' => 12,
                b'#' => 13,
                _ => 0,
            };
            let mut cell = Cell::default().with_furniture(furniture);
            for (side, _) in Side::ALL.into_iter().zip(walled).filter(|&(_, walled)| walled) {
                cell = cell.with_wall(side, WALL);
            }
            map.cells[square] = cell;
            map.floors[square] = 16;
            match mark {
                b'2'..=b'9' => map.objects.push(Object::marker((mark - b'0').into(), square, -1)),
                b'U'..=b'W' => map.objects.push(Object::marker((mark - 64).into(), square, -1)),
                b':' => map.rectangles.push(Rectangle { at: square.corner(), size: [32, 16] }),
                _ => {}
            }
        }
    }
    // Selectors 44 and 45 begin at the lower storey's own start.
    map.start = Start { at: map.objects[1].at.moved(16, 8), facing: 6, room: -1 };
    map
}
